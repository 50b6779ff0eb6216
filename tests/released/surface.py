"""What Evenhand offers to programs, as lines of text. A release's lines must all be there in every later one."""

import dataclasses
import inspect
from typing import get_args

import typer

import evenhand
from evenhand import kit
from evenhand.commands import app
from tests.support import ready

GAMES = ("assassincon", "assassins-and-assets", "assemble", "gundam-assemble", "kuhn-poker", "pig", "tic-tac-toe")


def parameters(name, function):
    """A line for each way to pass each argument, with its default. `required` lists those that have none."""
    required = []
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind == parameter.VAR_KEYWORD:
            for options in get_args(parameter.annotation):
                yield from (f"{name}({option}=)" for option in options.__annotations__)
            continue
        if parameter.kind != parameter.KEYWORD_ONLY:
            yield f"{name}({parameter.name} at {place})"
        if parameter.default is not parameter.empty:
            yield f"{name}({parameter.name}={plain(parameter.default)})"
        elif parameter.kind != parameter.VAR_POSITIONAL:
            required.append(parameter.name)
    yield f"{name} requires {', '.join(required) or 'nothing'}"


def plain(default):
    return repr(default) if isinstance(default, int | float | str | tuple | None) else "..."


def fields(name, layout):
    """Each field of a record, with its kind of number and how many indexes it takes."""
    name += "[]" * len(layout.shape)
    if not layout.base.names:
        yield f"{name}: {layout.base.kind}"
    for field in layout.base.names or ():
        yield from fields(f"{name}.{field}", layout.base[field])


def class_lines(name, kind):
    if issubclass(kind, kit.Record):
        yield from (f"{name}.{field}" for field in kind.__annotations__ if not field.startswith("_"))
    elif issubclass(kind, kit.Row | kit.Settings):
        yield from (f"{name}.{field}" for field in kind.model_fields)
    elif issubclass(kind, Exception):
        yield from (f"{name} is {base.__name__}" for base in kind.__mro__[1:])
    else:
        if dataclasses.is_dataclass(kind) or hasattr(kind, "_fields"):
            yield from parameters(name, kind)
        for member, value in inspect.getmembers(kind):
            if not member.startswith("_"):
                yield f"{name}.{member}"
                if inspect.isfunction(value) and value.__name__ == member:
                    yield from parameters(f"{name}.{member}", value)


def python_lines():
    for module in (evenhand, kit):
        for short in module.__all__:
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            yield name
            if inspect.isfunction(value):
                yield from parameters(name, value)
            elif inspect.isclass(value):
                yield from class_lines(name, value)
            elif isinstance(value, int):
                yield f"{name} is {value}"


def command_lines():
    group = typer.main.get_command(app)
    for name, command in {"": group, **group.commands}.items():
        for parameter in command.params:
            takes = "alone" if getattr(parameter, "is_flag", False) else "values" if parameter.multiple else "a value"
            for flag in parameter.opts:
                yield " ".join(f"evenhand {name} {flag}: {takes}".split())
        yield f"evenhand {name} requires {', '.join(each.name for each in command.params if each.required)}".strip()


def keys(name, value):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield f"{name}.{key}"
            yield from keys(f"{name}.{key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from keys(f"{name}[]", inner)


def game_lines(game):
    """What bots in Python and users' files can name."""
    loaded, lineup = ready(game)
    layout = kit.raw(loaded.game.state()).dtype
    yield from fields(f"{game} table", layout["table"])
    yield from fields(f"{game} mine", layout["seats"].base)
    yield from fields(f"{game} content", kit.raw(lineup.components.content).dtype)
    yield from (f"{game} action {name} is {number}" for name, number in evenhand.actions(game).items())
    yield from (f"{game} feature {feature.name.lower()}" for feature in loaded.features.meanings)
    yield from (f"{game} setting {name}" for name in loaded.game.settings.model_fields)
    for sheet, row in loaded.game.sheets.items():
        yield from (f"{game} column {sheet}.{field.alias or name}" for name, field in row.model_fields.items())
    entry = evenhand.games().filter(game=game).row(0, named=True)
    yield from (f"{game} strategy {name}" for name in entry["strategies"])
    yield from (f"{game} variant {name}" for name in entry["variants"])
