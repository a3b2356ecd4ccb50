"""The one schema of results as records. JSON, the API's description and a batch's Parquet all follow it."""

from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from gistline.results import Briefing, Cause, Change, Issue, Summary, Timeline

Form = Literal["scalar", "list", "mapping", "record"]


@dataclass(frozen=True)
class Point:
    """Stands for an `Issue` within an issue. It has no points of its own, so the schema does not recur."""


class Shape(NamedTuple):
    """What a type annotation is, as data."""

    form: Form
    inner: Any
    """The annotation itself for a scalar or a record, and that of its items for a list or a mapping."""
    optional: bool


_LEFT_OUT = {"sources", "skipped", "links", "_search", "_cues", "_history", "_meaning"}
_LEADING = ("text", "method")
_OVERRIDES: dict[type, dict[str, Any]] = {
    Issue: {"count": int, "points": tuple[Point, ...]},
    Change: {"issue": str},
    Cause: {"issue": str},
    Briefing: {"findings": tuple[str, ...]},
}


@cache
def fields_of(kind: type) -> dict[str, Any]:
    """A record's fields with their annotations. An issue gains its `count`, and is named elsewhere by its id."""
    if kind is Point:
        return {name: hint for name, hint in fields_of(Issue).items() if name != "points"}
    hints = {name: hint for name, hint in get_type_hints(kind).items() if name not in _LEFT_OUT}
    if kind in (Summary, Briefing, Timeline):
        hints = {name: hints[name] for name in _LEADING if name in hints} | hints
    return hints | _OVERRIDES.get(kind, {})


@cache
def shape_of(hint: Any) -> Shape:
    optional = get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint)
    if optional:
        hint = next(each for each in get_args(hint) if each is not NoneType)
    if get_origin(hint) is tuple:
        return Shape("list", get_args(hint)[0], optional)
    if get_origin(hint) is Mapping:
        return Shape("mapping", get_args(hint)[1], optional)
    return Shape("record" if is_dataclass(hint) else "scalar", hint, optional)
