"""What is new: which sentences a reader of known sources has seen, and which stories continue theirs."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from gistline.document import Document
from gistline.grouping.known import Knowledge, Story, fingerprint, text_fingerprint
from gistline.index.core import Index
from gistline.news import novelty
from gistline.options import Analysis
from gistline.reading.teasers import with_stock_teaser
from gistline.support.arrays import Floats, Mask
from gistline.text import layout
from gistline.text.corpus import Corpus

if TYPE_CHECKING:
    from gistline.grouping.base import Grouping


class Update:
    """A collection, beside what its reader knows."""

    def __init__(self, index: Index, known: Knowledge, options: Analysis) -> None:
        self._index, self.known, self._options = index, known, options
        self.earlier = self._indexed(known.documents)

    @cached_property
    def seen(self) -> Mask:
        """Whether the reader has seen each sentence. A caption or a byline beside prose is no news.

        A headline is never quoted. So where only it is new, the first sentence under it counts as new in its place.
        """
        index, corpus, owners = self._index, self._index.corpus, self._index.corpus.sentence_documents
        prose = index.shown & ~corpus.noise
        has_prose = np.bincount(owners, prose, len(corpus.documents)) > 0
        quotable = np.where(has_prose[owners], prose, index.shown)
        headlines = ~index.shown & (corpus.starts < corpus.offsets[owners])
        seen: Mask = self._repeats()[owners] | ~(quotable | headlines)
        if self.earlier:
            seen |= novelty.repeated_sentences(index, self.earlier)
        if shown := self.earlier if self.known.shown is None else self._indexed(self.known.shown):
            seen = novelty.seen_sentences(index, shown, seen)
        only_headline = np.setdiff1d(owners[headlines & ~seen], owners[quotable & ~seen])
        waiting = (quotable & np.isin(owners, only_headline)).nonzero()[0]
        seen[waiting[np.unique(owners[waiting], return_index=True)[1]]] = False
        return seen | headlines

    def _repeats(self) -> Mask:
        """Which documents are known by their fingerprints. Some of those were taken without a headline."""
        documents, known = self._index.corpus.documents, self.known.fingerprints
        if not known:
            return np.zeros(len(documents), np.bool_)
        by_text = np.array([text_fingerprint(each.text) in known for each in documents])
        by_text[with_stock_teaser(documents)] = False
        repeats: Mask = by_text | np.array([fingerprint(each) in known for each in documents])
        return repeats

    def _indexed(self, documents: Sequence[Document]) -> Index | None:
        corpus = Corpus(documents, self._options) if documents else None
        return Index(corpus, self._options.get("model")) if corpus and (corpus.kinds != layout.HIDDEN).any() else None

    @cached_property
    def known_terms(self) -> Floats:
        if not self.earlier:
            return np.zeros(len(self._index.corpus.first_tokens))
        return novelty.known_terms(self._index, self.earlier)

    def continued(self, grouping: "Grouping", stories: Mapping[str, Story]) -> "Grouping":
        """Today's stories, each marked as new or as continuing a known one, whose id it then keeps."""
        from gistline.grouping import edits
        from gistline.grouping.base import ID_BYTES

        taken, groups = set[str](), []
        for group, earlier in zip(grouping.groups, self._earlier_reports(grouping, stories), strict=True):
            told = (stories[each.id] for each in earlier if each.id in stories)
            # Where a story has branched, the highest-ranked branch keeps its id.
            if story := next((story for story in told if story.id not in taken), None):
                taken.add(story.id)
                groups.append(group._replace(id=story.id, label=group.headline or story.label, status="continuing"))
            else:
                # An id from its first term could be that of an earlier story with the same term.
                untold = (each for each in earlier if each.id not in stories)
                first = next(untold, self._index.corpus.documents[grouping.units.documents[group.units[0]]])
                id = fingerprint(first)[: 2 * ID_BYTES]
                groups.append(group._replace(id=id, status="continuing" if earlier else "new"))
        return replace(grouping, groups=edits.marked(groups))

    def _earlier_reports(self, grouping: "Grouping", stories: Mapping[str, Story]) -> list[list[Document]]:
        """For each of today's stories, a document from each known story that it continues, likeliest first."""
        from gistline.index.units import whole
        from gistline.news import events, reports
        from gistline.news.judge import Judge

        found: list[list[Document]] = [[] for _ in grouping.groups]
        if not self.earlier or not grouping.groups:
            return found
        known, today = self.known.documents, self._index.corpus.documents
        # A known document that was in no story is one by itself.
        keys = [f"story {stories[each.id].id}" if each.id in stories else f"item {each.id}" for each in known]
        story = np.unique(keys, return_inverse=True)[1]
        first_new = int(story.max()) + 1
        current = np.full(len(grouping.units), first_new + len(found))
        for place, group in reversed(list(enumerate(grouping.groups))):
            current[group.units] = first_new + place
        lone = current == first_new + len(found)
        current[lone] += np.arange(lone.sum())

        documents = [*known, *map(today.__getitem__, grouping.units.documents.tolist())]
        index = Index(Corpus(documents, self._options), self._options.get("model"))
        units = whole(index.corpus, np.append(self.earlier.census(False).counted, np.ones(len(current), np.bool_)))
        numbers, firsts, story = np.unique(np.append(story, current)[units.documents], True, True)
        judge = Judge(reports.reports_in(reports.similarity_of(index, units)))
        for earlier, new in events.continuations(judge, story, int(numbers.searchsorted(first_new))).T.tolist():
            if (place := numbers[new] - first_new) < len(found):
                found[place].append(documents[units.documents[firsts[earlier]]])
        return found
