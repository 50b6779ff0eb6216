"""Why a rule cannot be compiled, in a few lines: its file, its line, and what to write instead."""

import ast
import inspect
import linecache
import re
import traceback
from collections.abc import Callable, Iterator
from enum import Enum
from types import FunctionType, ModuleType
from typing import Any

from numba import types
from numba.core import ir

from simulator.errors import InputError, Place
from simulator.homes import is_evenhands
from simulator.names import unknown

Rule = Callable[..., Any]

_LOOP = "Write a `for` loop that keeps a count, or the best so far."
_STORE = "Keep cards in a Pile and numbers in an Array: in the state, in the content, or in a `scratch` record."
_TEXT = 'A rule cannot work with text. Use an IntEnum or, for replays, say("{seat} scores {number}", seat, number=n).'
_PILE = "A Pile is not a list. Write pile.size, pile.cards[place], each(pile), contains(pile, card) or add(pile, card)."
_CHANCE = "Python's own chance ignores the seed. Use below, roll, happens or shuffle, with world.dice or world.deck."

_BY_SYNTAX: dict[tuple[type, ...], str] = {
    (ast.GeneratorExp, ast.ListComp, ast.SetComp, ast.DictComp): f"A rule cannot use a comprehension. {_LOOP}",
    (ast.List, ast.Set, ast.Dict): f"A rule cannot make a list, set or dictionary. {_STORE} Constants go in a tuple.",
    (ast.JoinedStr,): f"{_TEXT} To print while you test, write print(a, b), or run with --debug.",
    (ast.Global, ast.Nonlocal): "A rule cannot change a global. Keep it in a field of the state.",
    (ast.Import, ast.ImportFrom): "Move this import to the top of the file.",
    (ast.Try, ast.With): "A rule cannot use `try` or `with`. Test with `if` first.",
    (ast.Lambda, ast.Yield, ast.YieldFrom): "A rule cannot use `lambda` or `yield`. Write another @rule, with a loop.",
}
_BY_COMPLAINT = {
    r"re-entrant": "A rule cannot call itself, even through another. Write a loop, or keep what is pending in Steps.",
    r"(len|getitem|setitem|contains|bool|getiter)\W[^\n]{0,20}Record\(size\[[^]]*\],cards": _PILE,
    r"[gs]etitem\(\w*array\([^\n]*, float": "An index must be a whole number. Divide with // and not /, or use int(x).",
    r"Invalid use of IntEnum class": "Leave out the enum's name here. A plain number compares with its members.",
    r"Literal\[str\]|unicode_type": _TEXT,
    r"Cannot cast \S+ to (nestedarray|Record)|whole row": "Set its items one by one, or use empty, clear or copy_into.",
    r"Cannot unify|return type|cast none|\(none": "A variable, and all that a rule returns, must be of one kind. "
    "Write NONE and not None, and end every branch with a `return`.",
    r"NRT|numpy|function (zeros|ones|empty|array|arange)": f"A rule cannot make a new array or list. {_STORE}",
}
_BY_BUILTIN = {
    "any all sorted list set dict tuple map filter next": _LOOP,
    "reversed": "Count down with range(size - 1, -1, -1).",
    "str input open format": _TEXT,
    "breakpoint": "Run with --debug, which plays the rules uncompiled.",
}


class CompileError(InputError):
    """With `for_caller`, the slip is likelier in the rule that made the call, and this is what to say there."""

    for_caller = ""


def is_ours(body: Rule) -> bool:
    return is_evenhands(body.__code__.co_filename)


def _at(body: Rule, line: int | None, advice: str, for_caller: str = "") -> CompileError:
    file, line = body.__code__.co_filename, line or _definition_line(body)
    linecache.checkcache(file)
    shown = linecache.getline(file, line).strip()
    error = CompileError.at(Place.at_line(file, line), f"{body.__name__} cannot be compiled.\n    {shown}\n  {advice}")
    error.for_caller = for_caller
    return error


def _nodes(body: Rule) -> list[Any]:
    """The syntax of a rule's statements, numbered by the lines of its file."""
    try:
        lines, first = inspect.getsourcelines(body)
        tree: Any = ast.parse("if 1:\n" + "".join(f" {line}" for line in lines))
    except (OSError, SyntaxError):
        return []
    ast.increment_lineno(tree, first - 2)
    statements = getattr(tree.body[0].body[0], "body", [])
    return [node for statement in statements for node in ast.walk(statement) if hasattr(node, "lineno")]


def outermost_while(body: Rule, line: int) -> int:
    """The line of the outermost `while` around a line of a rule."""
    loops = (node for node in _nodes(body) if isinstance(node, ast.While))
    return min((loop.lineno for loop in loops if loop.lineno <= line <= (loop.end_lineno or line)), default=line)


def _definition_line(body: Rule) -> int:
    file, line = body.__code__.co_filename, body.__code__.co_firstlineno
    while linecache.getline(file, line).lstrip().startswith("@"):
        line += 1
    return line


def _names(body: Rule) -> dict[str, Any]:
    cells = zip(body.__code__.co_freevars, body.__closure__ or (), strict=True)
    return body.__globals__ | {name: cell.cell_contents for name, cell in cells}


def _call_form(body: Rule) -> str:
    return f"{body.__name__}({', '.join(inspect.signature(body).parameters)})"


def wrong_arguments(body: Rule, given: int) -> CompileError:
    advice = f"It is called with {given} values, so it needs as many parameters. docs/writing-a-game.md lists them."
    return _at(body, None, advice, f"This call does not match {_call_form(body)}.")


def unmarked(body: Rule) -> CompileError:
    return _at(body, None, "Put @rule on the line above it.")


def refuse_silent_slips(body: Rule, result: Any) -> None:
    """Numba accepts these, and then plays a game that is wrong or cannot be repeated."""
    if is_ours(body):
        return
    kinds = result.type_annotation.typemap
    for step in (step for block in result.type_annotation.blocks.values() for step in block.body):
        value = step.value if isinstance(step, ir.Assign) else step
        indexed = value.value if getattr(value, "op", "") == "static_getitem" else None
        indexed = step.target if isinstance(step, ir.StaticSetItem) else indexed
        if indexed is not None and isinstance(kinds[indexed.name], types.Record):
            raise _at(body, step.loc.line, _PILE if "cards" in kinds[indexed.name].fields else "Name the field.")
        if isinstance(step, ir.Assign) and _is_chance(kinds.get(step.target.name)):
            raise _at(body, step.loc.line, _CHANCE)
    if isinstance(result.signature.return_type, types.Optional):
        returns = (node for node in _nodes(body) if isinstance(node, ast.Return))
        line = next((node.lineno for node in returns if not node.value or "None" in ast.unparse(node.value)), None)
        raise _at(
            body,
            line,
            "This can give None. End every branch with a `return`. In a rule, NONE stands for no seat or card.",
        )
    if isinstance(result.signature.return_type, types.Record | types.Array):
        _refuse_returning_scratch(body)


def _refuse_returning_scratch(body: Rule) -> None:
    made = {
        target.id
        for node in _nodes(body)
        if isinstance(node, ast.Assign) and _is_scratch(node.value)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    for node in _nodes(body):
        root = node.value if isinstance(node, ast.Return) else None
        while isinstance(root, ast.Attribute | ast.Subscript):
            root = root.value
        if _is_scratch(root) or getattr(root, "id", None) in made:
            raise _at(
                body, node.lineno, "A `scratch` record ends with its rule. Make it in the caller, and pass it in."
            )


def _is_scratch(node: Any) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "scratch"


def _is_chance(kind: Any) -> bool:
    if isinstance(kind, types.Module):
        return kind.pymod.__name__ in ("random", "numpy.random")
    owner = getattr(getattr(kind, "typing_key", None), "__self__", None)
    return type(owner).__name__ in ("Random", "RandomState")


def explain(error: Exception, body: Rule) -> Exception:
    """What to raise when Numba fails on a rule."""
    if isinstance(error, InputError):
        advice = getattr(error, "for_caller", "")
        return _at(body, _line(error, body), advice) if advice and not is_ours(body) else error
    complaint, line = re.sub(r"\x1b\[[0-9;]*m", "", str(error)), _line(error, body)
    name = next(iter(re.findall(r"(?:Untyped global name|NameError: name|variable) '(\w+)'", complaint)), "")
    if is_ours(body) and isinstance(called := _names(body).get(name), FunctionType):
        return unmarked(called)
    nodes = _nodes(body)
    line = line or next((node.lineno for node in nodes if getattr(node, "id", None) == name), None)
    nearby = [node for node in nodes if line in (None, node.lineno)]
    for_caller = ""
    if is_ours(body):
        for_caller = f"Check what is given to {_call_form(body)}: one of them is of the wrong kind."
    for kinds, advice in _BY_SYNTAX.items():
        if lines := [node.lineno for node in nearby if type(node) in kinds]:
            return _at(body, lines[0], advice, for_caller)
    return _at(body, line, next(_advice(error, complaint, name, body, nearby)), for_caller)


def _frames(error: Exception) -> list[dict[str, Any]]:
    return [frame.f_locals for frame, _ in traceback.walk_tb(error.__traceback__)]


def _line(error: Exception, body: Rule) -> int | None:
    """Some errors escape Numba with no place, and then the step that it was working on has one."""
    places = [getattr(error, "loc", None), *(getattr(names.get("constraint"), "loc", None) for names in _frames(error))]
    lines = [place.line for place in places if place and place.filename == body.__code__.co_filename]
    lines += map(int, re.findall(rf"{re.escape(body.__code__.co_filename)} \((\d+)\)", str(error)))
    return next(iter(lines), None)


def _advice(error: Exception, complaint: str, name: str, body: Rule, nearby: list[Any]) -> Iterator[str]:
    """The most telling comes first."""
    known, record = _names(body), _frames(error)[-1].get("self")
    if isinstance(error, KeyError) and isinstance(record, types.Record):
        if error.args[0] == "__call__":
            yield "A rule cannot make a record this way. Write scratch(Kind), and then set its fields."
        yield (
            _PILE
            if list(record.fields) == ["size", "cards"]
            else "It uses an " + unknown("field", error.args[0], record.fields)
        )
    if "NameError" in complaint:
        yield "It uses an " + unknown(
            "name", name, [*body.__code__.co_varnames, *(key for key in known if key[0] != "_")]
        )
    if isinstance(known.get(name), FunctionType):
        yield f"Put @rule above `def {name}`, as a rule can only call other rules."
    if name in known and not isinstance(known[name], ModuleType):
        yield f"A rule cannot read the {type(known[name]).__name__} {name}. Make it a tuple, or put it in the content."
    if found := re.search(r"Unknown attribute '(\w+)' of type \w*Enum class\S*\((\w+)\)", complaint):
        kind = known.get(found[2])
        members = kind.__members__ if isinstance(kind, type) and issubclass(kind, Enum) else ()
        yield f"{found[2]} has an " + unknown("member", found[1], members)
    if "Cannot cast Enum" in complaint:
        yield "Declare this enum as an IntEnum, with a number for each member."
    called = {getattr(node.func, "id", "") for node in nearby if isinstance(node, ast.Call)}
    for builtins, advice in _BY_BUILTIN.items():
        yield from (
            f"A rule cannot use {builtin}(). {advice}" for builtin in builtins.split() if builtin in called - set(known)
        )
    yield from (advice for pattern, advice in _BY_COMPLAINT.items() if re.search(pattern, complaint))
    lines = [text.strip() for text in complaint.splitlines() if text.strip() and not text.startswith("Failed in")]
    reason = re.sub(
        r"Record\(.*", "a record", lines[1] if len(lines) > 1 and lines[0].endswith(":") else "".join(lines[:1])
    )
    yield f"{reason.removeprefix('>>> ')[:160].rstrip('.')}. A rule may use numbers, records, the kit, and other rules."
