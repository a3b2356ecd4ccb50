"""The evidence that a sentence answers a question, as named features of the likeliest sentences."""

import numpy as np

from gistline.asking.kinds import CAUSES, expected
from gistline.asking.priors import P
from gistline.index import structure
from gistline.index.arrays import ranges
from gistline.index.scoring import CLOSE, Relevance, Scorer, saturated
from gistline.text import flags
from gistline.text.flags import Floats, Ints, Mask

Features = dict[str, Floats]

REACH = 8
"""Keywords count from so many sentences before and after."""
_STEPS = np.arange(-REACH, REACH + 1)[:, None]
_NEARBY = np.array([0.1, 0.25, 1, 0.4, 0.15], np.float32)
"""In the first pass, what a sentence's keywords count for each sentence from two before it to two after."""
_DOCUMENT_SHARE, _INHERITED_SHARE = 0.5, 0.4
"""In the first pass, what a sentence's document counts, and what the sentences that it stands under do."""
_WITH_NEIGHBOURS = 8
"""So many of the best sentences bring their neighbours into the running."""
_USUAL_LENGTH, _SHORT, _LONG = 25, 6, 40
"""Of a sentence, in tokens."""
_WINDOW = 9
"""In tokens."""
_RAREST = 10_000
_YEAR_DIGITS = 4


class Candidates:
    """The sentences that a quick first pass finds likeliest, in reading order, and what speaks for each."""

    def __init__(self, scorer: Scorer, found: Relevance, count: int) -> None:
        corpus = self._corpus = scorer.corpus
        self._found, self._structure = found, scorer.structure
        self.asked = expected(found.query.text)
        self._counts = found.counts(corpus.sentence_documents, len(corpus.documents))
        self._document_lengths = np.diff(corpus.sentence_bounds[corpus.document_bounds])
        self._saturated = saturated(self._counts, self._document_lengths)
        self.sentences = self._first_pass(count)

        self._documents = corpus.sentence_documents[self.sentences]
        self._lengths = corpus.lengths[self.sentences]
        self._starts = self._lengths.cumsum() - self._lengths
        self._tokens = ranges(corpus.sentence_bounds[self.sentences], corpus.sentence_bounds[self.sentences + 1])
        self._terms, self._flags = corpus.terms[self._tokens], corpus.flags[self._tokens]
        self._matches = found.strengths.take(self._terms, axis=1)
        self._strongest = self._matches.max(0)

    def _first_pass(self, count: int) -> Ints:
        corpus, own = self._corpus, self._found.own
        rough = np.convolve(own, _NEARBY)[2 : 2 + len(own)]
        rough += (_DOCUMENT_SHARE * self._found.weights @ self._saturated)[corpus.sentence_documents]
        for dependents, above in self._structure.dependents:
            rough[dependents] += _INHERITED_SHARE * own[above]
        rough[self._structure.unquotable] = 0
        best = (rough >= max(np.partition(rough, -min(count, len(own)))[-min(count, len(own))], 1e-9)).nonzero()[0]
        best = best[(-rough[best]).argsort(kind="stable")[:count]]
        best = np.unique(np.concatenate((best, best[:_WITH_NEIGHBOURS] - 1, best[:_WITH_NEIGHBOURS] + 1)) % len(own))
        return best[rough[best] > 0]

    def features(self) -> Features:
        """Each feature's value for each sentence. There must be at least one sentence."""
        coverage = self._coverage()
        return coverage | self._document() | self._wording() | self._answer_kind(coverage) | self._form(coverage)

    def _coverage(self) -> Features:
        """The share of the question that is in the sentence, and in ever wider stretches around it."""
        found, corpus, sentences, weights = self._found, self._corpus, self.sentences, self._found.weights
        wanted = sentences + _STEPS
        near = wanted.clip(corpus.document_bounds[self._documents], corpus.document_bounds[self._documents + 1] - 1)
        # A row says nothing about the rows beside it.
        is_row = self._structure.roles[near] == structure.ROW
        around = found.held.take(near, axis=1) * ((near == wanted) & ~(is_row & (_STEPS != 0)))
        own, before, after = around[:, REACH], around[:, REACH - 1], around[:, REACH + 1]
        above = self._structure.above[:, sentences]
        shares = np.array([[P[k]] for k in "header sub leadin head upper".split()], np.float32)
        np.maximum(own, (found.held.take(above, axis=1) * (shares * (above >= 0))).max(1), out=own)
        window = np.maximum(own, np.maximum(before, after))
        paragraph = corpus.sentence_paragraphs[near] == corpus.sentence_paragraphs[sentences]

        query = found.query
        terms = query.terms[:, query.keywords].max(0)
        rare = np.log(np.where(terms >= 0, corpus.ranks[terms], _RAREST) + 10.0) ** 2 * (weights > 0)
        specific = weights * (query.flags[query.keywords] & flags.WIDE_STOP == 0)
        rare, specific = rare / rare.sum(), specific / max(specific.sum(), 1e-9)
        own_share, window_share = weights @ own, weights @ window
        sizes = np.diff(corpus.document_bounds)[self._documents]
        local_idf = np.log((sizes + 1) / (np.minimum(self._counts[:, self._documents], sizes) + 0.5))
        return {
            "own": own_share,
            "own, by stem": weights @ (own == 1),
            "own, squared": own_share**2,
            "own, against the best": own_share / max(own_share.max(), 1e-9),
            "own, by rarity in the language": rare @ own,
            "own, by IDF in the document": (local_idf * own).sum(0) / (found.idf @ (weights > 0)),
            "previous": weights @ before,
            "previous, not own": weights @ np.maximum(before - own, 0),
            "earlier, not own": weights @ np.maximum(around[:, REACH - 3 : REACH - 1].max(1) - own, 0),
            "next": weights @ after,
            "window, against the best": window_share / max(window_share.max(), 1e-9),
            "window, by rarity in the language": rare @ window,
            "window, without general words": specific @ window,
            "five sentences": weights @ around[:, REACH - 2 : REACH + 3].max(1),
            "surroundings": weights @ around.max(1),
            "surroundings, density": weights @ np.sqrt(around.sum(1)) / 2,
            "paragraph": weights @ (around * paragraph).max(1),
        }

    def _document(self) -> Features:
        found, counts, documents = self._found, self._counts, self._documents
        idf = np.log((counts.shape[1] + 1) / ((counts >= CLOSE).sum(1) + 0.5)) * (found.weights > 0)
        openers = self._corpus.document_bounds[documents]
        return {
            "document": found.weights @ self._saturated[:, documents],
            "document, by IDF over documents": idf / idf.sum() @ self._saturated[:, documents],
            "document, density": found.weights
            @ np.log1p(1000 * counts[:, documents] / self._document_lengths[documents])
            / 3,
            "document's opening": found.weights @ found.held[:, openers],
            "place": np.log1p(self.sentences - openers) / 4,
        }

    def _wording(self) -> Features:
        """How closely the sentence follows the question's own words, stop words included."""
        query, weights, starts, count = self._found.query, self._found.weights, self._starts, len(self.sentences)
        same = query.terms.max(0)[:, None] == self._terms
        pairs = same[:-1] & np.roll(same[1:], -1, 1)
        triples = pairs[:-1] & np.roll(pairs[1:], -1, 1)
        stops = same[query.flags & flags.STOP != 0]

        matched = (self._strongest >= CLOSE / 2).nonzero()[0]
        owners = starts.searchsorted(matched, "right") - 1
        keywords = self._matches[:, matched].argmax(0)
        worth = weights[keywords] * self._strongest[matched]
        linked = (owners[1:] == owners[:-1]) & (keywords[1:] != keywords[:-1])
        closeness = linked * (worth[1:] + worth[:-1]) / (matched[1:] - matched[:-1])
        first = np.full(count, _LONG)
        first[self._structure.roles[self.sentences] >= structure.ROW] = _SHORT
        first[owners[::-1]] = np.minimum(matched - starts[owners], _LONG)[::-1]
        return {
            "stop words": self._any(stops).sum(0) / len(same),
            "word pairs": self._any(pairs).sum(0) / len(same),
            "word triples": self._any(triples).sum(0) / len(same),
            "proximity": np.sqrt(np.bincount(owners[1:], closeness, count)),
            "first match": np.log1p(first) / 3,
        }

    def _answer_kind(self, coverage: Features) -> Features:
        """Whether the sentence holds the kind of thing that is asked for, beyond what the question says itself."""
        corpus, asked = self._corpus, self.asked
        new = self._flags * (self._strongest < CLOSE)
        names = new & (flags.CAPITAL | flags.STOP) == flags.CAPITAL
        names[self._starts] = False
        nothing = np.zeros(len(self.sentences))
        features: Features = dict.fromkeys(["number", "time", "year", "name", "reason", "reason, before"], nothing)
        if asked["number"] or asked["time"]:
            features["time" if asked["time"] else "number"] = self._any(new & flags.QUANTITY != 0)
        if asked["time"]:
            widths = corpus.token_ends[self._tokens] - corpus.token_starts[self._tokens]
            features["year"] = self._any((new & flags.NUMBER != 0) & (widths == _YEAR_DIGITS))
        if asked["name"]:
            features["name"] = np.minimum(self._count(names), 2) / 2
        if asked["reason"]:
            features["reason"] = self._any(np.isin(self._terms, corpus.terms_of(CAUSES)[0]))
            features["reason, before"] = coverage["next"]
        features["new words"] = np.log1p(self._count((self._strongest < CLOSE) & (new & flags.STOP == 0))) / 2
        return features

    def _form(self, coverage: Features) -> Features:
        """What the sentence is like, whatever the question. Code and rows are not held to the ways of prose."""
        corpus, sentences, lengths = self._corpus, self.sentences, self._lengths
        prose = self._structure.roles[sentences] < structure.ROW
        opens_on_pronoun = corpus.first_flags[sentences] & (flags.REFERS | flags.POINTS) != 0
        return {
            "length": np.log(lengths) / 2,
            "short": prose * (lengths < _SHORT),
            "long": np.maximum(lengths - _LONG, 0) / 50,
            "capitals and digits": prose * self._count(self._flags & (flags.CAPITAL | flags.NUMBER) != 0) / lengths,
            "opens on a pronoun": opens_on_pronoun * coverage["previous, not own"],
            "holds a pronoun": self._any(self._flags & flags.REFERS != 0) * coverage["previous, not own"],
        }

    def _any(self, tokens: Mask) -> Floats:
        """For each sentence, 1 if any of its tokens is marked."""
        return np.logical_or.reduceat(tokens, self._starts, axis=-1).astype(np.float32)

    def _count(self, tokens: Mask) -> Floats:
        return np.add.reduceat(tokens, self._starts, dtype=np.float32)
