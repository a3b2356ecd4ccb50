"""What callers give as a source, as documents with ids."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import isnan
from types import NoneType
from typing import cast

from gistline.document import Document, Reading, Skipped, Source, distinct_ids, numbered
from gistline.errors import InputError

_NOT_TEXT = "A source holds text or Documents, not {}; use read() for files."
_PLAIN = (str, Document, float, NoneType)  # a float or None is a missing cell


def documents_of(source: Source) -> tuple[Document, ...]:
    """A source's documents, each with an id of its own."""
    if isinstance(source, str):
        return (Document(source, "0"),)
    if type(source) is list and set(map(type, source)) == {str}:
        return numbered(cast("list[str]", source))
    if not isinstance(source, Document | list | tuple):
        from gistline.reading.frames import documents_in

        rows = documents_in(source)
        source = source if rows is None else rows
    if source is None or isinstance(source, float):
        raise InputError(_NOT_TEXT.format(type(source).__name__))
    items = list(source) if isinstance(source, Iterable) and not _is_one_item(source) else [source]
    if not all(issubclass(kind, _PLAIN) for kind in set(map(type, items))):
        return _retrieved(items)
    documents = tuple(_identified(item, str(index)) for index, item in enumerate(items))
    if len({document.id for document in documents}) < len(documents):
        shared = Counter(document.id for document in documents).most_common(1)[0][0]
        raise InputError(f"Two documents have the id {shared!r}; give each its own.")
    return documents


def skipped_of(source: Source) -> tuple[Skipped, ...]:
    """What `read` passed over on the way to a source."""
    return source.skipped if isinstance(source, Reading) else ()


def _retrieved(items: Sequence[object]) -> tuple[Document, ...]:
    """A retriever's hits. One that comes twice counts once, and different texts under one id are numbered."""
    from gistline.reading.retrieved import adopted, unscored

    items = list(map(unscored, items))
    once: dict[tuple[str, str], Document] = {}
    for index, (item, foreign) in enumerate(zip(items, adopted(items), strict=True)):
        document = _identified(foreign or item, str(index))
        once.setdefault((document.id, document.text), document)
    return tuple(distinct_ids(once.values()))


def _identified(item: object, index: str) -> Document:
    if isinstance(item, str):
        return Document(item, index)
    if item is None or (isinstance(item, float) and isnan(item)):
        return Document("", index)
    if not isinstance(item, Document):
        raise InputError(_NOT_TEXT.format(type(item).__name__))
    return item if item.id else replace(item, id=index)


def _is_one_item(source: object) -> bool:
    """Whether something that can be iterated is no list of documents. Other libraries' are Pydantic models."""
    if isinstance(source, tuple) and source and hasattr(source[0], "metadata"):
        from gistline.reading.retrieved import unscored

        return unscored(source) is not source
    return isinstance(source, bytes | Mapping) or hasattr(source, "model_dump")
