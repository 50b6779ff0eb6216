"""The table: stepping through a game, taking a seat in it, and asking a bot why."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from nicegui import ui

from analyses.inspect.stepped_data import MoveData
from evenhand.workbench.screens import parts
from evenhand.workbench.screens.position import seats_html, story_html
from evenhand.workbench.screens.screen import Screen, report_html
from evenhand.workbench.state import sitting
from evenhand.workbench.state.failures import in_words
from evenhand.workbench.state.live import bot_names
from evenhand.workbench.state.sitting import Sitting
from reports.blocks import BoardLegend, Position
from reports.render.terminal_play import advice_lines, result_lines
from reports.words import capital, player_counts
from simulator.errors import InputError

_FRESH_SEEDS = 999_999
_ALL_THE_WAY = 100_000  # moves
_WIDE = 10_000  # so that the page wraps the lines
_MOST_BUTTONS = 40
_STEPS = (
    ("first_page", "To the start", -_ALL_THE_WAY, "Home"), ("chevron_left", "Back one move", -1, "ArrowLeft"),
    ("chevron_right", "Next move", 1, "ArrowRight"), ("keyboard_double_arrow_right", "Ten moves on", 10, "PageDown"),
    ("last_page", "To the end", _ALL_THE_WAY, "End"),
)  # fmt: skip


class _Seen(NamedTuple):
    board: str
    seats: str
    story: str
    moves: list[MoveData]
    result: str


class TableScreen(Screen):
    _game: Sitting | None = None
    _is_busy = False
    _is_dealt = False

    def shape(self) -> object:
        return self._asks_for_a_game or (self.reading.loaded and list(self.reading.loaded.outline.players))

    @property
    def _asks_for_a_game(self) -> bool:
        return bool(self.query.keys() & {"run", "live", "seed"})

    async def draw(self) -> None:
        if not self._asks_for_a_game:
            parts.heading("The table", 1)
            self._draw_setting_up()
            return
        ui.link("Another game", self.address("table")).classes("back")
        self._title = parts.heading("The table", 1)
        with parts.box("stack") as self._body:
            parts.empty("casino", "Dealing", "The game will be here in a moment.")

    # Choosing a game.

    def _draw_setting_up(self) -> None:
        with parts.box("halves"):
            with parts.box("panel stack"):
                parts.heading("Deal a game of the draft")
                if self.reading.loaded:
                    self._draw_dealing()
                else:
                    parts.empty("casino", "Nothing can be dealt yet", "The game must be fit to play first.")
            with parts.box("panel stack"):
                parts.heading("Replay a game from an answer")
                self._draw_replaying()

    def _draw_dealing(self) -> None:
        loaded = self.reading.whole()
        with self.desk.permitted():
            bots = bot_names(loaded)
        with parts.box("buttons"):
            counts = {players: player_counts(players) for players in loaded.outline.players}
            players = parts.choice("Players", counts, self.desk.live.terms.players_for(self.reading))
            seat = parts.choice("Your seat", _seats(players.value), 1)
            players.on_value_change(lambda: seat.set_options(_seats(players.value), value=1))
            bot = parts.choice("Bots", bots, next(iter(bots)))

        def deal(takes_a_seat: bool) -> None:
            seed = 1 + secrets.randbelow(_FRESH_SEEDS)
            self.go("table", players=players.value, bot=bot.value, seed=seed, seat=seat.value if takes_a_seat else None)

        with parts.box("buttons"):
            parts.button("Play against the bots", partial(deal, True), "main")
            parts.button("Watch the bots play", partial(deal, False))

    def _draw_replaying(self) -> None:
        questions = self.desk.questions
        played = {each.number: each for each in questions.all() if questions.has_games(each) and not each.is_open}
        if not played:
            parts.empty(
                "help_outline", "No stored games yet", "Every game behind an answered question can be replayed."
            )
            return
        titles = {number: f"{each.title} ({each.asked:%d %b, %H:%M})" for number, each in played.items()}
        which = parts.choice("Question", titles, next(iter(played)))

        def counts() -> dict[int, str]:
            return {players: player_counts(players) for players in played[which.value].arguments["players"]}

        with parts.box("buttons"):
            players = parts.choice("Its players", counts(), max(counts()))
            which.on_value_change(lambda: players.set_options(counts(), value=max(counts())))
            game = parts.field("Game number", "1")

            def replay() -> None:
                run = questions.run_folder(played[which.value]).relative_to(self.desk.home).as_posix()
                self.go("table", run=run, players=players.value, game=game.value)

            parts.button("Step through it", replay)

    # Playing it.

    def _number(self, name: str) -> int | None:
        text = self.query.get(name, "").replace(",", "").strip()
        if text and not (text.isdecimal() and len(text) < 20):
            raise InputError(f'The {name} must be a whole number, and not "{text[:20]}".')
        return int(text) if text else None

    def _deal(self) -> Sitting:
        query, number = self.query, self._number
        if "run" in query:
            return sitting.stored_game(self.desk, query["run"], number("players"), number("game") or 1)
        if "live" in query:
            return sitting.live_game(self.desk, number("game") or 1, has_random_pick=query["live"] == "pick")
        players = number("players") or self.desk.live.terms.players_for(self.reading)
        return sitting.fresh_game(self.desk, players, query.get("bot", ""), number("seed") or 0, number("seat"))

    async def tick(self) -> None:
        if self._is_dealt or not (self._asks_for_a_game and self.client.has_socket_connection):
            return
        self._is_dealt = True
        try:
            game = self._game = await self.aside(self._deal)
        except Exception as error:
            with self._body.clear():
                parts.notice(in_words(error), "bad")
            return
        which = f"seed {game.seed}" if "seed" in self.query else f"game {game.number:,}"
        self._title.text = f"{game.title}, {which}"
        self._told = 0
        with self._body.clear():
            if game.caution:
                parts.notice(game.caution, "caution")
            self._draw_table()
        await self._act(lambda: None)

    def _draw_table(self) -> None:
        with parts.box("buttons"):
            self._steps = [
                parts.icon_button(icon, name, partial(self._step, by)).props(f"data-plain-key={key}")
                for icon, name, by, key in _STEPS
            ]
            self._take_back = parts.button("Take back my move", partial(self._step, -1), icon="undo")
            self._why = parts.button("", self._ask_why, icon="psychology")
            assert self._game
            seats = {0: "Only watch"} | _seats(self._game.players)
            self._seat = parts.choice("Take over", seats, self._game.seat or 0, self._sit)
            self._spinner = ui.spinner()
        with parts.box("at-table"):
            with parts.box("stack"):
                self._advice = parts.text("", "panel advice", "pre").props("role=status")
                self._board = report_html().classes("panel")
                self._seats = ui.html("", sanitize=False).classes("seats")
            with parts.box("stack sticky"):
                self._moves = parts.box("panel stack your-move")
                self._story = ui.html("", sanitize=False).classes("panel story")
            parts.named(self._story.props("role=log tabindex=0"), "What has happened")

    async def _act(self, act: Callable[[], Any]) -> None:
        """A press that comes while the last is still being played is dropped."""
        game = self._game
        if game is None or self._is_busy:
            return
        self._is_busy = self._spinner.visible = True
        try:
            try:
                await self.aside(act)
            except Exception as error:
                self.complain(error)
            self._show(game, await self.aside(partial(self._look_at, game)))
        finally:
            self._is_busy = self._spinner.visible = False

    def _look_at(self, game: Sitting) -> _Seen:
        history, result = game.history(), game.result()
        story = story_html(history, self._told)
        self._told = len(history)
        board = ""
        if game.board:
            board = self.html_of([Position(game.board, game.pieces()), BoardLegend(game.board)], game.board)
        ending = "\n".join(list(result_lines(result, game.strategies, game.seat or 0))[1:]) if result else ""
        return _Seen(board, seats_html(game), story, game.moves() if game.seat and not game.over else [], ending)

    def _show(self, game: Sitting, seen: _Seen) -> None:
        self._board.content, self._seats.content, self._story.content = seen.board, seen.seats, seen.story
        self._board.visible = bool(seen.board)
        self._advice.visible = False
        for made, (_, _, by, _) in zip(self._steps, _STEPS, strict=True):
            made.visible = game.seat is None
            made.enabled = game.can_go_back if by < 0 else not game.over
        self._take_back.visible = game.seat is not None
        self._take_back.enabled = game.can_go_back
        self._why.visible = not game.over
        self._why.text = "What would a bot do?" if game.seat else f"Ask seat {game.to_move} what it will do, and why"
        self._moves.visible = bool(seen.moves or seen.result)
        with self._moves.clear():
            if seen.result:
                parts.heading("Result")
                parts.text(seen.result, "advice", "pre")
            elif seen.moves:
                parts.heading("Your move")
                self._draw_moves(game, seen.moves)

    def _draw_moves(self, game: Sitting, moves: list[MoveData]) -> None:
        def play(number: int) -> Any:
            return self._act(partial(game.play, number))

        if len(moves) > _MOST_BUTTONS:
            options = {move["number"]: capital(move["text"]) for move in moves}
            parts.choice(f"One of {len(moves)} moves", options, None, play, with_input=True).props("autofocus")
            return
        texts = game.cards
        with parts.box("moves"):
            for move in moves:
                with parts.box("tile", "button").on("click", partial(play, move["number"])):
                    parts.text(capital(move["text"]), "strong", "span")
                    if text := texts.get(move["card"] or ""):
                        parts.text(text, "quiet", "span")
        self.client.run_javascript("focusAfterMove()")

    async def _step(self, by: int) -> None:
        assert self._game
        await self._act(partial(self._game.step, by))

    async def _sit(self, seat: int) -> None:
        assert self._game
        if (seat or None) != self._game.seat:
            await self._act(partial(self._game.sit, seat or None))
            self._seat.value = self._game.seat or 0

    async def _ask_why(self) -> None:
        game = self._game
        assert game
        said: list[str] = []
        await self._act(lambda: said.extend(advice_lines(game.advice(), _WIDE, None if game.seat else game.to_move)))
        self._advice.text = "\n".join(said)
        self._advice.visible = bool(said)


def _seats(players: int) -> dict[int, str]:
    return {seat: f"Seat {seat}" for seat in range(1, players + 1)}
