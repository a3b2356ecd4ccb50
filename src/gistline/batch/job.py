"""What every task of a batch is told."""

from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from gistline.batch.folder import Folder
from gistline.batch.formats import BRIEFING, CODED, SUMMARY
from gistline.errors import GistlineError
from gistline.options import Filters, TextOptions
from gistline.reading.file import Column
from gistline.rendering.records import Record


class Job(NamedTuple):
    folder: Folder
    column: Column
    group_by: str | None
    filters: Filters
    options: Mapping[str, Any]
    """The others, which each summary or briefing is made with."""

    @property
    def has_codebook(self) -> bool:
        """Issues may also be those of the concept-space method."""
        return bool(self.options.keys() & {"issues", "themes"}) and self.options.get("method", "auto") == "auto"

    @property
    def codes_rows(self) -> bool:
        return self.has_codebook and not self.group_by

    @property
    def text_options(self) -> TextOptions:
        return cast(TextOptions, {key: self.options[key] for key in self.options.keys() & TextOptions.__annotations__})

    @property
    def schema(self) -> Record:
        return BRIEFING if self.group_by else CODED if self.codes_rows else SUMMARY


def reason(error: Exception) -> str:
    """Why one row or group failed. A fault of the machine is raised again, since another run may not meet it."""
    if isinstance(error, OSError | MemoryError | ImportError):
        raise error
    return str(error) if isinstance(error, GistlineError) else f"{type(error).__name__}: {error}"
