"""JSON and JSON Lines, told apart by content, since each is often saved under the other's name."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, starmap
from typing import Any

from gistline.document import Document, Skipped
from gistline.reading.decoding import lines_of
from gistline.reading.file import File, Unreadable, check_size
from gistline.reading.tables import columns
from gistline.reading.tables.cells import cells_of
from gistline.reading.tables.rows import SAMPLE, from_records

_DECODER = json.JSONDecoder(strict=False)
_HAND_EDIT = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|//[^\n]*|,(?=\s*+[\]}])', re.DOTALL)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_LABEL_WORDS = 4
"""A field with more words than this, on average, is a text and not a label."""
_SPACE = re.compile(r"[\s,]*")


def read(file: File) -> Iterator[Document | Skipped]:
    head = list(islice(_lines(file), 20))
    whole = sum(line[0] in '{"' and not isinstance(_record(number, line), Skipped) for number, line in head)
    if len(head) > 1 and whole * 2 >= len(head) and not head[0][1].rstrip().endswith(("[", "{")):
        yield from from_records(lambda: starmap(_record, _lines(file)), file.wanted, file.path)
    else:
        from gistline.reading.formats.messages import with_text_as_shown

        check_size(file.size())
        values = list(_values("".join(lines_of(file))))
        if len(values) == 1 and (atom := _feed_in(values[0], file)) is not None:
            from gistline.reading.formats.feed import entries_of

            yield from entries_of(atom, file)
            return
        if len(values) == 1:
            values = _grouped_records(values[0], file.wanted.text) or _records_in(values[0])
        records = with_text_as_shown(values)
        yield from from_records(lambda: records, file.wanted, file.path)


def _feed_in(value: object, file: File) -> Any:
    """The feed that a JSON value is, or None. A JSON Feed is a table if its text column is named."""
    if not isinstance(value, dict) or not ("feed" in value or ("items" in value and not file.wanted.text)):
        return None
    from gistline.reading.formats.json_feeds import as_atom

    return as_atom(value)


def _lines(file: File) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, with their numbers."""
    numbered = enumerate(lines_of(file), 1)
    return ((number, line) for number, line in numbered if line and not line.isspace() and line[:2] != "//")


def _record(number: int, line: str) -> object:
    try:
        return _whole(_DECODER.decode(line), line)
    except (ValueError, RecursionError):
        try:
            return _whole(_DECODER.decode(_HAND_EDIT.sub(r"\1", line).rstrip().removesuffix(",")), line)
        except (ValueError, RecursionError):
            return Skipped("", f"line {number} is not valid JSON and was left out; correct it")


def _values(text: str, *, mended: bool = False) -> list[object]:
    """The JSON values in a text, one after another. Comments and trailing commas are forgiven."""
    values, at = [], 0
    try:
        while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            value, at = _DECODER.raw_decode(text, at)
            values.append(value)
    except RecursionError:
        raise Unreadable("its JSON is nested too deep; save it as a list of records") from None
    except json.JSONDecodeError as error:
        if not mended:
            return _values(_HAND_EDIT.sub(r"\1", text), mended=True)
        if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
            raise Unreadable(f"its JSON is cut short at line {error.lineno}; get a whole copy") from None
        raise Unreadable(f"it is not valid JSON at line {error.lineno}, column {error.colno}; correct it") from None
    return _whole(values, text)  # type: ignore[return-value]


def _whole(value: object, source: str) -> object:
    """A value without halves of emoji, which JSON can spell and UTF-8 cannot."""
    if "\\u" in source and _SURROGATE_ESCAPE.search(source):
        return json.loads(re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(value, ensure_ascii=False)))
    return value


def _records_in(value: object) -> list[object]:
    """The records in a JSON value: a list, the list that an API wraps, or what pandas writes."""
    if isinstance(value, list):
        if len(value) > 1 and all(isinstance(row, list) for row in value):
            return _table(value[0], value[1:])
        return value
    if not isinstance(value, dict) or not value:
        return [value]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list) and _all(value["data"], list):
        return _table(value["columns"], value["data"])
    parts = list(value.values())
    if len(parts) > 1 and _all(parts, list) and len(set(map(len, parts))) == 1 and not _all(parts[0], dict):
        return _table(list(value), list(zip(*parts, strict=True)))
    if _all(parts, dict) and all(part and all(key.isdigit() for key in part) for part in parts):
        return [{name: part.get(key) for name, part in value.items()} for key in parts[0]]
    if len(parts) > 1 and _all(parts, dict) and all(part.keys() & parts[0].keys() for part in parts):
        return [{"id": key} | part for key, part in value.items()]
    inner = max(_lists_in(value), key=_bulk, default=[])
    return inner if _bulk(inner) * 2 > _bulk(value) or (inner and len(parts) == 1) else [value]


def _grouped_records(value: object, wanted: str | None) -> list[object]:
    """The records in several lists, such as each chat's messages, with their group's fields as more columns.

    There are none if the groups have a text of their own, as tickets with lists of comments have.
    """
    lists = _lists_in(value) if isinstance(value, dict) else [value] if isinstance(value, list) else []
    groups = [group for each in lists for group in each if isinstance(group, dict)]
    bulks: Counter[str] = Counter()
    for group in groups[:SAMPLE]:
        bulks.update({key: _bulk(part) for key, part in group.items() if isinstance(part, list) and _all(part, dict)})
    if not +bulks:
        return []
    key = max(bulks, key=bulks.__getitem__)
    groups = [group for group in groups if isinstance(group.get(key), list)]
    owns = [cells_of({name: part for name, part in group.items() if not isinstance(part, list)}) for group in groups]
    if _has_text(owns[:SAMPLE], wanted) or _bulk(owns) > sum(_bulk(group[key]) for group in groups):
        return []
    taken = {name for group in groups for record in group[key] if isinstance(record, dict) for name in record}
    return [
        record | {f"group.{name}" if name in taken or name == "id" else name: cell for name, cell in own.items()}
        for group, own in zip(groups, owns, strict=True)
        for record in group[key]
        if isinstance(record, dict)
    ]


def _has_text(records: list[dict[str, str]], wanted: str | None) -> bool:
    names = list(dict.fromkeys(name for record in records for name in record))
    if wanted:
        return columns.position(names, wanted) is not None
    words = {name: sum(columns.word_count(record.get(name, "")) for record in records) for name in names}
    return any(
        columns.names_text(name) or (name != "name" and words[name] > _LABEL_WORDS * len(records)) for name in names
    )


def _all(values: Iterable[object], kind: type) -> bool:
    return all(isinstance(value, kind) for value in values)


def _table(names: list[object], rows: Iterable[Iterable[object]]) -> list[object]:
    return [dict(zip(map(str, names), row, strict=False)) for row in rows]


def _lists_in(value: dict[str, object]) -> Iterator[list[object]]:
    for part in value.values():
        if isinstance(part, dict):
            yield from _lists_in(part)
        elif isinstance(part, list):
            yield part


def _bulk(value: object) -> int:
    """How much text a value holds."""
    if isinstance(value, dict | list):
        return sum(map(_bulk, value.values() if isinstance(value, dict) else value))
    return len(value) if isinstance(value, str) else 0
