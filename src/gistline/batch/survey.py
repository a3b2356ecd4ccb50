"""A first pass over all the rows, in constant memory, for what no worker can tell from its own share.

That is which rows repeat an id, which lines are a form's own text, and which rows an old file's moves mean.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

import numpy as np

from gistline.batch import inputs
from gistline.batch.folder import BatchError
from gistline.batch.job import Job
from gistline.collection import GUESSED_FROM
from gistline.document import Document
from gistline.feedback import discovery, repeats
from gistline.feedback.codebook import loaded, untied
from gistline.feedback.moves import own_id
from gistline.feedback.table import Table, answer_of
from gistline.feedback.typed import typed_themes
from gistline.grouping.issues_file import Topic, is_codebook, topics_of
from gistline.index.core import Index
from gistline.reading.tables.row import Row
from gistline.support import files, progress
from gistline.text.corpus import Corpus

_HELD_CHARACTERS = 4_000_000  # of new rows, before they are cut down to a table's sample
_LATER_ROWS = """
    CREATE TABLE later AS SELECT shard, place, number, is_copy FROM (
        SELECT *,
            row_number() OVER (PARTITION BY id ORDER BY date DESC, mark DESC, rowid) AS nth,
            row_number() OVER (PARTITION BY id, mark ORDER BY date DESC, rowid) > 1 AS is_copy
        FROM rows WHERE id IN (SELECT id FROM rows GROUP BY id HAVING count(*) > 1)
    ) WHERE nth > 1
"""
"""The rows whose id another has that stands before them, in the order of `repeats.Ids.repeated`."""


class Survey:
    """It keeps only a sample of the rows, and those that are moved."""

    def __init__(self, job: Job, shards: Sequence[inputs.Shard], bar: progress.Progress) -> None:
        """Unless the rows are to be grouped, this leaves the workers a list of each shard's repeats."""
        self._job, self._names = job, job.options.get("themes") or ()
        self._topics = topics_of(job.options["issues"]) if "issues" in job.options else []
        self._untied, self._moved = untied(self._topics), dict[str, Document]()
        self._sample, self._held, self._rows = list[Document](), 0, 0
        self._needs_sample = bool(job.group_by or not self._topics)
        bar.stage("Reading the rows")
        rows = self._read(shards, bar)
        if job.group_by:
            for _ in rows:
                pass
        else:
            _list_repeats(rows, job)
        self._thin()

    def codebook(self) -> list[Topic]:
        """The one that `brief` would use on all the rows."""
        if self._topics:
            return discovery.identified(loaded(self._topics, self._names, list(self._moved.values()), self._rows))
        themes = typed_themes(self._names)
        return discovery.identified(discovery.with_fixed(themes, Table(self._sample)) if self._sample else themes)

    def is_feedback(self) -> bool:
        """Issues that have only terms may be stories."""
        if self._names or is_codebook(self._topics) or self._job.options.get("kind"):
            return True
        return bool(self._sample) and Index(Corpus(self._sample[:GUESSED_FROM], self._job.text_options)).is_feedback

    def _read(self, shards: Sequence[inputs.Shard], bar: progress.Progress) -> Iterator[tuple[int, int, Document]]:
        several = sum(map(len, shards)) > 1
        for number, shard in enumerate(shards):
            names = {file.origin: file.found.name for file in shard}
            for origin, row, place in inputs.entries(shard, self._job.column):
                if isinstance(row, Document):
                    self._note(row, f"{names[origin]}:{row.id}" if several and row.row is not None else row.id)
                    bar.update(self._rows)
                    yield number, place, row

    def _note(self, row: Document, id: str) -> None:
        """`id` is the one that `read` gives the row."""
        self._rows += 1
        if id in self._untied:
            self._moved.setdefault(id, replace(row, id=id))
        if self._needs_sample and (answer := answer_of(row)):
            self._sample.append(row)
            self._held += len(answer)
            if self._held > _HELD_CHARACTERS:
                self._thin()

    def _thin(self) -> None:
        """A table's sample is its first texts in a fixed order, so a text that is not among them now never will be."""
        if self._sample:
            table = Table(self._sample)
            by_text = dict(zip(table.of.tolist(), self._sample, strict=True))
            self._sample, self._held = [by_text[text] for text in table.sampled.nonzero()[0].tolist()], 0


def _list_repeats(rows: Iterator[tuple[int, int, Document]], job: Job) -> None:
    """Each row comes with its shard and its place there. The ids are sorted on disk, in a nameless database."""
    marks = (
        (shard, place, id.encode(errors="surrogatepass"), _number(id), _date(row), repeats.mark_of(id, row))
        for shard, place, row in rows
        if isinstance(row.columns, Row) and (id := own_id(row))
    )
    try:
        with closing(sqlite3.connect("")) as base:
            base.execute("CREATE TABLE rows (shard, place, id, number, date, mark)")
            count = base.executemany("INSERT INTO rows VALUES (?, ?, ?, ?, ?, ?)", marks).rowcount
            base.execute(_LATER_ROWS)
            copies, edits, numbered = base.execute(
                "SELECT total(is_copy), total(NOT is_copy), total(NOT is_copy AND number <= ?) FROM later", [count]
            ).fetchone()
            repeated = base.execute(
                "SELECT shard, place FROM later WHERE iif(is_copy, ?, ?) ORDER BY shard, place",
                repeats.are_repeats(int(copies), int(edits), count, are_numbers=numbered == edits),
            )
            for shard, places in groupby(repeated, itemgetter(0)):
                with files.writing(job.folder.path), job.folder.repeats(shard).open("wb") as file:
                    file.writelines(np.int64(place).tobytes() for _, place in places)
    except sqlite3.OperationalError as error:
        raise BatchError(f"The rows' ids cannot be sorted ({error}); set TMPDIR to a folder with room.") from None


def _number(id: str) -> float | None:
    return float(id[:20]) if id.isdecimal() else None


def _date(row: Document) -> bytes:
    return (row.date or "").encode(errors="surrogatepass")
