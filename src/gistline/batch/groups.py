"""The two tasks that write one briefing for each group.

A group's rows may lie anywhere, so each shard is first hash-partitioned by group into buckets on disk. Each bucket
then fits in memory, and holds its groups whole.
"""

import json
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from gistline.batch import inputs
from gistline.batch.filtering import kept_blocks
from gistline.batch.folder import part_name
from gistline.batch.formats import BRIEFING, are_quoted_from, failure
from gistline.batch.job import Job, reason
from gistline.calls import brief
from gistline.document import Document
from gistline.reading.file import Roles
from gistline.reading.tables.columns import position
from gistline.reading.tables.row import Header, Row
from gistline.rendering.records import Record, own_fields
from gistline.support import files

_HELD_BLOCKS = 8  # blocks that are held in memory between writes to the buckets
_SHORT_CELL = 24  # characters; a longer cell is no date or rating, so it is copied only if needed
_SMALL_BUCKET = 1 << 17  # bytes; less is not worth a task
_MOST_SMALL_BUCKETS = 64  # enough to share out a small input
_LARGE_BUCKET = 1 << 24  # bytes, which a worker holds with ease


class _Row(NamedTuple):
    """A row on its way to its group. Without a group, its text says why."""

    group: str | None
    text: str
    id: str = ""
    title: str | None = None
    origin: str = ""
    row: int | None = None
    date: str | None = None
    columns: dict[str, str] | None = None
    """Its cells, of which the long ones are blank unless the briefing needs them."""
    roles: Sequence[Any] | None = None
    """What its table's columns are for."""
    parts: Sequence[Any] = ()


def bucket_count(total_bytes: int) -> int:
    return max(1, min(total_bytes // _SMALL_BUCKET, _MOST_SMALL_BUCKETS), total_bytes // _LARGE_BUCKET)


def is_partitioned(job: Job, number: int) -> bool:
    return (job.folder.groups / f"{number}.dealt").exists()


def partition_shard(job: Job, shard: inputs.Shard, number: int, buckets: int) -> None:
    """Leave one file of this shard's rows in each bucket that they fall in."""
    job.folder.check()
    with files.writing(job.folder.path):
        drafts = Path(tempfile.mkdtemp(dir=job.folder.scratch))
        held: defaultdict[int, list[_Row]] = defaultdict(list)
        for count, block in enumerate(kept_blocks(shard, job), 1):
            job.folder.check()
            for entry in block:
                row = _row(entry, job.group_by or "", job.options.get("by"))
                key = row.text if row.group is None else row.group
                held[crc32(key.encode(errors="replace")) % buckets].append(row)
            if count % _HELD_BLOCKS == 0:
                _append(held, drafts)
        _append(held, drafts)
        for draft in list(drafts.iterdir()):
            (job.folder.groups / draft.name).mkdir(parents=True, exist_ok=True)
            draft.replace(job.folder.groups / draft.name / part_name(number))
        job.folder.groups.mkdir(exist_ok=True)
    job.folder.keep(job.folder.groups / f"{number}.dealt", "")


def _append(held: dict[int, list[_Row]], drafts: Path) -> None:
    while held:
        bucket, rows = held.popitem()
        with (drafts / str(bucket)).open("a", encoding="ascii") as file:
            file.write(f"{json.dumps(rows)}\n")


def _row(entry: inputs.Entry, group_by: str, by: str | None = None) -> _Row:
    origin, item, _ = entry
    if isinstance(item, str):
        return _Row(None, f"{origin}: {item}")
    if (grouping := _column_named(group_by, tuple(item.columns))) is None:
        where = origin if item.row is None else f"Row {item.row} of {origin}"
        remedy = f"its columns are {', '.join(item.columns)}" if item.columns else "only a table can be grouped"
        return _Row(None, f"{where} has no column {group_by!r} to group by; {remedy}.")
    roles = item.columns.header.roles if isinstance(item.columns, Row) else None
    needed = [roles.id, roles.date, roles.rating] if roles else []
    if by and (compared := _column_named(by, tuple(item.columns))):
        needed.append(compared)
    cells = {name: cell if len(cell) <= _SHORT_CELL or name in needed else "" for name, cell in item.columns.items()}
    group = item.columns[grouping].strip()
    return _Row(group, item.text, item.id, item.title, origin, item.row, item.date, cells, roles, item.parts)


@lru_cache(maxsize=64)
def _column_named(name: str, names: tuple[str, ...]) -> str | None:
    return None if (at := position(names, name)) is None else names[at]


def brief_bucket(job: Job, bucket: int, several_files: bool) -> None:
    """Write the briefings of one bucket's groups."""
    job.folder.check()
    groups: defaultdict[str, list[_Row]] = defaultdict(list)
    records = []
    for path in sorted((job.folder.groups / str(bucket)).glob("*")):
        with path.open(encoding="ascii") as file:
            for row in (_Row(*fields) for line in file for fields in json.loads(line)):
                if row.group is None:
                    records.append(failure(BRIEFING, row.text))
                else:
                    groups[row.group].append(row)
    earlier = {record["group"]: record for record in job.folder.unchecked_part(part_name(bucket), BRIEFING)}
    for group in sorted(groups):
        job.folder.check()
        documents = _documents(groups.pop(group), several_files)
        is_done = group in earlier and _is_briefing_of(documents, earlier[group])
        records.append(earlier[group] if is_done else _briefing(group, documents, job))
    job.folder.write_part(part_name(bucket), records, BRIEFING)


def _is_briefing_of(documents: Sequence[Document], record: Record) -> bool:
    texts = {document.id: document.text for document in documents}
    members = {id for issue in record["issues"] for id in issue["documents"]}
    members.update(record["reprints"], record["set_aside"], record["unassigned"])
    members.update(record["general"] or (), record["repeated"] or ())
    quotes = [sentence for issue in record["issues"] for sentence in issue["sentences"]]
    return bool(quotes) and members == texts.keys() and are_quoted_from(quotes, texts)


def _documents(rows: Sequence[_Row], several_files: bool) -> list[Document]:
    documents: dict[str, Document] = {}
    header = cache(Header)
    for row in rows:
        id = f"{row.origin}:{row.id}" if several_files else row.id
        while id in documents:
            id = f"{id} (row {row.row})"
        cells: Mapping[str, str] = row.columns or {}
        if row.roles:
            roles = Roles._make(tuple(each) if isinstance(each, list) else each for each in row.roles)
            cells = Row(header(tuple(cells), roles), list(cells.values()))
        parts = tuple((name, start, end) for name, start, end in row.parts)
        documents[id] = Document(
            row.text, id, row.title, origin=row.origin, date=row.date, row=row.row, columns=cells, parts=parts
        )
    return list(documents.values())


def _briefing(group: str, documents: Sequence[Document], job: Job) -> Record:
    known = {"group": group, "read": len(documents)}
    try:
        return {**known, **own_fields(brief(documents, **job.options)), "error": None}
    except Exception as error:
        return failure(BRIEFING, reason(error), **known)
