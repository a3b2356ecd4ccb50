"""What a move is tied to: a row's own id, or else its text. Never its position, which the next export changes."""

import re
from collections.abc import Collection, Sequence
from hashlib import blake2b

from gistline.document import Document
from gistline.feedback.table import text_of
from gistline.reading.tables.row import Row
from gistline.support.arrays import Mask
from gistline.text.masking import masked

BY_ID = "id:"
BY_TEXT = "text:"
_DIGEST_BYTES = 8  # so that no two of a million texts share one
_POSITION = re.compile(r"(?:.*:)?(?:row )?\d+(?: \(\d+\))?")
"""The id that a reader gives a row without one of its own, as in "12" or "june.csv:12"."""


def own_id(document: Document) -> str | None:
    """The id that a row has in every export, without its file's name."""
    if isinstance(cells := document.columns, Row) and cells.header.roles.id:
        return cells.get(cells.header.roles.id, "").strip() or None
    return None if _POSITION.fullmatch(document.id) else document.id


def key_of(document: Document, rows: int) -> str:
    """The name of a row in a move, given how many rows its table has."""
    id = own_id(document)
    # A column of ids may only number the export's rows, and an id may be someone's e-mail address.
    if id is None or (id.isdecimal() and int(id[:20]) <= rows) or masked(id, "id") != id or not id.isprintable():
        return _text_key(document)
    return BY_ID + id


def keys_of(document: Document) -> tuple[str, str]:
    """Both names by which a move may know a row."""
    return _id_key(document), _text_key(document)


def rows_of(keys: Collection[str], documents: Sequence[Document], wanted: Mask | None = None) -> dict[str, list[int]]:
    """The wanted rows that each key names. A text's key names every row that has that text."""
    found: dict[str, list[int]] = {}
    for prefix, keyed in ((BY_ID, _id_key), (BY_TEXT, _text_key)):
        if any(key.startswith(prefix) for key in keys):
            for row in range(len(documents)) if wanted is None else wanted.nonzero()[0].tolist():
                if (key := keyed(documents[row])) in keys:
                    found.setdefault(key, []).append(row)
    return found


def _id_key(document: Document) -> str:
    return BY_ID + (own_id(document) or "")


def _text_key(document: Document) -> str:
    words = " ".join(text_of(document).split())
    return BY_TEXT + blake2b(words.encode(errors="surrogatepass"), digest_size=_DIGEST_BYTES).hexdigest()
