"""What each sentence stands under: its headings, and the table header or lead-in that it needs to be understood."""

from functools import cached_property

import numpy as np

from gistline.support.arrays import Ints, Mask
from gistline.text import layout
from gistline.text.corpus import Corpus

PROSE, ITEM, HEADING, ROW, CODE = range(5)
"""A sentence's role. Only a heading that its format marks is a HEADING; a guess may be wrong, and hold the answer."""
HEADER, SUBHEADING, LEAD_IN, SECTION, CHAPTER = range(5)
"""The rows of `Structure.above`."""
_BLOCK_ROLES = {"table": ROW, "code": CODE, "heading": HEADING}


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
        """Where each table, piece of code or heading lies in the corpus's text. Block 0 stands for none."""
        first_words = corpus.token_starts[corpus.sentence_bounds[:-1]]
        blocks = starts.searchsorted(first_words, "right") - 1
        self.blocks: Ints = blocks * (first_words < ends[blocks])
        self.roles: Ints = np.where(self.blocks > 0, roles[self.blocks], ITEM * (corpus.kinds == layout.ITEM))
        self._levels = levels[self.blocks]
        self._places = np.arange(len(corpus))
        self._firsts = corpus.document_bounds[corpus.sentence_documents]
        self.openers = self._openers()
        """The first sentence of each sentence's block or list."""
        self.above: Ints = np.array([*self._in_tables(), self._lead_ins(), *self._headings()], np.int32)
        """The sentences that each stands under, in the rows HEADER to CHAPTER."""

    @cached_property
    def unquotable(self) -> Ints:
        """Titles, headings, and rows that only head other rows. They are cited or quoted with those, never alone."""
        heads = self._corpus.kinds == layout.HIDDEN
        if (~heads & (self.roles != HEADING)).any():
            heads |= self.roles == HEADING
        heading_rows = self.above[: SUBHEADING + 1]
        heads[heading_rows[heading_rows >= 0]] = True
        return np.flatnonzero(heads)

    @cached_property
    def dependents(self) -> list[tuple[Ints, Ints]]:
        """For each row of `above` that is in use, the sentences that have an entry in it, and their entries."""
        return [(found, above[found]) for above in self.above if len(found := (above >= 0).nonzero()[0])]

    def run_of(self, index: int) -> range:
        """The sentences of the block or list that holds a sentence."""
        opener = self.openers.item(index)
        return range(opener, int(self.openers.searchsorted(opener, "right")))

    def label_ends(self, rows: Ints) -> Ints:
        """For each of some rows, the token after its first cell."""
        corpus = self._corpus
        spans = zip(corpus.starts[rows].tolist(), corpus.ends[rows].tolist(), strict=True)
        ends = [end if (bar := corpus.text.find("|", start + 1, end)) < 0 else bar for start, end in spans]
        return corpus.token_starts.searchsorted(np.array(ends, np.int64))

    def _latest(self, marked: Mask) -> Ints:
        """The nearest marked sentence of the same document, at or before each sentence."""
        latest = np.maximum.accumulate(np.where(marked, self._places, -1))
        return np.where(latest >= self._firsts, latest, -1)

    def _openers(self) -> Ints:
        corpus = self._corpus
        # An item's later sentences are prose, but do not end the list.
        listed = (corpus.kinds[corpus.paragraph_bounds[:-1]] == layout.ITEM)[corpus.sentence_paragraphs]
        runs = np.where(self.blocks > 0, self.blocks, -1 * (listed | (self.roles == ITEM)))
        return self._latest((np.diff(runs, prepend=0) != 0) | (self._places == self._firsts))

    def _in_tables(self) -> tuple[Ints, Ints]:
        """For a row, its table's first row, and the row of one cell, such as "Operating expenses", that heads it."""
        headers = np.where((self.roles == ROW) & (self.openers < self._places), self.openers, -1)
        subheadings, rows = np.full(len(headers), -1), (headers >= 0).nonzero()[0]
        current = -1
        for row, header in zip(rows.tolist(), headers[rows].tolist(), strict=True):
            label, bar, _ = self._corpus.sentence_text(row).partition("|")
            if not bar:
                current = row
            elif current > header:
                subheadings[row] = current
                # A total closes its part of the table.
                current = -1 if label.lower().startswith(("total", "net cash")) else current
        return headers, subheadings

    def _lead_ins(self) -> Ints:
        """For code, a row or a list item, the sentence right before its block or list."""
        before = self.openers - 1
        introduced = (self.roles != PROSE) & (self.roles != HEADING) & (before >= self._firsts)
        introduced &= (self.roles[before] <= ITEM) & (self._corpus.kinds[before] != layout.HIDDEN)
        return np.where(introduced, before, -1)

    def _headings(self) -> tuple[Ints, Ints]:
        """The nearest heading, and the nearest one of a higher level. The title is the highest."""
        corpus = self._corpus
        titles = np.where(corpus.starts[self._firsts] < corpus.offsets[corpus.sentence_documents], self._firsts, -1)
        sections = self._latest(self.roles == HEADING)
        levels, chapters = self._levels[sections] * (sections >= 0), titles
        for level in range(2, int(levels.max(initial=0)) + 1):
            higher = self._latest((self._levels > 0) & (self._levels < level))
            chapters = np.where((levels == level) & (higher >= 0), higher, chapters)
        return np.where(sections >= 0, sections, titles), np.where(sections >= 0, chapters, -1)
