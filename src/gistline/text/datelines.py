"""The place and agency that open a news story. They are no part of its first sentence."""

import re

from gistline.document import Document

_DATELINE = re.compile(
    r"""\s*(?: [A-Z][\w.,' -]{0,45}\ ?\([A-Z][\w. -]{1,25}\)\ *(?:--?|[—–_:])\ *     # Lima, May 2 (Wire) -
             | (?:[A-Z][\w.,' -]{0,35})?\([A-Z]{2,8}\)(?:\ *(?:--?|[—–])\ *|(?=[A-Z"]))   # Lima (WIRE)
             | [A-Z]{3}[A-Z.' -]{0,25}(?:,\ [A-Z][\w. ]{1,20}){0,2}\ (?:--?|[—–_])\ +   # LIMA, Peru --
        )(?=["“'`]*[A-Z0-9])""",
    re.VERBOSE,
)
_CERTAIN = re.compile(r"\s*[A-Z]{3}[^(]*\([A-Za-z. ]+\)")
_STORY = 600
"""In characters. A shorter text may be a review."""


def length_in(document: Document) -> int:
    """How many characters at the start of a document's text are its dateline."""
    text = document.text
    # A short review may open on "GREAT - " or "Kettle (Red) - ", so there only a place in capitals and an agency count.
    story = len(text) >= _STORY
    found = (story or "(" in text) and document.spans is None and not document.blocks and _DATELINE.match(text)
    return found.end() if found and (story or _CERTAIN.match(found[0])) else 0
