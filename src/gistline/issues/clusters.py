"""Issues that are clusters of units, such as stories or a report's sections, with the terms that describe them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gistline.issues import grammar, labels, linkage, quotes, titles, weighting
from gistline.issues.converged import Converged, best_first
from gistline.issues.diverge import Candidates
from gistline.issues.index import Term, ranges
from gistline.issues.pile import Group, Pile, Units
from gistline.text import flags
from gistline.text.flags import Floats, Ints

_TERMS = 6
_QUOTED_UNITS = 8


class Clusters(Converged):
    """A unit is in one cluster at most, whether or not it holds that cluster's terms."""

    def __init__(self, pile: Pile, units: Units, query: Sequence[Term], scorer: quotes.Scorer) -> None:
        super().__init__(pile, units)
        self._query, self._scorer = query, scorer
        index, count = self.index, len(units.documents)
        starts = self.corpus.sentence_bounds[units.bounds[units.of, 0]]
        into = (index.tokens - starts[index.sentences]).clip(0).astype(np.float32)
        self._counts = index.matrix(units.of, count, 1 + 2 * np.exp(-into / 60))
        """Of units by phrases. An early use counts up to three times, and repeats count for less."""
        self._counts.data **= 0.65
        self._cluster: Ints = np.arange(count)
        self._frequency = np.diff(self._counts.indptr[: index.word_count + 1])
        self._rarity = weighting.rarity(index, self._frequency, count)

    def described(self, cluster: Ints, ranked: Ints, centrality: Floats) -> list[Group]:
        """Some of the clusters as groups, given each unit's cluster and how central it is there."""
        self._cluster = cluster
        members = np.split(np.lexsort((-centrality, cluster)), np.bincount(cluster).cumsum()[:-1])
        return list(map(self._group, (members[each] for each in ranked), self._best_phrases(cluster, ranked)))

    def _best_phrases(self, cluster: Ints, ranked: Ints) -> list[dict[int, float]]:
        """For each cluster, the phrases that most of its units use, early and often, and others do not."""
        index, sizes = self.index, np.bincount(cluster)
        usable = ((index.counts > 1) | (index.sizes == 1)) & ~index.fragments & (index.counts > 0)
        columns = usable.nonzero()[0]
        counts = self._counts[:, columns].tocsr()
        scores, holders = linkage.pooled(counts, cluster), linkage.pooled(counts.sign(), cluster)
        first, size = index.tokens[index.bounds[columns]], index.sizes[columns]
        rare = (self._rarity[self.corpus.terms[first]] + self._rarity[self.corpus.terms[first + size - 1]]) / 2
        own = holders.data / np.bincount(holders.indices, holders.data)[holders.indices]
        holders.data = (holders.data / sizes.repeat(np.diff(holders.indptr))) ** 1.5 * own ** (
            0.7 if self.in_passages else 0.4
        )
        scores = scores * holders
        scores.data *= (rare * np.array([0, 1, 1.5, 1.6])[size] * np.where(index.counts[columns] > 1, 1, 0.4))[
            scores.indices
        ]
        best = linkage.strongest(scores[ranked], 5 * _TERMS)
        distinct, which = np.unique(columns[best.indices], return_inverse=True)
        best.data *= grammar.naming(index, distinct)[which]
        best = linkage.strongest(best, 4 * _TERMS)
        pairs = list(zip(columns[best.indices].tolist(), best.data.tolist(), strict=True))
        return [dict(pairs[start:end]) for start, end in pairwise(best.indptr.tolist())]

    def _group(self, units: Ints, scores: dict[int, float]) -> Group:
        """A cluster with its best phrases that share no word, each in the longest form that it often takes."""
        index, corpus = self.index, self.corpus
        inside = np.zeros(len(self.units.documents) + 1, np.bool_)
        inside[units] = True
        terms: list[Term] = []
        heads: list[titles.Head] = []
        words = {phrase: set(index.words(phrase)) for phrase in scores}
        while words and len(terms) < _TERMS:
            best = next(iter(words))
            longer = (each for each in words if words[best] < words[each] and scores[each] >= 0.3 * scores[best])
            phrase = next(longer, best)
            tokens, size = index.occurrences(phrase), index.sizes.item(phrase)
            own = tokens[inside[self.units.of[corpus.token_sentences[tokens]]]]
            is_name = index.capitalised.item(phrase) > 0.6
            term = Term(index.spelling(own, size), tokens, size)
            prominent = len(terms) < 3 or not any(head.is_name for head in heads)
            if (is_name or corpus.flags[own[0]] & flags.UNSPACED) and (size > 1 or prominent):
                term = labels.completed(index, term, own)
            if not any(labels.alike(term.text, other.text) for other in terms):
                terms.append(term)
                own = term.tokens[inside[self.units.of[corpus.token_sentences[term.tokens]]]]
                opens_with_name = index.capitalised.item(index.words(phrase)[0]) > 0.6 and term.text[0].isupper()
                heads.append(titles.Head(term._replace(tokens=own), is_name or opens_with_name, scores[best]))
            used = words[phrase] | index.words_of(term)
            words = {each: held for each, held in words.items() if used.isdisjoint(held)}
        if not terms:
            terms = [labels.opening(self.pile, self.units, units.item(0))]
            heads = [titles.Head(terms[0], False)]
        return Group(titles.title(index, heads), tuple(labels.unrepeated(terms)), units)

    def members(self, terms: Sequence[Term], parents: Sequence[Group]) -> Ints:
        """The parents' units that still hold a term, and the units that are about the added terms."""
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
        """What the summarizer would take from the most central units, if it holds the terms and stands alone."""
        corpus, bounds = self.corpus, self.units.bounds[group.units[:_QUOTED_UNITS]]
        sentences = ranges(bounds[:, 0], bounds[:, 1])
        owner = np.arange(len(bounds)).repeat(bounds[:, 1] - bounds[:, 0])
        # A unit at the edge of its cluster may not belong in it.
        words = linkage.pooled(quotes.word_matrix(corpus, sentences), owner)
        common = (words.sign().sum(axis=0) - 1).clip(0) * self._rarity**2
        shared = words.sqrt() @ common / np.sqrt(words.sum(axis=1) + 20) + 1e-6
        clusters = self._cluster[group.units[:_QUOTED_UNITS]]
        best = (np.equal.outer(clusters, clusters) * shared).max(axis=1)
        scores = quotes.summary_scores(corpus, bounds, self._scorer) * np.minimum(1.2 * shared / best, 1)[owner] ** 2
        # Among other issues' sentences, an opening needs the least context.
        prose = np.append(0, ~corpus.noise[sentences]).cumsum()
        depth = prose[:-1] - prose[owner.searchsorted(owner)]
        scores *= 0.5 + 0.5 / (1 + depth)
        # The earliest account says what happened, where later ones take that as known.
        earliest = bounds[owner, 0] == self.ordered(bounds[:, 0].tolist())[0]
        scores[earliest & (depth == 0)] *= 1.5
        scores *= quotes.bearing(corpus, sentences, group, 0.5) * quotes.fluency(corpus, sentences)
        scores *= np.where(quotes.holds(corpus, sentences, group.terms[:2]), 1, 0.75)
        return quotes.shortlist(self.pile, sentences, scores, self._query, owner, 0.8)
