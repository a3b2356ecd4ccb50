"""Stories in a pile of articles: groups of documents that use the same uncommon words."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gistline.issues import grammar, labels, linkage, quotes, weighting
from gistline.issues.converged import Converged, best_first
from gistline.issues.diverge import TOLD, Candidates
from gistline.issues.index import Term, ranges
from gistline.issues.pile import Group, Pile, Units
from gistline.text import flags
from gistline.text.flags import Floats, Ints

_SAME_STORY = 0.072
_SAME_SUBJECT = 0.057
_WORDS_KEPT = 80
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
        self._frequency = frequency
        self._rarity = weighting.rarity(index, frequency, count)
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
        self.groups = labels.distinct(
            list(map(self._group, (members[each] for each in ranked), self._best_phrases(ranked)))
        )
        return self

    def _best_phrases(self, stories: Ints) -> list[dict[int, float]]:
        """For each story, the phrases that most of its documents use, early and often, and other stories do not."""
        index, story, sizes = self.index, self._story, self._sizes
        usable = ((index.counts > 1) | (index.sizes == 1)) & ~index.fragments & (index.counts > 0)
        columns = usable.nonzero()[0]
        counts = self._counts[:, columns].tocsr()
        scores, holders = linkage.pooled(counts, story), linkage.pooled(counts.sign(), story)
        first, size = index.tokens[index.bounds[columns]], index.sizes[columns]
        rare = (self._rarity[self.corpus.terms[first]] + self._rarity[self.corpus.terms[first + size - 1]]) / 2
        own = holders.data / np.bincount(holders.indices, holders.data)[holders.indices]
        holders.data = (holders.data / sizes.repeat(np.diff(holders.indptr))) ** 1.5 * own**0.4
        scores = scores * holders
        scores.data *= (rare * np.array([0, 1, 1.5, 1.6])[size])[scores.indices]
        best = linkage.strongest(scores[stories], 5 * _TERMS)
        distinct, which = np.unique(columns[best.indices], return_inverse=True)
        best.data *= grammar.naming(index, distinct)[which]
        best = linkage.strongest(best, 4 * _TERMS)
        pairs = list(zip(columns[best.indices].tolist(), best.data.tolist(), strict=True))
        return [dict(pairs[start:end]) for start, end in pairwise(best.indptr.tolist())]

    def _group(self, units: Ints, scores: dict[int, float]) -> Group:
        """A story with its best phrases that share no word, each in the longest form that it often takes."""
        index, corpus = self.index, self.corpus
        inside = np.zeros(len(self.units.documents) + 1, np.bool_)
        inside[units] = True
        terms: list[Term] = []
        heads: list[tuple[str, bool, float]] = []
        words = {phrase: set(index.words(phrase)) for phrase in scores}
        while words and len(terms) < _TERMS:
            best = next(iter(words))
            longer = (each for each in words if words[best] < words[each] and scores[each] >= 0.3 * scores[best])
            phrase = next(longer, best)
            tokens, size = index.occurrences(phrase), index.sizes.item(phrase)
            own = tokens[inside[self.units.of[corpus.token_sentences[tokens]]]]
            is_name = index.capitalised.item(phrase) > 0.6
            term = Term(index.spelling(own, size), tokens, size)
            if (is_name or corpus.flags[own[0]] & flags.UNSPACED) and (size == 3 or len(terms) < 3):
                term = labels.completed(index, term, own)
            if not any(labels.alike(term.text, other.text) for other in terms):
                terms.append(term)
                heads.append((term.text, is_name, scores[best]))
            used = words[phrase] | index.words_of(term)
            words = {each: held for each, held in words.items() if used.isdisjoint(held)}
        if not terms:
            terms = [labels.opening(self.pile, self.units, units.item(0))]
            heads = [(terms[0].text, False, 1)]
        return Group(_label(heads, terms[0].size), tuple(labels.unrepeated(terms)), units)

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
        holders = by_document.sign().sum(axis=0)
        own = holders * len(group.units) / len(bounds) / np.maximum(self._frequency, 1)
        weights = by_document.sqrt().sum(axis=0) * np.sqrt(holders * own.clip(0, 1)) * self._rarity
        prose = (~corpus.noise[sentences]).cumsum()
        place = (prose - np.concatenate([[0], prose])[owner.searchsorted(owner)] - 1).clip(0)
        scores: Floats = words @ np.sqrt(weights) / (corpus.lengths[sentences] + 8) ** 0.6
        scores *= (0.4 + 1 / (1 + place)) / (1 + 0.05 * owner)
        scores *= np.where(quotes.holds(corpus, sentences, group.terms), 1, 0.4)
        return quotes.shortlist(self.pile, sentences, scores * quotes.fluency(corpus, sentences), self._query)


def _label(heads: list[tuple[str, bool, float]], size: int) -> str:
    """The best phrase and, if it needs one, a second: best of all a name with a common noun, to say who and what."""
    (text, is_name, top), *others = heads
    if size >= 3 and not is_name:
        return labels.capitalised(text)
    contrasting = [other for other, kind, score in others if kind != is_name and score >= 0.4 * top]
    return labels.joined([text, *contrasting, *(other for other, _, score in others if size < 2 or score >= 0.4 * top)])
