"""Keeps a document's characters from acting on the terminal that shows them."""

import re

# Controls other than tab and line ends, the marks that override or isolate text direction, and lone surrogates.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def line(text: str) -> str:
    """Text on one line, with white space collapsed and nothing that a terminal would obey."""
    return UNSAFE.sub("", " ".join(text.split())).strip()


def lines(text: str) -> str:
    """Text with its tabs and line breaks kept, and nothing else that a terminal would obey."""
    return UNSAFE.sub("", "\n".join(text.splitlines()))
