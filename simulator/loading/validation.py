"""Checking typed values against a pydantic model, with its complaints in plain words."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError

from simulator.errors import InputError, Place, Problem, Where
from simulator.loading.files import with_line
from simulator.names import column_name, unknown

M = TypeVar("M", bound=BaseModel)


def columns(kind: type[BaseModel]) -> list[str]:
    """The names that a user types for a model's fields."""
    return [field.alias or name for name, field in kind.model_fields.items()]


def inner_types(hint: Any) -> Iterator[Any]:
    """An annotation, and all that it wraps."""
    yield hint
    if get_origin(hint) not in (list, tuple, Literal):
        for inner in get_args(hint):
            yield from inner_types(inner)


def validate(kind: type[M], values: Mapping[str, Any], place: Callable[[str], Where], noun: str) -> M:
    """Build a pydantic model, turning its complaints into an `InputError`. `place(key)` says where a key was typed."""
    try:
        return kind.model_validate(as_declared(kind, values))
    except ValidationError as error:
        faults = explained(error, kind, noun)
        problems = [Problem.at(with_line(Place.of(place(key)), *key.split(".")), fault) for key, fault in faults]
        raise InputError(*problems) from None


def as_declared(kind: type[BaseModel], values: Mapping[str, Any]) -> dict[str, Any]:
    """Respell each choice from a list as the model has it, so that `Per Hero` is `per-hero`."""
    spelt = dict(values)
    for key, choices in choices_of(kind).items():
        if isinstance(spelt.get(key), str):
            spelt[key] = choices.get(column_name(spelt[key]), spelt[key])
    return spelt


@lru_cache(maxsize=64)
def choices_of(kind: type[BaseModel]) -> dict[str, dict[str, Any]]:
    return {
        key: {column_name(str(choice)): choice for choice in get_args(hint)}
        for key, field in zip(columns(kind), kind.model_fields.values(), strict=True)
        for hint in inner_types(field.annotation)
        if get_origin(hint) is Literal
    }


def explained(error: ValidationError, kind: type[BaseModel], noun: str) -> Iterator[tuple[str, str]]:
    for detail in error.errors():
        path = [part for part in detail["loc"] if isinstance(part, str)] or [""]
        yield ".".join(path), _in_plain_words(detail, _owner(kind, path), path, noun)


def _owner(kind: type[BaseModel], path: list[str]) -> type[BaseModel]:
    """The model that the last key of `path` belongs to, which may be nested in a table of tables."""
    if len(path) > 1 and path[0] in kind.model_fields:
        for inner in inner_types(kind.model_fields[path[0]].annotation):
            if isinstance(inner, type) and issubclass(inner, BaseModel):
                return inner
    return kind


def _in_plain_words(detail: Any, kind: type[BaseModel], path: list[str], noun: str) -> str:
    key = path[-1]
    limits = detail.get("ctx", {})
    shown = str(detail["input"])[:60]
    match detail["type"]:
        case "extra_forbidden":
            return unknown(noun, key, columns(kind))
        case "missing":
            return f'"{key}" is missing. Fill it in.'
        case "literal_error":
            return unknown("value", shown, limits["expected"].replace(" or ", ", ").replace("'", "").split(", "))
        case "less_than_equal":
            return f"{shown} is too large. The most is {limits['le']:,}."
        case "greater_than_equal":
            return f"{shown} is too small. The least is {limits['ge']:,}."
        case "int_parsing" | "int_from_float" | "int_type" | "int_parsing_size":
            return f'"{shown}" is not a whole number. Write one in digits, such as 3.'
        case "float_parsing" | "float_type" | "finite_number":
            return f'"{shown}" is not a number. Write one in digits, such as 0.5.'
        case "bool_parsing" | "bool_type":
            return f'"{shown}" is neither yes nor no. Write true or false.'
    return f'"{shown}" will not do. {detail["msg"]}.'
