"""Starting and stopping the workbench's server."""

import logging
import secrets
import signal
import socket
import sys
import threading
import webbrowser
from logging.handlers import RotatingFileHandler
from pathlib import Path

from evenhand.workbench.state.bench import Bench
from simulator.errors import InputError, Option

_HOST = "127.0.0.1"
_SECONDS_TO_RECONNECT = 20  # for a tab whose computer was busy
_LOG_BYTES = 1 << 20


def serve(game: str, port: int, open_browser: bool) -> None:
    """Until Ctrl-C. The address is printed first, and a browser that comes early waits while the rest is imported."""
    bench = Bench(Path.cwd())
    key = bench.add(game) if game else None
    with _listening(port) as listener:
        port = listener.getsockname()[1]
        token = secrets.token_urlsafe(24)
        address = f"http://{_HOST}:{port}/?token={token}"
        print(address, flush=True)
        print("The workbench is at that address. Keep this window open, and press Ctrl-C to stop.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        _keep_a_log(bench.home / "workbench.log")
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            _run(bench, key, listener, token)
        finally:
            bench.close()


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError:
        raise InputError.at(Option("port", port), "this port is in use, or not allowed. Choose another.") from None


def _keep_a_log(file: Path) -> None:
    """Tracebacks go there, and not to a designer's terminal."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(file, maxBytes=_LOG_BYTES, backupCount=1, encoding="utf-8")
    except OSError as error:
        words = f"the workbench keeps its drafts here, and cannot write ({error.strerror}). Set EVENHAND_DATA."
        raise InputError.at(file.parent, words) from None
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.getLogger().addHandler(handler)


def _run(bench: Bench, key: str | None, listener: socket.socket, token: str) -> None:
    import uvicorn
    from fastapi import FastAPI
    from nicegui import ui

    from evenhand.workbench.guard import Guard
    from evenhand.workbench.screens.routes import add_routes

    app = FastAPI(openapi_url=None)
    add_routes(bench, key)
    ui.run_with(
        app, title="Evenhand", favicon=Path(__file__).with_name("static") / "icon.svg", dark=None, language="en-GB",
        tailwind=False, reconnect_timeout=_SECONDS_TO_RECONNECT, message_history_length=100,
        binding_refresh_interval=None, gzip_middleware_factory=None, show_welcome_message=False,
    )  # fmt: skip
    guarded = Guard(app, listener.getsockname()[1], token)
    config = uvicorn.Config(
        guarded, log_config=None, access_log=False, proxy_headers=False, loop="asyncio", timeout_graceful_shutdown=1
    )
    sys.setswitchinterval(0.001)  # so that a thread that is analysing games soon gives way to a page
    uvicorn.Server(config).run([listener])
