"""Stories in a pile of articles: clusters of documents that use the same uncommon words."""

import re
from collections.abc import Sequence

import numpy as np

from gistline.issues import labels, linkage, weighting
from gistline.issues.clusters import Clusters
from gistline.issues.diverge import TOLD
from gistline.issues.index import Term
from gistline.issues.pile import Pile, Units
from gistline.issues.quotes import Scorer

_SAME_STORY = 0.058
_SAME_SUBJECT = 0.04
_WORDS_KEPT = 60
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class Stories(Clusters):
    """A unit is an article."""

    def __init__(self, pile: Pile, units: Units, query: Sequence[Term], scorer: Scorer) -> None:
        super().__init__(pile, units, query, scorer)
        index = self.index
        words = self._counts[:, : index.word_count]
        # Names count for less: two stories often share a country or a president.
        words.data *= (self._rarity**1.25 * (1 - 0.3 * index.capitalised[: index.word_count])).repeat(self._frequency)
        words.data /= np.sqrt(np.bincount(words.indices, words.data**2))[words.indices]
        self._vectors = linkage.strongest(words[:, self._frequency > 1].tocsr(), _WORDS_KEPT)
        self._chance = weighting.chance(self.corpus)
        # A larger pile holds more stories that resemble each other.
        threshold = _SAME_STORY + float(np.clip(0.014 * np.log(len(units.documents) / 80), 0, 0.032))
        story, self._doubtful = linkage.cluster(self._vectors, threshold, self._chance)
        # Such a pair is more often chance than a story, so each of the two stands alone.
        apart = np.where(self._doubtful, len(story) + np.arange(len(story)), story)
        self._story = np.unique(apart, return_inverse=True)[1]
        self._sizes = np.bincount(self._story)

    def is_one_story(self) -> bool:
        """Whether nearly all the documents are on one subject, so that its sub-themes would say more."""
        if self._sizes.max() < 0.4 * len(self._story):
            return False
        subject, _ = linkage.cluster(self._vectors, _SAME_SUBJECT, self._chance)
        return bool(np.bincount(subject).max() >= 0.88 * len(subject))

    def named(self) -> "Stories":
        """Rank and describe the stories. A lone article is one if it was reprinted, or the page has room for it."""
        story, sizes = self._story, self._sizes
        centres = linkage.pooled(self._vectors, story)
        centres.sort_indices()
        entries = self._vectors.tocoo()
        products = entries.data * centres[story[entries.row], entries.col] if entries.nnz else entries.data
        centrality = np.bincount(entries.row, products, len(story)).round(5)
        reprinted = np.bincount(story, np.isin(self.units.documents, self.pile.originals[self.pile.reprints])) > 0
        echoed = np.bincount(story, self._doubtful) > 0
        ranked = np.lexsort((-np.bincount(story, self.pile.words_in(self.units)), ~echoed, -sizes))
        if len(ranked) > TOLD:
            few = 2 * sizes[sizes > 1].sum() < len(story)
            ranked = ranked[
                ((sizes > 1) | reprinted)[ranked] | ((few | echoed[ranked]) & (np.arange(len(ranked)) < TOLD))
            ]
        self.groups = labels.distinct(self.described(story, ranked, centrality.astype(np.float64, copy=False)))
        return self

    def ordered(self, taken: list[int]) -> list[int]:
        """Articles by date if all have one. Otherwise as given, but starting with one whose opening is quoted."""
        corpus = self.corpus
        owners = dict(zip(taken, corpus.sentence_documents[taken].tolist(), strict=True))
        dates = {document: corpus.documents[document].date or "" for document in owners.values()}
        if all(_ISO_DATE.match(date) for date in dates.values()):
            return sorted(taken, key=lambda each: (dates[owners[each]], each))
        opened = {owner for each, owner in owners.items() if corpus.noise[corpus.document_bounds[owner] : each].all()}
        start = min(opened, default=None)
        return sorted(taken, key=lambda each: (owners[each] != start, each))
