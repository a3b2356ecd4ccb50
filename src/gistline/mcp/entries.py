"""A long result as ranked entries, of which as many as fit are given."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from gistline.mcp.replies import FURTHER, Reply, largest
from gistline.rendering.records import Record
from gistline.rendering.safety import line


class Entry(NamedTuple):
    """An item of a list in the data, or some of its fields, and the same as a line of text."""

    rank: float
    """The lowest is the last to be left out. A part is never given without its whole."""
    field: str | None
    """The list that `data` joins. With None, its fields join those of the whole."""
    data: Any
    line: str = ""
    parts: Sequence["Entry"] = ()
    lengths: Mapping[str, int] = {}
    """The full length of each list for which `NAME_left_out` is given."""


def fitted(whole: Entry, tokens: int | None) -> Reply:
    """The whole with as many of its parts, and of theirs, as fit. Those of one rank are taken in order."""
    places = {id(each): place for place, each in enumerate(sorted(_within(whole), key=lambda each: each.rank))}

    def reply_of(size: int) -> Reply:
        lines = [whole.line]
        data = _gathered(whole, lambda each: places[id(each)] < size, lines, "")
        lost = [f"{name.replace('_', ' ')} {count:,}" for name, count in _lost(whole, data).items()]
        if lost:
            lines.append(f"Left out: {', '.join(lost)}. {FURTHER}")
        return Reply("\n".join(lines), data)

    return largest(reply_of, range(1, len(places) + 1), tokens)


def _within(whole: Entry) -> Iterator[Entry]:
    for part in whole.parts:
        yield part
        yield from _within(part)


def _gathered(whole: Entry, is_kept: Callable[[Entry], bool], lines: list[str], indent: str) -> Record:
    """An entry's data with that of its kept parts, whose lines are added to the others."""
    data, lists = dict(whole.data), dict[str, list[Any]]()
    for part in filter(is_kept, whole.parts):
        if part.field and not indent and part.field not in lists:
            lines += ["", part.field.replace("_", " ").capitalize()]
        if part.line:
            lines.append(indent + line(part.line))
        own = _gathered(part, is_kept, lines, indent + "  ") if part.parts else part.data
        if part.field:
            lists.setdefault(part.field, []).append(own)
        else:
            data |= own
    data |= lists
    return data | {f"{name}_left_out": count for name, count in _lost(whole, data).items()}


def _lost(whole: Entry, data: Record) -> dict[str, int]:
    lost = {name: length - len(data.get(name, ())) for name, length in whole.lengths.items()}
    return {name: count for name, count in lost.items() if count}
