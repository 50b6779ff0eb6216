"""The command `play`: a seat at the table, in the terminal."""

import shutil
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import evenhand
from evenhand.commands.common import plain_errors, whole_number

if TYPE_CHECKING:
    from evenhand import SteppedGame

_WIDEST = 120
_FEW_LINES = 3  # of news, after which a table that has not changed is still in sight
_HELP = """\
  NUMBER      make that move. Some of its words will do too
  hint        what the bot would do, and why
  auto        let the bot make this move
  undo        go back to your last choice
  look        show the table again, in full
  card NAME   what a card does. Alone, it tells of every card in view
  history     all that you have seen happen
  peek        show everything, secrets too
  quit        leave the game"""


def play(
    game: Annotated[
        str, Argument(metavar="GAME", help="A shipped game, a game folder or, with --game, a run.", show_default=False)
    ],
    players: Annotated[str | None, Option(metavar="N", help="How many play.", show_default="the fewest")] = None,
    seat: Annotated[str, Option(metavar="N", help="Your seat.")] = "1",
    strategies: Annotated[
        list[str] | None,
        Option(
            "--strategy",
            metavar="NAME|FILE",
            help="A bot. Repeat it in seat order; the last fills the rest. The one in your seat gives hints.",
        ),
    ] = None,
    seed: Annotated[
        str | None, Option(metavar="S", help="The same seed gives the same deal.", show_default="a new one")
    ] = None,
    variants: Annotated[
        list[str] | None, Option("--variant", metavar="NAME|FILE", help="A house rule. Repeatable.")
    ] = None,
    edits: Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="As for run.")] = None,
    number: Annotated[
        str | None, Option("--game", metavar="N", help="Take a seat in this game of a stored run.")
    ] = None,
    log: Annotated[Path | None, Option(metavar="FILE", help="Add the finished game to this CSV of playtests.")] = None,
) -> None:
    """Take a seat against bots, and see only what that seat sees."""
    from analyses.inspect.playtest_entries import check_log
    from reports.render.terminal_play import opening_lines
    from simulator.shell import command_line

    with plain_errors():
        if log:
            check_log(log.expanduser())
        yours = whole_number("--seat", seat)
        stepped = evenhand.start(
            game,
            players=None if players is None else whole_number("--players", players),
            seat=yours,
            strategies=strategies or (),
            seed=None if seed is None else whole_number("--seed", seed),
            variants=variants or (),
            edits=edits or (),
            number=None if number is None else whole_number("--game", number),
        )
        _show(opening_lines(stepped.title, stepped.seed, stepped.strategies, yours))
        if number is None and seed is None:
            words = ["evenhand", "play", game, "--players", stepped.players, "--seat", yours, "--seed", stepped.seed]
            for flag, values in (("--strategy", strategies), ("--variant", variants), ("--set", edits)):
                words += [word for value in values or () for word in (flag, value)]
            print(f"For this deal again: {command_line(words)}")
        sitting = _Sitting(stepped, yours)
        sitting.play()
        if not stepped.over:
            print(f"You left the game unfinished{', so it is not logged' if log else ''}.")
        elif log:
            print(f"Logged in {stepped.log(log, minutes=sitting.minutes, notes=sitting.notes)}")


def _show(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)


class _Sitting:
    """Shows a game, and does what is typed."""

    def __init__(self, game: "SteppedGame", seat: int) -> None:
        from reports.render import terminal_play

        self._words = terminal_play
        self._game = game
        self._seat = seat
        self._told = 0  # lines of the history
        self._shown: object = None  # the view that was last on the screen
        self._helps: dict[str, int] = {}  # how often each kind of help was taken
        self._started = time.monotonic()

    @property
    def minutes(self) -> float | None:
        """Piped moves take no time worth logging."""
        return (time.monotonic() - self._started) / 60 if sys.stdin.isatty() else None

    @property
    def notes(self) -> str:
        return "; ".join(f"{kind}: {times}" for kind, times in self._helps.items())

    @property
    def _width(self) -> int:
        return min(max(shutil.get_terminal_size().columns - 1, 40), _WIDEST)

    def play(self) -> None:
        self._tell_news()
        while not self._game.over:
            self._show_table()
            if not self._take_a_turn():
                return
            self._tell_news()
        self._show_table()
        result = self._game.result()
        assert result
        _show(["", *self._words.result_lines(result, self._game.strategies, self._seat)])

    def _tell_news(self) -> None:
        history = self._game.history()
        news = history[self._told :]
        _show(self._words.story_lines(news, self._width))
        if len(news) > _FEW_LINES:
            self._shown = None
        self._told = len(history)

    def _show_table(self, in_full: bool = False, everything: bool = False) -> None:
        game = self._game
        view = game.view(everything=everything)
        if in_full or view != self._shown:
            _show(["", "-" * min(self._width, 60)])
            _show(self._words.view_lines(view, self._seat, game.players, self._width, in_full))
        self._shown = view
        if not game.over:
            _show(["", f"Your move. Seat {self._seat}..."])
            _show(self._words.move_lines(game.moves(), game.cards, self._width))

    def _ask(self) -> str:
        try:
            typed = input(f"Type 1 to {len(self._game.moves())}, hint, undo, help or quit: ")
        except (EOFError, KeyboardInterrupt) as end:
            print()
            if isinstance(end, KeyboardInterrupt):
                raise
            return "quit"
        except UnicodeDecodeError:
            return ""
        if not sys.stdin.isatty():
            print(typed)
        return " ".join(typed.casefold().strip("\N{BYTE ORDER MARK}").split())

    def _take_a_turn(self) -> bool:
        """Ask until the position changes. Returns whether the player stays."""
        game = self._game
        while True:
            typed = self._ask()
            match typed.split():
                case []:
                    pass
                case ["quit" | "q" | "exit"]:
                    return False
                case ["help" | "?"]:
                    print(_HELP)
                case ["hint" | "why" | "h"]:
                    self._count("hints")
                    _show(self._words.advice_lines(game.advice(), self._width))
                case ["auto"]:
                    self._count("moves left to the bot")
                    game.play()
                    return True
                case ["undo" | "u"]:
                    if game.undo():
                        print("Undone.")
                        self._told = len(game.history())
                        return True
                    print("There is no move of yours to undo.")
                case ["look" | "l"]:
                    self._show_table(in_full=True)
                case ["peek"]:
                    self._count("peeks")
                    self._show_table(in_full=True, everything=True)
                case ["history"]:
                    _show(self._words.story_lines(game.history(), self._width))
                case ["card" | "cards", *name]:
                    self._tell_of_cards(" ".join(name))
                case _:
                    if number := self._move_meant(typed):
                        game.play(number)
                        return True

    def _count(self, kind: str) -> None:
        self._helps[kind] = self._helps.get(kind, 0) + 1

    def _move_meant(self, typed: str) -> int | None:
        """A number is always a move's own, and never one in its words."""
        moves = self._game.moves()
        if typed.rstrip(".").lstrip("-").isdecimal():
            fitting = [move for move in moves if str(move["number"]) == typed.rstrip(".").lstrip("0")]
        else:
            fitting = [move for move in moves if move["text"].casefold() == typed]
            fitting = fitting or [move for move in moves if _has_words(move["text"], typed)]
        if len(fitting) == 1:
            return fitting[0]["number"]
        if fitting:
            _show(["That could be any of these:", *self._words.move_lines(fitting, {}, self._width)])
        else:
            print(f'"{typed[:40]}" is not one of the moves. Type a number from 1 to {len(moves)}, or help.')
        return None

    def _tell_of_cards(self, name: str) -> None:
        cards = self._game.cards
        if name:
            wanted = [card for card in cards if name in card.casefold()]
        else:
            view = self._game.view()
            seen = [card for pile in view["piles"] for card in pile["cards"]]
            wanted = [card for card in cards if any(each.partition(" (")[0] == card or each == card for each in seen)]
        for card in wanted:
            _show(self._words.wrapped(f"{card}: {cards[card] or 'It has no text.'}", self._width))
        if not wanted:
            print(f'No card is called "{name[:40]}".' if name else "No cards are in view.")


def _has_words(text: str, typed: str) -> bool:
    """A verb may be typed without its last "s", as in "play guard"."""
    words = {word.strip('",.') for word in text.casefold().split()}
    return all(words & {word, f"{word}s", f"{word}es"} for word in typed.split())
