"""How a page names its sources. Every id, title, date, link and path reaches a page through `Names`."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from pathlib import PureWindowsPath

from gistline.document import Document, Skipped
from gistline.rendering import citations
from gistline.rendering.citations import Excerpt
from gistline.rendering.safety import line

_ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:[/\\]|file:")
_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_ANY_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
_HOST = re.compile(r"://([^/?#]*)")
_QUERY = re.compile(r"https?://[^?#]*(\?[^#]*)", re.IGNORECASE)
_LOGIN = re.compile(r"(?<=://)[^/?#\s]*@")


class Names:
    """Names and citations for the sources of one result. None holds an absolute path or a login.

    Without `with_ids`, a document is known only by its file or site and its position there, it has no link, and no
    cell of a table's row is given.
    """

    def __init__(self, sources: Sequence[Document], *, with_ids: bool) -> None:
        self._sources = sources
        self._with_ids = with_ids
        self._files = Counter(_portable(document.id) for document in sources if _is_path(document))

    def name(self, document: Document) -> str:
        if not self._with_ids:
            return self._positions.get(document.id, "document")
        if _is_path(document):
            return self._file(document)
        if document.id.isdecimal() and document.row is None:
            return f"document {document.id}"
        name, query = _LOGIN.sub("", citations.name(document)), _QUERY.match(document.origin or "")
        return name.replace(query[1].rstrip("/"), "") if query else name

    def short_name(self, document: Document) -> str:
        """As `name`, but a row with a long id, such as a UUID, goes by its number."""
        return self._positions.get(document.id, "") if citations.has_long_id(document) else self.name(document)

    def cite(self, excerpt: Excerpt, document: Document) -> tuple[str, str]:
        """The document and the place in it. A lone document needs no name."""
        place = citations.place(excerpt, document)
        return "" if len(self._sources) == 1 and place else self.short_name(document), place

    def title(self, document: Document) -> str:
        return citations.title(document) if self._with_ids or document.row is None else ""

    def date(self, document: Document) -> str:
        return line(document.date or "") if self._with_ids or document.row is None else ""

    def link(self, document: Document) -> str | None:
        """The document's link, if a browser would only fetch it."""
        link = document.link if self._with_ids else None
        return _LOGIN.sub("", line(link)) if link and _ADDRESS.match(link) else None

    def origin(self, origin: str) -> str:
        """A file or an address. The path of an address may hold a key, so it counts as an id."""
        if not self._with_ids and _ADDRESS.match(origin) and (host := _HOST.search(_LOGIN.sub("", origin))):
            return line(host[1])
        return _portable(origin)

    def skip_note(self, skip: Skipped) -> Skipped:
        """What was not read, and why."""
        name = self.origin(skip.origin)
        reason = skip.reason.replace(skip.origin, name) if skip.origin else skip.reason
        return Skipped(name, line(_ANY_ADDRESS.sub(lambda found: self.origin(found[0]), reason)))

    def _file(self, document: Document) -> str:
        """An absolute path is cut to the file's name, and its folder's where two files share one."""
        return _portable(document.id, 1 if self._files[_portable(document.id)] == 1 else 2)

    @cached_property
    def _positions(self) -> dict[str, str]:
        """For each id, a name that is made without it."""
        files = self._origin_names()
        sizes = Counter(files.get(document.origin) for document in self._sources)
        seen = Counter[object]()
        names = {}
        for index, document in enumerate(self._sources):
            file = files.get(document.origin)
            if document.row is not None:
                # The sheets of one workbook have the same row numbers.
                seen[file, document.row] += 1
                sheet = f" ({seen[file, document.row]})" if seen[file, document.row] > 1 else ""
                table = f"{file}, " if file and len(sizes) > 1 else ""
                names[document.id] = f"{table}row {document.row}{sheet}"
            elif file:
                seen[file] += 1
                names[document.id] = f"{file}:{seen[file]}" if sizes[file] > 1 else file
            else:
                names[document.id] = f"document {index}"
        return names

    def _origin_names(self) -> dict[str | None, str]:
        """Each file by the part of its path that its documents' ids start with, and each address by its site."""
        names: dict[str | None, str] = {}
        for document in self._sources:
            if (origin := document.origin) and origin != "-" and origin not in names:
                file = document.id.partition(":")[0]
                if _is_path(document) and document.id == origin:
                    names[origin] = self._file(document)
                elif not _ADDRESS.match(origin) and f"/{origin}".replace("\\", "/").endswith(f"/{file}"):
                    names[origin] = _portable(file)
                else:
                    names[origin] = self.origin(origin)
        return names


def _portable(origin: str, parts: int = 1) -> str:
    """A path without its start if it is absolute, or an address without the login and query that may hold a key."""
    if _ABSOLUTE.match(origin):
        # The Windows flavour splits at both kinds of slash.
        origin = "/".join(PureWindowsPath(origin).parts[1:][-parts:])
    return line(_LOGIN.sub("", origin.partition("?")[0]) if _ADDRESS.match(origin) else origin)


def _is_path(document: Document) -> bool:
    from_column = document.row is not None and not document.id.startswith(f"{document.origin}:")
    return bool(_ABSOLUTE.match(document.id)) and not from_column
