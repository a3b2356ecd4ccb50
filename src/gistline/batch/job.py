"""What every task of a batch is told."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gistline.batch.folder import Folder
from gistline.errors import GistlineError
from gistline.options import Filters
from gistline.reading.file import Column


class Job(NamedTuple):
    folder: Folder
    column: Column
    group_by: str | None
    filters: Filters
    options: Mapping[str, Any]
    """The others, which each summary or briefing is made with."""


def reason(error: Exception) -> str:
    """Why one row or group failed. A fault of the machine is raised again, since another run may not meet it."""
    if isinstance(error, OSError | MemoryError | ImportError):
        raise error
    return str(error) if isinstance(error, GistlineError) else f"{type(error).__name__}: {error}"
