"""The headings of a corpus, and the sections that they open."""

import re
from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING

from gistline.text.scripts import flatten

if TYPE_CHECKING:
    from gistline.text.corpus import Corpus

_NUMBER = re.compile(r"\d{1,2}((?:\.\d{1,2})*)\.?\s")
_NO_HEADING = re.compile(r"[a-z]|\D{1,30}[:：]\s*\S|.*[|{}\u2500-\u257f]|.*\s=\s|\[\d+\]")
"""A short line of plain text opens no section if it starts in lower case, or is a speaker's turn, a field, part of a
diagram or of code, or a footnote."""
_BARE_NUMBER = re.compile(r"\W*(?:(?i:page) )?\d{1,3}(?:\W+\d{1,3})?\W*")
"""As a heading, it may number a chapter or a page, and tells the reader nothing."""
_DEEPEST = 99  # the level of an unnumbered heading that recurs, which lies under any other


@dataclass(slots=True)
class Section:
    """A heading, with all that lies under it."""

    heading: int
    """Its sentence."""
    text: str
    level: int
    end: int
    """The sentence after its last, subsections included."""
    parent: "Section | None"
    recurs: bool
    """Other headings of its document read the same, as "Conclusion" may under each item of an agenda."""

    @property
    def topic(self) -> "Section":
        """The section itself or, if its heading recurs and so says little, the one that it belongs to."""
        return self.parent if self.recurs and self.parent else self


class Outline:
    """Every section, in order."""

    def __init__(self, corpus: "Corpus", headings: list[int]) -> None:
        self.sections: list[Section] = []
        for document, own in groupby(headings, corpus.sentence_documents.item):
            self.sections += _sections_of(corpus, document, list(own))
        self._headings = [section.heading for section in self.sections]

    def heading_of(self, sentence: int) -> str | None:
        """The heading to cite for a sentence, if it has one worth showing."""
        section = self.section_of(sentence)
        return section.topic.text if section and not _BARE_NUMBER.fullmatch(section.topic.text) else None

    def section_of(self, sentence: int) -> Section | None:
        """The section whose heading is the nearest above a sentence in its document."""
        place = bisect(self._headings, sentence - 1)
        return self.sections[place - 1] if place and sentence < self.sections[place - 1].end else None


def _sections_of(corpus: "Corpus", document: int, headings: list[int]) -> list[Section]:
    marked = sorted(
        (block.end, block.start, block.level) for block in corpus.documents[document].blocks if block.kind == "heading"
    )
    found = []
    for heading in headings:
        text, start = (
            flatten(corpus.sentence_text(heading)),
            corpus.starts.item(heading) - corpus.offsets.item(document),
        )
        place = bisect(marked, (start + 1,))
        if place < len(marked) and marked[place][1] <= start:
            found.append((heading, text, marked[place][2]))
        elif (hashes := _hashes_before(corpus, heading)) or not _NO_HEADING.match(text):
            found.append((heading, text, hashes))
    uses = Counter(text for _, text, _ in found)
    end = corpus.document_bounds.item(document + 1)
    sections: list[Section] = []
    above: list[Section] = []
    for heading, text, stated in found:
        level = stated or _guessed_level(text, recurs=uses[text] > 1)
        while above and above[-1].level >= level:
            above.pop().end = heading
        above.append(Section(heading, text, level, end, above[-1] if above else None, uses[text] > 1))
        sections.append(above[-1])
    return sections


def _hashes_before(corpus: "Corpus", heading: int) -> int:
    """The level of a Markdown heading in plain text, or else 0."""
    start = corpus.starts.item(heading)
    return corpus.text[max(start - 10, 0) : start].rpartition("\n")[2].count("#")


def _guessed_level(text: str, *, recurs: bool) -> int:
    if numbered := _NUMBER.match(text):
        return 1 + numbered[1].count(".")
    return _DEEPEST if recurs else 1
