"""The records that a batch writes, and the two formats of its part files."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gistline.rendering.records import Record, dumps
from gistline.rendering.schema import fields_of, shape_of
from gistline.results import Briefing, Summary

_ARROW_TYPES = {int: "int64", float: "double", bool: "bool"}


@dataclass(frozen=True)
class _Mention:
    """A theme of a row, with the words that say it. A row that was moved in has none, and a title's have no offsets."""

    id: str
    label: str
    text: str | None
    start: int | None
    end: int | None


@dataclass(frozen=True)
class _Finding(_Mention):
    kind: str
    theme: str


# Every record holds every field of its kind, so that all parts share one schema.
SUMMARY: Record = {"id": str, "origin": str, "row": int, **fields_of(Summary), "error": str}
BRIEFING: Record = {"group": str, "read": int, **fields_of(Briefing), "error": str}
CODED: Record = {
    "id": str,
    "origin": str,
    "row": int,
    "status": str,
    "themes": tuple[_Mention, ...],
    "findings": tuple[_Finding, ...],
    "error": str,
}


def failure(schema: Record, error: str, **known: object) -> Record:
    """An error record: what is known of the input, the error, and nothing else."""
    shapes = {name: shape_of(hint) for name, hint in schema.items()}
    empty: Record = {
        name: [] if shape.form == "list" and not shape.optional else None for name, shape in shapes.items()
    }
    return empty | known | {"error": error}


def completed(record: Record, schema: Record) -> Record:
    """A record with null for each field that it predates, at any depth."""

    def filled(value: Any, hint: Any) -> Any:
        form, inner, _ = shape_of(hint)
        if value is not None and form == "record":
            return completed(value, fields_of(inner))
        return [filled(each, inner) for each in value] if value and form == "list" else value

    return record | {name: filled(record.get(name), hint) for name, hint in schema.items()}


def field_names(schema: Record) -> list[str]:
    """The names of all of a record's fields, at any depth."""
    names = []
    for name, hint in schema.items():
        form, inner, _ = shape_of(hint)
        form, inner, _ = shape_of(inner if form == "list" else hint)
        names += [name, *(f"{name}.{each}" for each in field_names(fields_of(inner) if form == "record" else {}))]
    return names


def are_quoted_from(sentences: Iterable[Record], texts: Mapping[str, str]) -> bool:
    """Whether each sentence's record is true of the text that has its document's id."""
    return all(texts.get(one["document"], "")[one["start"] : one["end"]] == one["text"] for one in sentences)


def _json_lines(records: Sequence[Record], schema: Record) -> bytes:
    return "".join([f"{dumps(record)}\n" for record in records]).encode()


def _parquet(records: Sequence[Record], schema: Record) -> bytes:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def struct(fields: Record) -> Any:
        return pa.struct({name: typed(hint) for name, hint in fields.items()})

    def typed(hint: Any) -> Any:
        form, inner, _ = shape_of(hint)
        if form == "scalar":
            return pa.type_for_alias(_ARROW_TYPES.get(inner, "string"))
        if form == "record":
            return struct(fields_of(inner))
        return pa.list_(typed(inner)) if form == "list" else pa.map_(pa.string(), typed(inner))

    try:
        rows = pa.array(records, struct(schema))
    except UnicodeEncodeError:
        rows = pa.array(_encodable(records), struct(schema))
    sink = pa.BufferOutputStream()
    pq.write_table(pa.Table.from_struct_array(rows), sink, compression="zstd")
    return bytes(sink.getvalue())


def _encodable(value: Any) -> Any:
    """Parquet cannot hold half of a surrogate pair, which a cut emoji or an odd file name leaves in a string."""
    if isinstance(value, dict):
        return {name: _encodable(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_encodable(inner) for inner in value]
    return re.sub("[\ud800-\udfff]", "\ufffd", value) if isinstance(value, str) else value


def _from_json_lines(content: bytes) -> list[Record]:
    return [json.loads(line) for line in content.splitlines()]


def _from_parquet(content: bytes) -> list[Record]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    return list(pq.ParquetFile(pa.BufferReader(content)).read(use_threads=False).to_pylist(maps_as_pydicts="strict"))


class PartFormat(NamedTuple):
    write: Callable[[Sequence[Record], Record], bytes]
    read: Callable[[bytes], list[Record]]


FORMATS = {"jsonl": PartFormat(_json_lines, _from_json_lines), "parquet": PartFormat(_parquet, _from_parquet)}
