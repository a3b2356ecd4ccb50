"""`where`, `since` and `until` over a stream of rows, a block at a time."""

from collections.abc import Iterator, Sequence
from itertools import compress, groupby

from gistline.batch import inputs
from gistline.batch.inputs import Entry
from gistline.batch.job import Job
from gistline.document import Document
from gistline.errors import OptionError
from gistline.index.columns import Columns
from gistline.options import Filters
from gistline.reading.tables.row import Row


def kept_blocks(shard: inputs.Shard, job: Job) -> Iterator[list[Entry]]:
    """A shard's faults, and its documents that pass the filters."""
    blocks = inputs.blocks(inputs.entries(shard, job.column))
    if not job.filters:
        return blocks
    return inputs.blocks(entry for block in blocks for entry in _filtered(block, job.filters))


def _filtered(block: Sequence[Entry], filters: Filters) -> Iterator[Entry]:
    for (_, is_fault), entries in groupby(block, lambda entry: (entry.origin, isinstance(entry.item, str))):
        run = list(entries)
        documents = [item for _, item, _ in run if isinstance(item, Document)]
        try:
            yield from run if is_fault else compress(run, _passing(Columns(documents), filters))
        except OptionError as error:
            yield from (entry._replace(item=str(error)) for entry in run)


def _passing(columns: Columns, filters: Filters) -> list[bool]:
    """Which documents pass. It is an error that their file lacks a column, but not that these few lack a value."""
    where, since, until = filters.get("where") or {}, filters.get("since"), filters.get("until")
    if (since or until) and "date" in columns.used and not any(document.date for document in columns.documents):
        return []
    kept = columns.matching(None, since, until)
    for name, wanted in where.items():
        if name.strip().casefold() == "rating" and columns.ratings is None and _has_rating_column(columns):
            return []
        columns.groups(name)
        try:
            kept &= columns.matching({name: wanted})
        except OptionError:
            return []
    return list(kept.tolist())


def _has_rating_column(columns: Columns) -> bool:
    cells = columns.documents[0].columns
    return isinstance(cells, Row) and bool(cells.header.roles.rating)
