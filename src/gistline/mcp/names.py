"""Finding documents by the names that an agent gives. A name is looked up, never opened."""

import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from gistline.document import Document
from gistline.errors import InputError
from gistline.reading.paths import Found
from gistline.rendering import citations


def files_named(name: str, files: Sequence[Found], folders: Mapping[str, str]) -> set[str]:
    """The paths of the files under a name as listed, a path from a served folder or its parent, or a full path.

    `folders` has each served folder's real path, by each way of writing it.
    """
    inside = name.rstrip("/") + "/"
    if listed := {file.path for file in files if file.name == name or file.name.startswith(inside)}:
        return listed
    for bases in (folders, [Path(folder).parent for folder in folders]):
        paths = [Path(os.path.normpath(Path(base, os.path.expanduser(name)))) for base in bases]  # noqa: PTH111
        real = {
            Path(real, path.relative_to(folder))
            for path in paths
            for folder, real in folders.items()
            if path.is_relative_to(folder)
        }
        if found := {file.path for file in files if any(map(Path(file.path).is_relative_to, real))}:
            return found
    return set()


def document_named(name: str, documents: Sequence[Document], paths: Collection[str]) -> Document:
    """The document with an id, which may be written as citations write it, or else the only one in some files."""
    found = [document for document in documents if document.id == name]
    found = found or [document for document in documents if _is_cited_as(document, name)]
    found = found or [document for document in documents if document.origin in paths]
    if not found:
        raise InputError(f"There is no document {name!r:.200} in the served folders; list_documents gives the ids.")
    if len(found) > 1:
        raise InputError(f"Several documents are cited as {name!r}; give an id, such as {found[0].id!r}.")
    return found[0]


def _is_cited_as(document: Document, name: str) -> bool:
    """A row may be cited by its number, as "row 5" or "reviews.csv, row 5", whatever its id."""
    table, _, row = name.rpartition("row ")
    if document.row is not None and row == str(document.row):
        table = table.rstrip(", ")
        return not table or Path(document.origin or "").as_posix().endswith(f"/{table}")
    return citations.name(document) == name
