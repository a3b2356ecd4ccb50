"""The records that a batch writes, and the two formats of its part files."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from gistline.rendering.records import Record, dumps

# Every record holds every field of its kind, so that all parts share one schema.
_SENTENCE = {"text": "string", "document": "string", "start": "int64", "end": "int64", "score": "double"}
_SENTENCE |= {"paragraph": "int64", "page": "int64", "time": "double", "cut": "bool", "kind": "string"}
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


FORMATS: dict[str, Callable[[Sequence[Record], Record], bytes]] = {"jsonl": _json_lines, "parquet": _parquet}
