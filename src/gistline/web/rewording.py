"""The library's messages name flags and keywords. On the screen they name its controls.

A setting's name is put into words by controls.js, which has the labels.
"""

import re

from gistline.document import Skipped

_REWORDINGS = {
    r"(?:with )?(?<![\w'-])--(?:(?:\w+-)?column|date-order dmy or mdy|best-rating high or low)\b": "under Files",
    r"documents with date=, ": "",
    r", or name them on the command line": ", or start with: gistline serve PATH",
    r"^since \((.+?)\) is after until \((.+?)\)": r"From (\1) is after To (\2)",
    r"^No document holds a term of the given issues": "No document here holds a term of your edited list",
}


def for_the_screen(message: str) -> str:
    for pattern, words in _REWORDINGS.items():
        message = re.sub(pattern, words, message)
    return message


def reworded(skip: Skipped) -> Skipped:
    return skip._replace(reason=for_the_screen(skip.reason))
