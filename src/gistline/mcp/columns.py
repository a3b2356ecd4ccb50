"""One server has many tables, so a named column is used only in those that have it."""

from collections.abc import Mapping, Sequence

from gistline.document import Document
from gistline.reading.file import Column, Roles, Unreadable
from gistline.reading.loading import contents, opened
from gistline.reading.paths import Found


def own_columns(found: Found, column: Column) -> Column:
    """Those of the named columns with which a file can be read. It is left to find the others by itself."""
    texts = [name for name in Roles.of(column).texts if _reads(found, name)]
    own: dict[str, str | Sequence[str] | None] = {"text": texts} if texts else {}
    for role, name in column.items() if isinstance(column, Mapping) else ():
        if role != "text" and _reads(found, own | {role: name}):
            own[role] = name
    return own or None


def _reads(found: Found, column: Column) -> bool:
    try:
        with opened(found, column) as file:
            return any(isinstance(item, Document) for item in contents(file, found, alone=True, whole=True))
    except Unreadable:
        return False
