"""Stories in a pile of articles: groups of documents that use the same uncommon words."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gistline.issues import labels, linkage, quotes, weighting
from gistline.issues.converged import Converged, best_first
from gistline.issues.diverge import TOLD, Candidates
from gistline.issues.index import Term, ranges
from gistline.issues.pile import Group, Pile, Units
from gistline.text.flags import Floats, Ints

_SAME_STORY = 0.08
_SAME_SUBJECT = 0.045
_BACKGROUND = 500
_WORDS_KEPT = 120
_TERMS = 6
_QUOTED_DOCUMENTS = 8


class Stories(Converged):
    """An issue is a cluster of whole documents, and its terms describe it."""

    def __init__(self, pile: Pile, units: Units, query: Sequence[Term] = ()) -> None:
        super().__init__(pile, units)
        self._query = query
        corpus, index, count = self.corpus, self.index, len(units.documents)
        starts = corpus.sentence_bounds[corpus.document_bounds[corpus.sentence_documents]]
        early = 1 + 2 * np.exp((starts[index.sentences] - index.tokens).astype(np.float32) / 60)
        self._counts = index.matrix(units.of, count, early)
        self._counts.data **= 0.75
        words = self._counts[:, : index.word_count]
        frequency = np.diff(words.indptr)
        self._rarity = weighting.rarity(index, frequency, count, _BACKGROUND)
        weights = self._rarity**1.5 * (1 + 0.2 * index.capitalised[: index.word_count])
        words.data *= weights.repeat(frequency)
        words.data /= np.sqrt(np.bincount(words.indices, words.data**2))[words.indices]
        self._vectors = linkage.strongest(words[:, frequency > 1].tocsr(), _WORDS_KEPT)
        self._story = linkage.cluster(self._vectors, _SAME_STORY)
        self._sizes = np.bincount(self._story)

    def is_one_story(self) -> bool:
        """Whether nearly all the documents are on one subject, so that its sub-themes would say more."""
        if self._sizes.max() < 0.4 * len(self._story):
            return False
        return bool(np.bincount(linkage.cluster(self._vectors, _SAME_SUBJECT)).max() >= 0.88 * len(self._story))

    def named(self) -> "Stories":
        """Rank and describe the stories. Lone articles count too if the page has room, or stories are few."""
        story, sizes = self._story, self._sizes
        centres = linkage.pooled(self._vectors, story)
        entries = self._vectors.tocoo()
        products = entries.data * centres[story[entries.row], entries.col] if entries.nnz else entries.data
        centrality = np.bincount(entries.row, products, len(story)).round(5)
        members = np.split(np.lexsort((-centrality, story)), sizes.cumsum()[:-1])
        ranked = np.lexsort((-np.bincount(story, self.pile.words_in(self.units)), -sizes))
        if len(ranked) > TOLD:
            told = np.count_nonzero(sizes > 1)
            ranked = ranked[: told if 2 * sizes[sizes > 1].sum() >= len(story) else max(told, TOLD)]
        phrases = self._best_phrases()
        self.groups = labels.distinct([self._group(members[each], phrases[each]) for each in ranked.tolist()])
        return self

    def _best_phrases(self) -> list[list[int]]:
        """For each story, the phrases that most of its documents use, early and often, and other stories do not."""
        index, story, sizes = self.index, self._story, self._sizes
        usable = ((index.counts > 1) | (index.sizes == 1)) & ~index.fragments & (index.counts > 0)
        columns = usable.nonzero()[0]
        counts = self._counts[:, columns].tocsr()
        scores, holders = linkage.pooled(counts, story), linkage.pooled(counts.sign(), story)
        first, size = index.tokens[index.bounds[columns]], index.sizes[columns]
        rare = (self._rarity[self.corpus.terms[first]] + self._rarity[self.corpus.terms[first + size - 1]]) / 2
        own = holders.data / np.bincount(holders.indices, holders.data)[holders.indices]
        holders.data = holders.data / sizes.repeat(np.diff(holders.indptr)) * own**0.25
        scores = scores * holders
        scores.data *= (rare * np.array([0, 1, 1.7, 1.9])[size])[scores.indices]
        best = linkage.strongest(scores, 4 * _TERMS)
        phrases = columns[best.indices].tolist()
        return [phrases[start:end] for start, end in pairwise(best.indptr.tolist())]

    def _group(self, units: Ints, phrases: list[int]) -> Group:
        index = self.index
        inside = np.zeros(len(self.units.documents) + 1, np.bool_)
        inside[units] = True
        terms: list[Term] = []
        names: list[bool] = []
        used: set[int] = set()
        heads: list[str] = []
        for phrase in phrases:
            if len(terms) == _TERMS:
                break
            if not used.isdisjoint(index.words(phrase)):
                continue
            tokens, size = index.occurrences(phrase), index.sizes.item(phrase)
            own = tokens[inside[self.units.of[self.corpus.token_sentences[tokens]]]]
            terms.append(Term(index.spelling(own, size), tokens, size))
            names.append(index.capitalised.item(phrase) > 0.6)
            # A name and a common noun say who and what.
            if not heads or (len(heads) == 1 and len(terms) <= 4 and names[-1] != names[0]):
                own, size = labels.completed(index, own, size)
                heads.append(index.spelling(own, size))
            used.update(self.corpus.terms[own[0] : own[0] + size].tolist())
        terms = labels.unrepeated(terms) or [labels.opening(self.pile, self.units, units.item(0))]
        return Group(labels.joined([*heads, *(term.text for term in terms[len(heads) > 0 :])]), tuple(terms), units)

    def members(self, terms: Sequence[Term], parents: Sequence[Group]) -> Ints:
        """The parents' documents that still hold a term, and the documents that are about the added terms."""
        texts = {term.text.casefold() for term in terms}
        inherited = {term.text.casefold() for parent in parents for term in parent.terms}
        added = [term for term in terms if term.text.casefold() not in inherited]
        scores = weighting.relevant(weighting.relevance(self.pile, self.units, added))
        scores /= scores.max() or 1
        holding = self.mentions(terms) > 0
        for parent in parents:
            whole = all(term.text.casefold() in texts for term in parent.terms)
            scores[parent.units] += np.linspace(3, 2, len(parent.units)) * (whole | holding[parent.units])
        return best_first(scores)

    def candidates(self, group: Group) -> Candidates:
        """Sentences of the most central documents that say early what those documents share."""
        corpus, bounds = self.corpus, self.units.bounds[group.units[:_QUOTED_DOCUMENTS]]
        sentences = ranges(bounds[:, 0], bounds[:, 1])
        words = quotes.word_matrix(corpus, sentences)
        owner = np.arange(len(bounds)).repeat(bounds[:, 1] - bounds[:, 0])
        by_document = linkage.pooled(words, owner)
        weights = by_document.sqrt().sum(axis=0) * by_document.sign().sum(axis=0) ** 0.5 * self._rarity
        prose = (~corpus.noise[sentences]).cumsum()
        place = (prose - np.concatenate([[0], prose])[owner.searchsorted(owner)] - 1).clip(0)
        scores: Floats = words @ np.sqrt(weights) / (corpus.lengths[sentences] + 8) ** 0.6
        scores *= (0.4 + 1 / (1 + place)) / (1 + 0.05 * owner)
        scores *= np.where(quotes.holds(corpus, sentences, group.terms), 1, 0.4)
        return quotes.shortlist(self.pile, sentences, scores * quotes.fluency(corpus, sentences), self._query)
