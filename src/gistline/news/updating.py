"""What is new: which sentences a reader of known sources has seen, and which stories continue theirs."""

from collections import Counter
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
from gistline.support.arrays import Floats, Ints, Mask, ranges
from gistline.text import layout
from gistline.text.corpus import Corpus

if TYPE_CHECKING:
    from gistline.grouping.base import Grouping

_SAME_MATTER = 0.35
"""The cosine from which a story continues earlier reports."""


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
        for group, earlier in zip(grouping.groups, self._earlier_reports(grouping), strict=True):
            votes = Counter(stories[id] for id in earlier if id in stories)
            # Where a story has branched, the highest-ranked branch keeps its id.
            if story := next((story for story, _ in votes.most_common() if story.id not in taken), None):
                taken.add(story.id)
                groups.append(group._replace(id=story.id, label=group.headline or story.label, status="continuing"))
            else:
                # An id from its first term could be that of an earlier story with the same term.
                id = fingerprint(self._index.corpus.documents[grouping.units.documents[group.units[0]]])[: 2 * ID_BYTES]
                groups.append(group._replace(id=id, status="continuing" if earlier else "new"))
        return replace(grouping, groups=edits.marked(groups))

    def _earlier_reports(self, grouping: "Grouping") -> list[list[str]]:
        """For each story, the ids of the known documents that join its own when all are grouped together."""
        from gistline.grouping import scope
        from gistline.news import stories

        known, today = self.known.documents, self._index.corpus.documents
        if not self.earlier or not grouping.groups:
            return [[] for _ in grouping.groups]
        documents = [*known, *map(today.__getitem__, grouping.units.documents.tolist())]
        index = Index(Corpus(documents, self._options), self._options.get("model"))
        start = scope.ungrouped(index, {"kind": "stories"})
        joint = scope.grouped(start, "stories", stories.stories(index, start))
        story = np.full(len(documents), -1)
        for number, group in enumerate(joint.groups):
            story[joint.documents(group)] = number
        reports = []
        for group in grouping.groups:
            own = group.units + len(known)
            earlier = [(story[: len(known)] == number).nonzero()[0] for number in np.unique(story[own]) if number >= 0]
            alike = [each for each in earlier if _matter(index, own) @ _matter(index, each) >= _SAME_MATTER]
            reports.append([known[document].id for each in alike for document in each.tolist()])
        return reports


def _matter(index: Index, documents: Ints) -> Floats:
    """A unit vector for what some documents say apart from names, since two events may share a person or a place."""
    from gistline.index.phrases import NAME_SHARE

    corpus, vectors = index.corpus, index.vectors
    bounds = corpus.sentence_bounds[corpus.document_bounds[[documents, documents + 1]]]
    words, counts = np.unique(corpus.terms[ranges(*bounds)], return_counts=True)
    weights = np.sqrt(counts) * vectors.strengths[words] * (index.phrases.capitalised[words] <= NAME_SHARE)
    total = (weights[:, None] * vectors.spelled(words)).sum(axis=0)
    unit: Floats = total / max(float(np.linalg.norm(total)), 1e-9)
    return unit
