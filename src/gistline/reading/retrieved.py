"""LangChain's and LlamaIndex's documents, as their loaders and retrievers give them. Neither library is imported."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

from gistline.document import Document

_ORIGIN_KEYS = ("source", "file_path", "file_name", "url")
_DATE_KEYS = ("date", "published", "published_at", "publish_date", "publishedAt", "created_at", "timestamp")
_MAX_PAGE = 100_000  # Each page before it takes memory, so a larger number is not cited.


def unscored(item: object) -> object:
    """The document of a (document, score) pair. Anything else is left as it is."""
    return item[0] if isinstance(item, tuple | list) and len(item) == 2 and isinstance(item[1], Real) else item


def adopted(items: Sequence[Any]) -> list[Document | None]:
    """Each document or node, with its metadata as columns, and None for anything else.

    Its text is kept as it is, so that offsets point into the caller's own string.
    """
    from gistline.reading.tables.cells import cells_of

    texts = list(map(_text, items))
    rows = [{} if text is None else cells_of(dict(item.metadata)) for item, text in zip(items, texts, strict=True)]
    with_page_zero = {_origin(cells) for cells in rows if cells.get("page") == "0"}
    return [
        None if text is None else _document(item, text, cells, _origin(cells) in with_page_zero)
        for item, text, cells in zip(items, texts, rows, strict=True)
    ]


def _text(item: Any) -> str | None:
    if not isinstance(getattr(item, "metadata", None), Mapping):
        return None
    # Not every kind of node has a `text`, and a scored one then raises an error of its own.
    name = "page_content" if hasattr(item, "page_content") else "text"
    text = item.get_content() if hasattr(item, "get_content") else getattr(item, name, None)
    return text if isinstance(text, str) else None


def _document(item: Any, text: str, cells: Mapping[str, str], has_page_zero: bool) -> Document:
    from gistline.reading.tables import dates

    is_langchain = hasattr(item, "page_content")
    id = getattr(item, "id", None) if is_langchain else getattr(item, "node_id", None) or getattr(item, "id_", None)
    date = _first(cells, *_DATE_KEYS)
    # LangChain's PDF loaders count from 0, and give `total_pages`. Those for Textract, Azure and others do neither.
    page = _page(cells, from_zero=has_page_zero or (is_langchain and "total_pages" in cells))
    return Document(
        text,
        "" if id is None else str(id),
        _first(cells, "title", "document_title"),
        origin=_origin(cells),
        link=next((cells[key] for key in ("url", "link", "source") if cells.get(key, "").startswith("http")), None),
        date=date and (dates.iso(date) or date),
        columns=cells,
        # Every page before its own starts, empty, where the text does.
        pages=(0,) * page if page <= _MAX_PAGE else (),
    )


def _first(cells: Mapping[str, str], *keys: str) -> str | None:
    return next((cells[key] for key in keys if cells.get(key)), None)


def _origin(cells: Mapping[str, str]) -> str | None:
    return _first(cells, *(key for key in _ORIGIN_KEYS if key != _label_key(cells)))


def _label_key(cells: Mapping[str, str]) -> str:
    """LlamaIndex's PyMuPDF reader puts the page in `source`."""
    return "source" if "total_pages" in cells and cells.get("source", "").isdecimal() else "page_label"


def _page(cells: Mapping[str, str], *, from_zero: bool) -> int:
    """The page that metadata gives, counted from 1; 0 if there is none."""
    number, page, label, total = (
        int(cells[key]) if cells.get(key, "").isdecimal() else None
        for key in ("page_number", "page", _label_key(cells), "total_pages")
    )
    if number or page is None:
        return number or label or 0
    return page + (label == page + 1 or (from_zero and page != total))
