"""The workbench's addresses. A game's screens are imported only when one is wanted, as they need the engine."""

import asyncio
from importlib import import_module
from pathlib import Path

from fastapi import Request
from fastapi.responses import RedirectResponse, Response
from nicegui import app, ui

from evenhand.workbench.screens import parts
from evenhand.workbench.screens.home import Home
from evenhand.workbench.state.bench import Bench
from evenhand.workbench.state.failures import in_words

_STATIC = Path(__file__).parent.with_name("static")
_SECONDS_TO_CONNECT = 60
_SECONDS_TO_DRAW = 60


def add_routes(bench: Bench, first_game: str | None) -> None:
    """The printed address leads to the `first_game`, if the command named one."""
    app.add_static_files("/static", _STATIC, max_cache_age=0)
    ui.add_head_html('<link rel="stylesheet" href="/report.css">', shared=True)
    ui.add_head_html('<link rel="stylesheet" href="/static/workbench.css">', shared=True)
    ui.add_head_html('<script defer src="/static/workbench.js"></script>', shared=True)
    app.on_exception(_show_failure)

    @app.get("/report.css")
    def report_styles() -> Response:
        """A report's own, for whatever is inside an element of the class `report`."""
        file = Path(str(import_module("reports.render").__file__)).with_name("templates") / "report.css"
        return Response(f".report {{\n{file.read_text('utf-8')}}}", media_type="text/css")

    @ui.page("/")
    async def start(request: Request) -> Response | None:
        if first_game and "token" in request.query_params:
            return RedirectResponse(f"{parts.address(first_game, 'answers')}?{request.url.query}")
        Home(bench).draw()
        await ui.context.client.connected(_SECONDS_TO_CONNECT)
        await asyncio.to_thread(_import_the_rest)
        return None

    @ui.page("/game/{key}/{name}", response_timeout=_SECONDS_TO_DRAW)
    async def game(key: str, name: str, request: Request) -> None:
        parts.begin_page(bench)
        if key not in bench.desks:
            with parts.box("middle") as waiting:
                ui.spinner(size="lg")
                ui.label("Opening the game")
            await ui.context.client.connected(_SECONDS_TO_CONNECT)
            try:
                await asyncio.to_thread(_import_the_rest)
                await asyncio.to_thread(bench.desk, key)
            except Exception as error:
                with waiting.clear():
                    parts.notice(in_words(error), "bad")
                    ui.link("Back to the home page", "/")
                return
            waiting.delete()
        from evenhand.workbench.screens.frame import Frame

        await Frame(bench, bench.desks[key], name, dict(request.query_params)).draw()


def _import_the_rest() -> None:
    import_module("evenhand.workbench.screens.frame")


def _show_failure(error: Exception) -> None:
    if ui.context.slot_stack:
        parts.complain(in_words(error))
