"""The files behind a set of documents. They are kept, so that files can be added and other columns chosen."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from gistline import reading
from gistline.document import Document, Reading, Skipped
from gistline.reading.file import Column
from gistline.reading.loading import columns_offered
from gistline.reading.paths import Found, found_among
from gistline.reading.sources import skipped_of

Upload = tuple[str, bytes]
"""A file's path within what was dropped, and its content."""
Choice = str | list[str]
"""A column's name, or for the text those of several."""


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
    latest: Collection[str] = ()
    """The paths of those that were added last."""
    chosen: Mapping[str, Mapping[str, Choice | None]] = field(default_factory=dict)
    """For a table's origin, the column that the user chose for each role."""
    is_sample: bool = False
    """The user's own files take a sample's place, and do not join it."""

    def adding(self, uploads: Sequence[Upload]) -> "Inputs":
        """A file that is already there, under the same name and with the same content, is not read twice."""
        latest = {path for path, _ in set(uploads).difference(self.uploads)} or self.latest
        return replace(self, uploads=sorted({*self.uploads, *uploads}), latest=latest)

    def choosing(self, origin: str, role: str, column: Choice) -> "Inputs":
        # With no end of the scale named as the best, the texts tell.
        value = column or None if role == "best_rating" else column
        return replace(self, chosen={**self.chosen, origin: {**self.chosen.get(origin, {}), role: value}})

    def settled(self, origin: str, is_upload: bool) -> list[str]:
        """The roles for which the user or the command line has named a table's column."""
        named = {} if is_upload else _by_role(self.column)
        return sorted({*self.chosen.get(origin, ()), *(role for role, name in named.items() if name)})

    def read(self, max_characters: int, progress: Callable[[int, int], None] | None = None) -> Reading:
        """The documents, as the command reads the same files. The limit is for uploads alone."""
        items: list[Document | Skipped] = [*self.given, *skipped_of(self.given)]
        try:
            documents = reading.read_found(self._files(), None, progress, None if self.paths else max_characters)
        except reading.NothingRead as error:
            documents = Reading((), error.skipped)
        if not items:
            return documents
        return reading.gathered([*items, *documents, *documents.skipped])

    def columns_offered(self, origins: Collection[str]) -> dict[str, tuple[str, ...]]:
        """Among some files that gave no document, the columns of each table that only lacks a text column."""
        offered = (
            {file.origin: columns_offered(file) for file in self._files() if file.origin in origins} if origins else {}
        )
        return {origin: names for origin, names in offered.items() if names}

    def _files(self) -> list[Found]:
        named = reading.files_to_read(self.paths) if self.paths else []
        uploaded = [self._as_chosen(file, None) for file in found_among(self.uploads)]
        return [self._as_chosen(file, self.column) for file in named] + uploaded

    def _as_chosen(self, file: Found, column: Column) -> Found:
        chosen = self.chosen.get(file.origin)
        return file._replace(column={**_by_role(column), **chosen} if chosen else column)


def _by_role(column: Column) -> Mapping[str, str | Sequence[str] | None]:
    return column if isinstance(column, Mapping) else {"text": column}
