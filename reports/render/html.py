"""Filling in the HTML templates. Everything is escaped unless it is marked as markup."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from reports import words
from reports.findings import LABELS
from simulator.shell import command_line
from strategies.kinds import in_words


def _with_code(text: str) -> Markup:
    """Escape a sentence, and set what lies between backquotes as code."""
    pieces = enumerate(text.split("`"))
    return Markup().join(Markup("<code>{}</code>").format(piece) if at % 2 else piece for at, piece in pieces)


def _shade(edge: float) -> str:
    """A cell's colour: blue above a fair share and orange below it, at full strength 25 wins in 100 away."""
    return f"rgba({'37, 99, 168' if edge > 0 else '214, 106, 28'}, {min(abs(edge) * 2, 0.5):.2f})"


def fill(template: str, **values: Any) -> str:
    environment = Environment(
        loader=PackageLoader("reports.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for name in ("in_100", "signed", "number", "figure", "listed", "fair_share"):
        environment.filters[name] = getattr(words, name)
    environment.filters |= {
        "with_code": _with_code,
        "shade": _shade,
        "command_line": command_line,
        "in_words": in_words,
    }
    environment.globals |= {"labels": LABELS, "units": words.UNITS}
    return environment.get_template(template).render(values)
