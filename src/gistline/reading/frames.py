"""Data frames as documents. Neither pandas nor Polars is required, or imported here."""

from collections.abc import Iterator
from typing import Any

from gistline.document import Document, Reading, distinct_ids
from gistline.errors import InputError, OptionError
from gistline.reading.file import Column, Roles, Unreadable

_FRAME_LIBRARIES = frozenset({"pandas", "polars", "pyarrow", "modin", "cudf"})
_BATCH = 10_000  # rows that are turned into text at once, which bounds the memory


def documents_in(source: object, column: Column = None) -> Reading | None:
    """A frame's or a series's rows, by the same rules as a file's. None if the source is neither."""
    if _FRAME_LIBRARIES.isdisjoint(kind.__module__.partition(".")[0] for kind in type(source).__mro__):
        return None
    import narwhals.stable.v2 as nw

    native: Any = source
    wanted = Roles.of(column)
    if hasattr(native, "index") and getattr(native, "ndim", 0) == 2:
        native = native.set_axis(_names(list(native.columns)), axis=1)
    frame = nw.from_native(native, allow_series=True, pass_through=True)
    if isinstance(frame, nw.LazyFrame):
        frame = frame.collect()
    elif isinstance(frame, nw.Series):
        (name,) = _names([frame.name or "text"])
        frame, wanted = frame.alias(name).to_frame(), wanted._replace(text=wanted.text or name)
    elif not isinstance(frame, nw.DataFrame):
        return None
    try:
        return Reading(distinct_ids(_rows(frame, nw.maybe_get_index(frame), wanted)))
    except Unreadable as error:
        advice = str(error).replace("--column", "gistline.read(frame, column=...)").replace("export", "frame")
        raise (OptionError if column else InputError)(f"Cannot use the data frame: {advice}.") from None


def _names(labels: list[Any]) -> list[str]:
    """Column labels, which in pandas may be numbers, tuples or repeats, as names."""
    from gistline.reading.tables.header import distinct

    return distinct([".".join(filter(None, map(str, n))) if isinstance(n, tuple) else str(n) for n in labels])


def _rows(frame: Any, index: Any, wanted: Roles) -> Iterator[Document]:
    """Rows count from 1, as records do. Their ids are the index, or without one an id column or the position."""
    from gistline.reading.tables.cells import cell_text
    from gistline.reading.tables.rows import from_columns

    columns = dict(pair for name in frame.columns for pair in _flat(name, frame.get_column(name)))
    # An index with a name, such as a date, is a column too.
    levels = [] if index is None else [name for name in index.names if name is not None and name not in frame.columns]

    def batches() -> Iterator[list[list[str]]]:
        for start in range(0, len(frame), _BATCH):
            cells = [_cells(series[start : start + _BATCH]) for series in columns.values()]
            for level in levels:
                values = index[start : start + _BATCH].get_level_values(level)
                cells.append(
                    ["" if gap else cell_text(value) for value, gap in zip(values, values.isna(), strict=True)]
                )
            yield cells

    names = [*columns, *map(str, levels)]
    labels = None if index is None or wanted.id else index.tolist()
    wanted = wanted if labels is None else wanted._replace(id="")
    for document in from_columns(names, batches, wanted, keep_empty=True):
        position = (document.row or 0) - 1
        id = document.id if document.columns.header.roles.id else str(position)  # type: ignore[attr-defined]
        if labels is not None:
            id = cell_text(labels[position]) or f"row {document.row}"
        # The document has only just been made, and a copy would double the cost of a row.
        object.__setattr__(document, "id", id)
        yield document


def _flat(name: str, series: Any) -> Iterator[tuple[str, Any]]:
    """A column by name, or each of its nested fields by a dotted name."""
    if fields := getattr(series.dtype, "fields", ()):
        for field in fields:
            yield from _flat(f"{name}.{field.name}", series.struct.field(field.name))
    else:
        yield name, series


def _cells(series: Any) -> list[str]:
    from gistline.reading.tables.cells import cell_text

    values, missing = series.to_list(), series.is_null().to_list()
    if str(series.dtype) == "Float32":  # As a double, 4.1 would be 4.099999904.
        values = [value if gap else float(f"{value:.7g}") for value, gap in zip(values, missing, strict=True)]
    return ["" if gap else cell_text(value) for value, gap in zip(values, missing, strict=True)]
