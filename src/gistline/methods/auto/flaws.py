"""What makes a sentence read badly on its own."""

import re
from functools import cache

_PAIRS = tuple(zip("(“«（「", ")”»）」", strict=True))
_CARRIES_ON = r"""(?:Second(?:ly)?|Third(?:ly)?|Finally|Specifically|Again|Later
    |In\ (?:addition|contrast|turn|other\ words)
    |As\ a\ result|On\ (?:the\ other|(?:the\ )?one)\ hand|For\ (?:example|instance)|At\ the\ same\ time|Even\ so),"""


@cache
def _carries_on() -> re.Pattern[str]:
    return re.compile(_CARRIES_ON, re.VERBOSE)


def soundness(text: str, *, cased: bool) -> float:
    """The share of its worth that a sentence keeps. `cased` says that its source uses capitals."""
    kept, last = 1.0, text[-1]
    if last in ":,：，":
        kept *= 0.3
    elif last.isalnum():
        kept *= 0.7
    if (cased and text[0].islower()) or text[0] == ">":
        kept *= 0.6
    pairs = _PAIRS[:1] if text.isascii() else _PAIRS
    if text.count('"') % 2 or any(text.count(opener) != text.count(closer) for opener, closer in pairs):
        kept *= 0.8
    if _carries_on().match(text):
        kept *= 0.7
    return kept
