"""The task that writes the themes and findings of each row of a shard."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from gistline.batch import inputs
from gistline.batch.filtering import kept_blocks
from gistline.batch.folder import part_name
from gistline.batch.formats import CODED, failure
from gistline.batch.job import Job
from gistline.document import Document
from gistline.feedback import coding
from gistline.feedback.quoting import span_in
from gistline.feedback.table import Table, answer_of, text_of
from gistline.grouping.issues_file import Topic
from gistline.rendering.records import Record
from gistline.support.arrays import Ints


def code_lane(job: Job, shard: inputs.Shard, number: int, lane: int, lanes: int) -> None:
    """Write this lane's share of a shard's blocks, passing over those that are already written."""
    job.folder.check()
    listed = job.folder.repeats(number)
    repeats = np.memmap(listed, np.int64, "r") if listed.exists() else np.zeros(0, np.int64)
    count = 0
    for count, block in enumerate(kept_blocks(shard, job), 1):
        job.folder.check()
        name = part_name(number, count - 1)
        if (count - 1) % lanes == lane and not job.folder.tally(name):
            records = _records(block, repeats, job)
            job.folder.write_counts(name, Counter(key for record in records for key in _counted_under(record)))
            job.folder.write_part(name, records, CODED)
    job.folder.end_shard(number, count)


def _records(block: Sequence[inputs.Entry], repeats: Ints, job: Job) -> list[Record]:
    start, end = repeats.searchsorted([block[0].place, block[-1].place + 1])
    repeated = set(repeats[start:end].tolist())
    records, counted = list[Record](), list[tuple[Document, Record]]()
    for origin, row, place in block:
        if isinstance(row, str):
            records.append(failure(CODED, row, origin=origin))
            continue
        status = "repeated" if place in repeated else "counted" if answer_of(row) else "set_aside"
        known = {"id": row.id, "origin": origin, "row": row.row, "status": status}
        records.append({**known, "themes": [], "findings": [], "error": None})
        if status == "counted":
            counted.append((row, records[-1]))
    if counted:
        _add_codes(counted, job)
    return records


def _add_codes(rows: Sequence[tuple[Document, Record]], job: Job) -> None:
    codebook: Sequence[Topic] = job.options["issues"]
    table = Table([row for row, _ in rows], job.text_options)
    members = coding.apply(codebook, table, table.of >= 0).members

    def add(code: Topic, field: str, **more: object) -> None:
        own = members[code.id or ""]
        for number, cue in zip(own["row"].tolist(), own["cue"].tolist(), strict=True):
            row, record = rows[number]
            record[field].append({"id": code.id, "label": code.label, **_words(row, cue), **more})

    for theme in codebook:
        add(theme, "themes")
        for finding in theme.points:
            add(finding, "findings", kind=finding.kind, theme=theme.id)


def _words(row: Document, cue: Sequence[int]) -> Record:
    start, end = span_in(row, cue)
    place = {"start": start, "end": end} if 0 <= start < end else {"start": None, "end": None}
    return {"text": text_of(row)[cue[0] : cue[1]] or None, **place}


def _counted_under(record: Record) -> Iterator[str]:
    """A row's status, and the id of each of its codes."""
    yield record["status"] or "errors"
    yield from (code["id"] for code in (*record["themes"], *record["findings"]))
    if record["status"] == "counted" and not record["themes"]:
        yield "without_theme"
