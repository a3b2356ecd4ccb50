"""The served folders' documents, kept up to date, with their analysis kept between calls."""

import gc
import os
import threading
from collections.abc import Mapping, Sequence
from contextlib import closing
from itertools import accumulate, compress
from pathlib import Path
from typing import NamedTuple, Unpack

from gistline import reading
from gistline.collection import Collection
from gistline.document import Document, Reading, Skipped
from gistline.errors import InputError, ReadError
from gistline.mcp.columns import own_columns
from gistline.mcp.names import document_named, files_named
from gistline.options import Analysis
from gistline.reading.file import Column, Roles
from gistline.reading.folders import OUTSIDE, is_inside
from gistline.reading.loading import load
from gistline.reading.paths import Found, StrPath, found_under
from gistline.results import Paragraph

_KEPT_ANALYSES = 8  # An agent seldom moves among more sets of documents.
_KEPT_TEXT = 2
"""The kept analyses hold at most this many times the folders' own text, since memory grows with it."""


class Analyses:
    """The latest collections. Each is kept for as long as its own documents stay as they are."""

    def __init__(self, options: Analysis) -> None:
        self._options, self._room = options, 0
        self._kept: list[tuple[Reading, Collection]] = []
        self._lock = threading.Lock()

    def of(self, documents: Reading) -> Collection:
        with self._lock:
            latest = self._found(documents) or (documents, Collection(documents, **self._options))
            self._kept = [latest, *(each for each in self._kept if each is not latest)]
            sizes = list(accumulate(_size(each) for each, _ in self._kept))
            self._keep([at < _KEPT_ANALYSES and size <= self._room for at, size in enumerate(sizes)])
            return latest[1]

    def renew(self, documents: Reading) -> None:
        """Forget those that hold a document which is not among the present ones."""
        with self._lock:
            present, self._room = {document.id: document for document in documents}, _KEPT_TEXT * _size(documents)
            self._keep([all(present.get(one.id) == one for one in each) for each, _ in self._kept])

    def _found(self, documents: Reading) -> tuple[Reading, Collection] | None:
        return next((each for each in self._kept if (each[0], each[0].skipped) == (documents, documents.skipped)), None)

    def _keep(self, wanted: Sequence[bool]) -> None:
        self._kept = list(compress(self._kept, wanted))
        if not all(wanted):
            # A collection refers to itself, and the collector, which counts objects, would leave its arrays for long.
            gc.collect()


def _size(documents: Sequence[Document]) -> int:
    return sum(len(document.text) for document in documents)


class Snapshot:
    """The documents at one moment. Each analysis is made when it is first needed."""

    def __init__(
        self, files: Sequence[Found], documents: Reading, folders: Mapping[str, str], analyses: Analyses
    ) -> None:
        self.files, self.documents, self._folders, self.analysis = files, documents, folders, analyses.of

    def collection(self, names: Sequence[str] = ()) -> Collection:
        """The analysis of what `chosen` gives."""
        return self.analysis(self.readable(names))

    def readable(self, names: Sequence[str]) -> Reading:
        """What `chosen` gives, which must be something."""
        chosen = self.chosen(names)
        if not chosen:
            why = "".join(f" {origin}: {reason}." for origin, reason in chosen.skipped[:3])
            raise InputError(f"There is no document to read.{why}")
        return chosen

    def paragraphs(self, document: Document) -> list[Paragraph]:
        """A document's paragraphs. The other documents need no analysis for that, and none is given up for it."""
        if not any(map(str.isalnum, document.text)):
            return []
        return Collection([document]).paragraphs(document.id)

    def chosen(self, names: Sequence[str]) -> Reading:
        """The documents, files and folders with these names, or everything."""
        if not names:
            return self.documents
        origins: set[str | None] = set()
        ids = set()
        for name in names:
            if paths := files_named(name, self.files, self._folders):
                origins |= paths
            else:
                ids.add(document_named(name, self.documents, ()).id)
        return Reading(
            (document for document in self.documents if document.origin in origins or document.id in ids),
            (skip for skip in self.documents.skipped if skip.origin in origins),
        )

    def document(self, name: str) -> Document:
        return document_named(name, self.documents, files_named(name, self.files, self._folders))


class _Version(NamedTuple):
    """All that a file's documents depend on."""

    found: Found
    alone: bool
    status: tuple[int, ...]

    @classmethod
    def of(cls, found: Found, alone: bool) -> "_Version":
        try:
            status = None if found.refusal else os.stat(found.path)  # noqa: PTH116
        except OSError:
            status = None
        # The last of these moves even when a program puts the time of last change back.
        return cls(
            found, alone, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns) if status else ()
        )


class Library:
    """Some folders, outside which nothing is read. It may be used from several threads."""

    def __init__(self, folders: Sequence[StrPath], column: Column = None, **options: Unpack[Analysis]) -> None:
        Roles.of(column)
        for folder in folders:
            if not Path(folder).expanduser().is_dir():
                raise ReadError(f"There is no folder {os.fspath(folder)!r}; give the full path of a folder.")
        # A client's configuration passes through no shell, which would have expanded the tilde.
        self.folders = [str(Path(folder).expanduser().resolve()) for folder in folders]
        given = [os.path.abspath(Path(folder).expanduser()) for folder in folders]  # noqa: PTH100
        self._spellings = dict(zip([*given, *self.folders], self.folders * 2, strict=True))
        self._column, self._analyses = column, Analyses(options)
        self._loaded: dict[_Version, list[Document | Skipped]] = {}
        self._snapshot = Snapshot([], Reading(), self._spellings, self._analyses)
        self._lock = threading.Lock()  # PDFium, too, must not run on two threads at once.

    def current(self) -> Snapshot:
        """The documents as they are now. Only files that are new or changed are read."""
        with self._lock:
            files = found_under(self.folders, within=self.folders)
            versions = [_Version.of(found, len(files) == 1) for found in files]
            if versions != list(self._loaded):
                loaded = self._loaded | self._load([one for one in versions if one not in self._loaded])
                self._loaded = {version: loaded[version] for version in versions}
                documents = reading.gathered([item for items in self._loaded.values() for item in items])
                self._snapshot = Snapshot(files, documents, self._spellings, self._analyses)
                self._analyses.renew(documents)
            return self._snapshot

    def _load(self, versions: Sequence[_Version]) -> dict[_Version, list[Document | Skipped]]:
        files, alone = [version.found for version in versions], any(version.alone for version in versions)
        with closing(reading.load_each(files, self._column, alone=alone)) as loaded:
            read = list(loaded)
        for at, (found, items) in enumerate(zip(files, read, strict=True)):
            if self._column and not any(isinstance(item, Document) for item in items):
                read[at] = load(found, own_columns(found, self._column), alone)
            # A file may have become a link since the folders were listed.
            if not is_inside(found.path, self.folders):
                read[at] = [Skipped(found.origin, OUTSIDE)]
        return dict(zip(versions, read, strict=True))
