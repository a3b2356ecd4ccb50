"""Web addresses, e-mail addresses and @handles, whose pieces are not words."""

import re
from collections.abc import Iterator

_REST = r"[!#-'*-;=?-Z_a-z~]*"
"""The characters that an address goes on with. They are ASCII, so it ends where Chinese starts."""
_SUFFIXES = "com|org|net|edu|gov|io|co|info|html?|php"
# Each pattern starts on a fixed character, which is many times quicker to look for than a word is.
_WHOLE = (
    rf"://{_REST}",
    r"@(?:[A-Za-z0-9_]+(?:[.-][a-z0-9]+)*|(?<!\S@)\w{1,15}(?![^\s:：]))",
    rf"\.(?:(?<=\b[Ww]{{3}}\.)|(?<=[A-Za-z0-9]\.)(?:[a-z]{{2}}|{_SUFFIXES})/){_REST}",
)
_SUFFIX = rf"\.(?<=[A-Za-z0-9]\.)(?:{_SUFFIXES})(?:\.[a-z]{{2}})?\b"
_BACKWARDS = r"[A-Za-z0-9_+%.-]*"
_LONGEST_START = 64  # characters before an "@", by RFC 5321


def spans_in(text: str) -> Iterator[tuple[int, int]]:
    """Where the addresses start and end. A bare name such as "Booking.com" is a name, so only its suffix counts."""
    backwards = re.compile(_BACKWARDS)
    for pattern in _WHOLE:
        for found in re.finditer(pattern, text):
            start = found.start()
            before = backwards.match(text[max(start - _LONGEST_START, 0) : start][::-1])
            # In "Thanks.@anna" the handle stands alone.
            yield start - (before.end() if before and text[start - 1] != "." else 0), found.end()
    yield from (found.span() for found in re.finditer(_SUFFIX, text))
