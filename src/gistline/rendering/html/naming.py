"""How a page names its sources, without giving away where they lie on the writer's disk."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PureWindowsPath

from gistline.document import Document, Skipped
from gistline.rendering import citations
from gistline.rendering.citations import Excerpt
from gistline.rendering.safety import line

_ABSOLUTE = re.compile(r"[/\\]|[A-Za-z]:[/\\]|file:")
_ADDRESS = re.compile(r"https?://", re.IGNORECASE)
_QUERY = re.compile(r"https?://[^?#]*(\?[^#]*)", re.IGNORECASE)
_LOGIN = re.compile(r"(?<=://)[^/?#\s]*@")


class Names:
    """Names and citations for the sources of one result."""

    def __init__(self, sources: Sequence[Document]) -> None:
        self._alone = len(sources) == 1
        self._files = Counter(portable(document.id) for document in sources if _is_path(document))

    def name(self, document: Document) -> str:
        """Its id. An absolute path is cut to the file's name, and its folder's where two files share one."""
        if _is_path(document):
            return portable(document.id, 1 if self._files[portable(document.id)] == 1 else 2)
        if document.id.isdecimal() and document.row is None:
            return f"document {document.id}"
        name, query = _LOGIN.sub("", citations.name(document)), _QUERY.match(document.origin or "")
        return name.replace(query[1].rstrip("/"), "") if query else name

    def cite(self, excerpt: Excerpt, document: Document) -> tuple[str, str]:
        """The document and the place in it. A lone document needs no name."""
        place = citations.place(excerpt, document)
        return "" if self._alone and place else self.name(document), place


def portable(origin: str, parts: int = 1) -> str:
    """A path without its start if it is absolute, or an address without the login and query that may hold a key."""
    if _ABSOLUTE.match(origin):
        # The Windows flavour splits at both kinds of slash.
        origin = "/".join(PureWindowsPath(origin).parts[1:][-parts:])
    return line(_LOGIN.sub("", origin.partition("?")[0]) if _ADDRESS.match(origin) else origin)


def skip_note(skip: Skipped) -> Skipped:
    """A skipped file and the reason, neither with an absolute path."""
    name = portable(skip.origin)
    return Skipped(name, line(skip.reason.replace(skip.origin, name)))


def web_link(document: Document) -> str | None:
    """The document's link, if a browser would only fetch it."""
    return _LOGIN.sub("", line(document.link)) if document.link and _ADDRESS.match(document.link) else None


def _is_path(document: Document) -> bool:
    from_column = document.row is not None and not document.id.startswith(f"{document.origin}:")
    return bool(_ABSOLUTE.match(document.id)) and not from_column
