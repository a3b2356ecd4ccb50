"""What each sentence stands under: its headings, and the table header or lead-in that it needs to be understood."""

from functools import cached_property

import numpy as np

from gistline.text import layout
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask

PROSE, ITEM, HEADING, ROW, CODE = range(5)
"""A sentence's role."""
_BLOCK_ROLES = {"table": ROW, "code": CODE, "heading": HEADING}
_LONGEST_SECTION = 12
"""In rows."""
P = {"header": 0.9, "lead": 0.7, "head": 0.7, "upper": 0.4}


class Structure:
    """Arrays with an entry for each sentence. Where one names another sentence, -1 means that there is none."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        rows = [
            (offset + block.start, offset + block.end, _BLOCK_ROLES[block.kind], block.level)
            for document, offset in zip(corpus.documents, corpus.offsets.tolist(), strict=True)
            if document.spans is None
            for block in document.blocks
            if block.kind in _BLOCK_ROLES
        ]
        starts, ends, roles, levels = np.array([(-1, -1, PROSE, 0), *sorted(rows)], np.int64).T
        self.block_spans = np.stack([starts, ends], axis=1)
        """Where each table, piece of code or marked heading lies in the corpus's text. Block 0 stands for none."""
        first_words = corpus.token_starts[corpus.sentence_bounds[:-1]]
        blocks = starts.searchsorted(first_words, "right") - 1
        self.blocks: Ints = blocks * (first_words < ends[blocks])
        found = ITEM * (corpus.kinds == layout.ITEM) + HEADING * (corpus.kinds == layout.HEADING)
        self.roles: Ints = np.where(self.blocks > 0, roles[self.blocks], found)
        self._levels = levels[self.blocks]
        self._firsts = corpus.document_bounds[corpus.sentence_documents]

    def _latest(self, marked: Mask) -> Ints:
        """The nearest marked sentence of the same document, at or before each sentence."""
        latest = np.maximum.accumulate(np.where(marked, np.arange(len(marked)), -1))
        return np.where(latest >= self._firsts, latest, -1)

    @cached_property
    def headings(self) -> Ints:
        """The nearest heading, or else the document's title."""
        is_title = self._corpus.starts < self._corpus.offsets[self._corpus.sentence_documents]
        return self._latest((self.roles == HEADING) | is_title)

    @cached_property
    def upper_headings(self) -> Ints:
        """The nearest heading of a higher level than that one, or else the document's first sentence."""
        upper = self._firsts.copy()
        own_levels = self._levels[self.headings] * (self.headings >= 0)
        for level in range(2, int(own_levels.max(initial=0)) + 1):
            above = self._latest((self._levels > 0) & (self._levels < level))
            upper = np.where((own_levels == level) & (above >= 0), above, upper)
        return upper

    @cached_property
    def headers(self) -> Ints:
        """For a row, its table's first row."""
        return np.where(self.roles == ROW, self.openers, -1)

    @cached_property
    def lead_ins(self) -> Ints:
        """For code, a row or a list item, the sentence of prose right before its block or list."""
        before = self.openers - 1
        introduced = (self.roles != PROSE) & (self.roles != HEADING) & (before >= self._firsts)
        introduced &= (self.roles[before] <= ITEM) & (self._corpus.kinds[before] != layout.HIDDEN)
        return np.where(introduced, before, -1)

    @cached_property
    def unquotable(self) -> Ints:
        """Titles and marked headings, which are cited and never quoted, and text between the caller's spans."""
        return ((self._corpus.kinds == layout.HIDDEN) | (self.roles == HEADING) & (self.blocks > 0)).nonzero()[0]

    @cached_property
    def dependents(self) -> list[tuple[Ints, Ints]]:
        """The sentences that have a header, a lead-in or a marked heading, and for each, that sentence."""
        found = [(above >= 0).nonzero()[0] for above in self._above[:3]]
        return [(each, above[each]) for each, above in zip(found, self._above, strict=False) if len(each)]

    def above(self, sentences: Ints) -> tuple[Ints, Floats]:
        """What some sentences stand under, in four rows, and how far its words count as theirs."""
        above = np.array([each[sentences] for each in self._above])
        return above, np.array([[P["header"]], [P["lead"]], [P["head"]], [P["upper"]]], np.float32) * (above >= 0)

    @cached_property
    def _above(self) -> list[Ints]:
        marked = self.blocks[self.headings] * (self.headings >= 0) > 0
        upper = np.where(
            marked | (self._corpus.starts[self._firsts] < self._corpus.offsets[self._corpus.sentence_documents]),
            self.upper_headings,
            -1,
        )
        return [self.headers, self.lead_ins, np.where(marked, self.headings, -1), upper]

    @cached_property
    def openers(self) -> Ints:
        """The first sentence of each sentence's block or list."""
        # An item's later sentences are prose, but do not end the list.
        paragraphs = self._corpus.sentence_paragraphs
        listed = (self._corpus.kinds[self._corpus.paragraph_bounds[:-1]] == layout.ITEM)[paragraphs]
        runs = np.where(self.blocks > 0, self.blocks, -listed.astype(np.int64) | -(self.roles == ITEM).astype(np.int64))
        return self._latest((np.diff(runs, prepend=0) != 0) | (np.arange(len(runs)) == self._firsts))

    def run_of(self, index: int) -> range:
        """The sentences of the block or list that holds a sentence."""
        opener = self.openers.item(index)
        return range(opener, int(self.openers.searchsorted(opener, "right")))

    def subheading(self, row: int) -> int:
        """The nearest row of one cell above a row, such as "Operating expenses"; or -1."""
        for index in range(row - 1, max(self.headers.item(row), row - _LONGEST_SECTION), -1):
            cells = self._corpus.sentence_text(index).split("|")
            if len(cells) == 1:
                return index
            if cells[0].lower().startswith("total"):
                break
        return -1
