"""Rebuild the list of English words by which a hyphen at the end of a PDF's line is judged.

Usage: python -m training.spellings LIST...
The lists are SCOWL's, a word a line: `american-english` and `british-english` of Debian's wamerican and wbritish.
"""

import gzip
import sys
from pathlib import Path

from gistline.reading.formats.pdf.hyphens import WORD_LIST


def main(lists: list[str]) -> None:
    words = {
        word.lower()
        for path in lists
        for word in Path(path).read_text("utf-8").split()
        if word.isalpha() and word[1:].islower()
    }
    WORD_LIST.write_bytes(gzip.compress("\n".join(sorted(words)).encode(), mtime=0))
    print(f"{len(words):,} words")


if __name__ == "__main__":
    main(sys.argv[1:])
