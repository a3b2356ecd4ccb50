"""The records that a batch writes, and the two formats of its part files."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, get_args, get_type_hints

from gistline.rendering.records import FIELDS, Record, dumps
from gistline.results import Sentence

_ARROW_TYPES = {int: "int64", float: "double", bool: "bool"}


def _arrow_type(hint: Any) -> str:
    """The column type for a field such as `int | None`. Anything but a number or a truth value is text."""
    return next((name for kind, name in _ARROW_TYPES.items() if kind in (hint, *get_args(hint))), "string")


# Every record holds every field of its kind, so that all parts share one schema.
_SENTENCE = {name: _arrow_type(get_type_hints(Sentence)[name]) for name in FIELDS[Sentence]}
_ISSUE = {"label": "string", "terms": ["string"], "count": "int64", "share": "double"}
SUMMARY: Record = {
    "id": "string",
    "origin": "string",
    "row": "int64",
    "text": "string",
    "method": "string",
    "sentences": [_SENTENCE],
    "error": "string",
}
BRIEFING: Record = {
    "group": "string",
    "read": "int64",
    "text": "string",
    "method": "string",
    "issues": [{**_ISSUE, "sentences": [_SENTENCE], "documents": ["string"]}],
    "compression_ratio": "double",
    "information_loss": "double",
    "reprints": ["string"],
    "set_aside": ["string"],
    "unassigned": ["string"],
    "error": "string",
}


def failure(schema: Record, error: str, **known: object) -> Record:
    """An error record: what is known of the input, the error, and nothing else."""
    return {name: [] if isinstance(kind, list) else None for name, kind in schema.items()} | known | {"error": error}


def are_quoted_from(sentences: Iterable[Record], texts: Mapping[str, str]) -> bool:
    """Whether each sentence's record is true of the text that has its document's id."""
    return all(texts.get(one["document"], "")[one["start"] : one["end"]] == one["text"] for one in sentences)


def _json_lines(records: Sequence[Record], schema: Record) -> bytes:
    return "".join([f"{dumps(record)}\n" for record in records]).encode()


def _parquet(records: Sequence[Record], schema: Record) -> bytes:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def typed(kind: Any) -> Any:
        if isinstance(kind, dict):
            return pa.struct({name: typed(inner) for name, inner in kind.items()})
        return pa.list_(typed(kind[0])) if isinstance(kind, list) else pa.type_for_alias(kind)

    try:
        rows = pa.array(records, typed(schema))
    except UnicodeEncodeError:
        rows = pa.array(_encodable(records), typed(schema))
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

    return list(pq.ParquetFile(pa.BufferReader(content)).read(use_threads=False).to_pylist())


class PartFormat(NamedTuple):
    write: Callable[[Sequence[Record], Record], bytes]
    read: Callable[[bytes], list[Record]]


FORMATS = {"jsonl": PartFormat(_json_lines, _from_json_lines), "parquet": PartFormat(_parquet, _from_parquet)}
