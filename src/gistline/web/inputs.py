"""The files behind a set of documents. They are kept, so that files can be added and other columns chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from gistline import reading
from gistline.document import Document, Reading, Skipped
from gistline.reading.file import Column, Wanted
from gistline.reading.paths import Found, found_among
from gistline.sources import skipped_of

Upload = tuple[str, bytes]
"""A file's path within what was dropped, and its content."""


@dataclass(frozen=True)
class Inputs:
    """What to read, and how."""

    given: Sequence[Document] = ()
    """Documents that cannot be read again, such as those of standard input."""
    paths: Sequence[str] = ()
    """Only ever those that the app was started with."""
    column: Column = None
    """What the command line said of the columns in `paths`."""
    uploads: Sequence[Upload] = ()
    chosen: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For a table's origin, the column that the user chose for each role."""

    def adding(self, uploads: Sequence[Upload]) -> "Inputs":
        """A file that is already there, under the same name and with the same content, is not read twice."""
        return replace(self, uploads=sorted({*self.uploads, *uploads}))

    def choosing(self, origin: str, role: str, column: str) -> "Inputs":
        return replace(self, chosen={**self.chosen, origin: {**self.chosen.get(origin, {}), role: column}})

    def read(self, max_characters: int) -> Reading:
        """The documents, as the command reads the same files. The limit is for uploads alone."""
        named = reading.files_to_read(self.paths) if self.paths else []
        files = [self._as_chosen(file, self.column) for file in named]
        files += [self._as_chosen(file, None) for file in found_among(self.uploads)]
        items: list[Document | Skipped] = [*self.given, *skipped_of(self.given)]
        try:
            documents = reading.read_found(files, max_characters=None if named else max_characters)
        except reading.NothingRead as error:
            documents = Reading((), error.skipped)
        if not items:
            return documents
        return reading.gathered([*items, *documents, *documents.skipped])

    def _as_chosen(self, file: Found, column: Column) -> Found:
        chosen = self.chosen.get(file.origin)
        return file._replace(column={**Wanted.of(column)._asdict(), **chosen} if chosen else column)
