"""Parquet."""

import re
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import numpy as np

from gistline.document import Document, Skipped
from gistline.reading.file import File, Unreadable, check_expansion, check_size, locked
from gistline.reading.tables.cells import cell_text
from gistline.reading.tables.rows import SAMPLE, from_columns
from gistline.support.extras import missing_extra

try:
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.parquet as pq
except ModuleNotFoundError:
    pa = None

_ROW_BYTES = 100  # what a row counts for in the limits, since Parquet stores equal rows in no space
_VALUE_BYTES = 4  # likewise for a value, beside its text
_MANY_ROWS = 1 << 16  # measured at once where repeats stay packed
_FEW_ROWS = 16  # measured at once where repeats have to be written out
_UNITS = {"Y": "Y", "A": "Y", "M": "M", "D": "D", "h": "h", "H": "h", "min": "m", "T": "m", "s": "s", "S": "s"}
"""NumPy's names for pandas's."""
_FREQUENCY = re.compile(rf'"freq": "\d*(Q|W|{"|".join(_UNITS)})(?:-(\w+))?"')
_WEEKDAYS = ("SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT")
_EMPTY_TIME = re.compile(r"( 00:00:00)?(\.0+)?$|\.0+(?=[Z+-])")


def read(file: File) -> Iterator[Document | Skipped]:
    if pa is None:
        raise Unreadable(f"Parquet {missing_extra('parquet')}")
    if file.head(4) == b"PARE":
        raise locked()
    table = _opened(file)
    _check_size(file, table)

    def batches() -> Iterator[list[list[str]]]:
        for batch in table.iter_batches(SAMPLE, use_threads=False):
            flat = _flat(pa.Table.from_batches([batch]))
            yield list(map(_cells, flat.columns, flat.schema))

    names = _flat(pa.Table.from_batches([], table.schema_arrow)).column_names  # `empty_table` would import pandas.
    yield from from_columns(names, batches, file.wanted, file.path)


def _opened(file: File, **options: Any) -> Any:
    # Spark's times overflow as nanoseconds after the year 2262.
    return pq.ParquetFile(
        file.stream, buffer_size=1 << 20, pre_buffer=False, coerce_int96_timestamp_unit="us", **options
    )


def _check_size(file: File, table: Any) -> None:
    """Refuse a file whose values are past the limits once every repeat is written out, without writing them out."""

    def check(size: int) -> None:
        check_expansion(size, packed)
        if file.whole:
            check_size(size)

    packed = file.size()
    groups = list(map(table.metadata.row_group, range(table.num_row_groups)))
    chunks = [group.column(at) for group in groups for at in range(group.num_columns)]
    widths = {column.path: column.length or 0 for column in table.schema}
    size = sum(_ROW_BYTES * group.num_rows for group in groups) + sum(
        (_VALUE_BYTES + widths.get(chunk.path_in_schema, 0)) * chunk.num_values for chunk in chunks
    )
    check(size + sum(chunk.total_uncompressed_size for chunk in chunks))
    texts = [chunk for chunk in chunks if chunk.physical_type == "BYTE_ARRAY"]
    # A dictionary is measured as it is. Other ways of storing a repeat have to be undone, a few rows at a time.
    undone = {c.path_in_schema for c in texts if "DELTA" in "".join(c.encodings)}
    listed = {chunk.path_in_schema for chunk in texts} - undone
    for paths, reader, rows in (
        (listed, _opened(file, read_dictionary=listed), _MANY_ROWS),
        (undone, table, _FEW_ROWS),
    ):
        for group in range(len(groups)) if paths else ():
            for batch in reader.iter_batches(rows, [group], sorted(paths), use_threads=False):
                size += sum(map(_text_bytes, batch.columns))
                check(size)


def _text_bytes(array: Any) -> int:
    kind = array.type
    if pa.types.is_dictionary(kind):
        lengths = pc.binary_length(array.dictionary).take(array.indices)
        return pc.sum(lengths).as_py() or 0
    if pa.types.is_struct(kind):
        return sum(map(_text_bytes, array.flatten()))
    return _text_bytes(array.values) if pa.types.is_nested(kind) else array.nbytes


def _flat(table: Any) -> Any:
    """A table whose nested fields are columns with dotted names."""
    while any(map(pa.types.is_struct, table.schema.types)):
        table = table.flatten()
    return table


def _cells(column: Any, field: Any) -> list[str]:
    if frequency := _frequency(field):
        return [_period(number, *frequency) for number in column.cast(pa.int64()).to_pylist()]
    if pa.types.is_duration(column.type):
        return list(map(_duration, column.cast(pa.duration("us"), safe=False).cast(pa.int64()).to_pylist()))
    values = column.cast(_with_times_as_text(column.type)).to_pylist()
    if pa.types.is_timestamp(column.type) or pa.types.is_time(column.type):
        return [_EMPTY_TIME.sub("", value) if value else "" for value in values]
    return [value if type(value) is str else cell_text(value) for value in values]


def _frequency(field: Any) -> tuple[str, str] | None:
    """The unit of a column of pandas periods, and any day on which its weeks end. Only pandas registers the type."""
    stored = (field.metadata or {}).get(b"ARROW:extension:metadata", b"")
    if getattr(field.type, "extension_name", "") == "pandas.period":
        stored = field.type.__arrow_ext_serialize__()
    found = _FREQUENCY.search(stored.decode("latin-1"))
    return (found[1], found[2] or "SUN") if found else None


def _period(number: int | None, unit: str, week_end: str) -> str:
    """A period, from how many lie between it and 1970. A week is its first day."""
    if number is None:
        return ""
    if unit == "Q":
        return f"{1970 + number // 4}Q{number % 4 + 1}"
    if unit == "W":
        number, unit = 7 * number - 10 + _WEEKDAYS.index(week_end), "D"
    moment = np.array(number, f"datetime64[{_UNITS[unit]}]")
    return str(moment.astype("datetime64[m]") if _UNITS[unit] == "h" else moment).replace("T", " ")


def _duration(microseconds: int | None) -> str:
    return "" if microseconds is None else str(timedelta(microseconds=microseconds))


def _with_times_as_text(kind: Any) -> Any:
    """A type with text in place of times, since `datetime` holds neither nanoseconds nor every year."""
    if pa.types.is_temporal(kind) or pa.types.is_float32(kind):  # As a double, 4.1 would be 4.099999904.
        return pa.string()
    if pa.types.is_dictionary(kind):
        return _with_times_as_text(kind.value_type)
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(_with_times_as_text(field.type)) for field in kind])
    if pa.types.is_map(kind):
        return pa.map_(_with_times_as_text(kind.key_type), _with_times_as_text(kind.item_type))
    if pa.types.is_nested(kind) and (inner := _with_times_as_text(kind.value_type)) != kind.value_type:
        return pa.large_list(inner)
    return kind
