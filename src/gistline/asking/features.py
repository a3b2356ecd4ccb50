"""The evidence that a sentence answers a question, as named features of the likeliest sentences."""

from functools import cached_property

import numpy as np

from gistline.asking.kinds import CAUSES, expected
from gistline.index import structure
from gistline.index.scoring import CLOSE, Relevance, Scorer, saturated
from gistline.support.arrays import Floats, Ints, Mask, ranges
from gistline.text import flags

Features = dict[str, Floats | Mask]

REACH = 8
"""Keywords count from so many sentences before and after."""
_STEPS = np.arange(-REACH, REACH + 1)[:, None]
INHERITED = np.array([0.5, 0.7, 0.8, 0.8, 0.6], np.float32)
"""What a keyword counts for a sentence from each thing that it stands under, in the order of `Structure.above`."""
_NEARBY = np.array([0.1, 0.25, 1, 0.4, 0.15], np.float32)
"""In the first pass, what a sentence's keywords count for each sentence from two before it to two after."""
_DOCUMENT_SHARE = 0.5  # in the first pass, what the keywords of a sentence's document count for it
_INHERITED_SHARE = 0.4  # and those of each thing that it stands under
_CODE_FACTOR = 1.4  # code has few words to match, so it is helped into the running for a how-to question
_WITH_NEIGHBOURS = 8
"""So many of the best sentences bring their neighbours into the running."""
_SHORT = 6  # tokens, under which a sentence seldom says anything alone
LONG = 40  # tokens, past which a sentence holds keywords by chance
_YEAR_DIGITS = 4
_TINY = 1e-9  # in place of a divisor of 0


class FirstPass:
    """A rough score for every sentence, by the keywords in and around it."""

    def __init__(self, scorer: Scorer, found: Relevance) -> None:
        corpus, layout, own = scorer.corpus, scorer.structure, found.own
        self.asked = expected(found.query.text)
        self.counts = found.counts(corpus.sentence_documents, len(corpus.documents))
        """Of each keyword in each document."""
        self.document_lengths = np.diff(corpus.sentence_bounds[corpus.document_bounds])
        self.saturated = saturated(self.counts, self.document_lengths)
        self.scores = rough = np.convolve(own, _NEARBY)[2 : 2 + len(own)]
        rough += (_DOCUMENT_SHARE * found.weights @ self.saturated).repeat(np.diff(corpus.document_bounds))
        for dependents, above in layout.dependents:
            rough[dependents] += _INHERITED_SHARE * own[above]
        if self.asked["steps"]:
            rough[layout.roles == structure.CODE] *= _CODE_FACTOR
        rough[layout.unquotable] = 0

    def best(self, count: int) -> Ints:
        """About so many of the likeliest sentences, in reading order."""
        rough = self.scores
        place = max(len(rough) - count, 0)
        best = (rough >= max(np.partition(rough, place)[place], _TINY)).nonzero()[0]
        best = best[(-rough[best]).argsort(kind="stable")[:count]]
        best = np.unique(np.concatenate((best, best[:_WITH_NEIGHBOURS] - 1, best[:_WITH_NEIGHBOURS] + 1)) % len(rough))
        return best[rough[best] > 0]


class Candidates:
    """Some sentences, in reading order, and what their words say for each."""

    def __init__(self, scorer: Scorer, found: Relevance, first: FirstPass, sentences: Ints) -> None:
        corpus = self._corpus = scorer.corpus
        self._found, self._structure, self._first = found, scorer.structure, first
        self.asked, self.sentences = first.asked, sentences
        self._documents = corpus.sentence_documents[self.sentences]
        self._is_prose = self._structure.roles[self.sentences] < structure.ROW
        self._lengths = corpus.lengths[self.sentences]
        self._starts = self._lengths.cumsum() - self._lengths
        self._tokens = ranges(corpus.sentence_bounds[self.sentences], corpus.sentence_bounds[self.sentences + 1])
        self._terms, self._flags = corpus.terms[self._tokens], corpus.flags[self._tokens]
        self._matches = found.strengths.take(self._terms, axis=1)
        self._strongest = self._matches.max(0)

    @cached_property
    def features(self) -> Features:
        """Each feature's value for each sentence. There must be at least one sentence."""
        return self._coverage() | self._document() | self._wording() | self._answer_kind()

    @cached_property
    def windows(self) -> Floats:
        """Each keyword's strongest match in each sentence or the two beside it."""
        windows: Floats = self._around[0][:, REACH - 1 : REACH + 2].max(1)
        return windows

    @cached_property
    def _around(self) -> tuple[Floats, Ints]:
        """Each keyword's match in each sentence within reach of each candidate; and those sentences."""
        held, bounds, wanted = self._found.held, self._corpus.document_bounds, self.sentences + _STEPS
        near = np.minimum(np.maximum(wanted, bounds[self._documents]), bounds[self._documents + 1] - 1)
        # A row says nothing about the sentences beside it.
        counted = (near == wanted) & ((self._structure.roles[near] != structure.ROW) | (_STEPS == 0))
        around = held.take(near, axis=1) * counted
        if self._structure.dependents:
            above = self._structure.above[:, self.sentences]
            inherited = held.take(above, axis=1) * (INHERITED[:, None] * (above >= 0))
            np.maximum(around[:, REACH], inherited.max(1), out=around[:, REACH])
        return around, near

    def _coverage(self) -> Features:
        """The share of the question that is in the sentence, and in ever wider stretches around it."""
        corpus, query, weights = self._corpus, self._found.query, self._found.weights
        around, near = self._around
        own, before, after = around[:, REACH], around[:, REACH - 1], around[:, REACH + 1]
        window = self.windows
        in_paragraph = corpus.sentence_paragraphs[near] == corpus.sentence_paragraphs[self.sentences]
        specific = weights * (query.flags[query.keywords] & flags.WIDE_STOP == 0)
        own_share, window_share, borrowed = weights @ own, weights @ window, weights @ np.maximum(before - own, 0)
        return {
            "own": own_share,
            "own, by stem": weights @ (own == 1),
            "own, against the best": own_share / max(own_share.max(), _TINY),
            "previous": borrowed,
            "previous, after a pronoun": borrowed
            * (corpus.first_flags[self.sentences] & (flags.REFERS | flags.POINTS) > 0),
            "previous, with a pronoun": borrowed * (corpus.marks[self.sentences] & flags.REFERS > 0),
            "earlier": weights @ np.maximum(around[:, REACH - 3 : REACH - 1].max(1) - own, 0),
            "next, for a reason": self.asked["reason"] * weights @ after,
            "window, against the best": window_share / max(window_share.max(), _TINY),
            "window, without general words": specific / max(specific.sum(), _TINY) @ window,
            "paragraph": weights @ (around * in_paragraph).max(1),
            "surroundings": weights @ np.sqrt(around.sum(1)) / 2,
        }

    def _document(self) -> Features:
        weights, counts, documents = self._found.weights, self._first.counts, self._documents
        idf = np.log((counts.shape[1] + 1) / ((counts >= CLOSE).sum(1) + 0.5)) * (weights > 0)
        return {
            "document": idf / max(idf.sum(), _TINY) @ self._first.saturated[:, documents],
            "document, density": weights
            @ np.log1p(1000 * counts[:, documents] / self._first.document_lengths[documents])
            / 3,
            "place": np.log1p(self.sentences - self._corpus.document_bounds[documents]) / 4,
        }

    def _wording(self) -> Features:
        """How closely the sentence follows the question's own words, stop words included; and its length."""
        query, weights, starts, count = self._found.query, self._found.weights, self._starts, len(self.sentences)
        # The same terms, and one that matches nothing to follow the last.
        same = query.terms.max(0)[:LONG, None] == np.append(self._terms, -2)
        stops = same[query.flags[:LONG] & flags.STOP != 0, :-1]

        matched = (self._strongest >= CLOSE / 2).nonzero()[0]
        owners = starts.searchsorted(matched, "right") - 1
        keywords = self._matches[:, matched].argmax(0)
        worth = weights[keywords] * self._strongest[matched]
        linked = (owners[1:] == owners[:-1]) & (keywords[1:] != keywords[:-1])
        closeness = linked * (worth[1:] + worth[:-1]) / (matched[1:] - matched[:-1])
        first = np.where(self._is_prose, LONG, _SHORT)
        first[owners[::-1]] = np.minimum(matched - starts[owners], first[owners])[::-1]
        return {
            "stop words": self._any(stops).sum(0) / len(same),
            "word pairs": self._any(same[:-1, :-1] & same[1:, 1:]).sum(0) / len(same),
            "proximity": np.sqrt(np.bincount(owners[1:], closeness, count)),
            "first match": np.log1p(first) / 3,
            "short": self._is_prose & (self._lengths < _SHORT),
            "long": np.maximum(self._lengths - LONG, 0) / 50,
        }

    def _answer_kind(self) -> Features:
        """Whether the sentence holds the kind of thing that is asked for, beyond what the question says itself."""
        corpus, asked = self._corpus, self.asked
        new = self._flags * (self._strongest < CLOSE)
        features: Features = dict.fromkeys(["number", "time", "year", "name", "reason"], np.zeros(len(self.sentences)))
        if asked["number"] or asked["time"]:
            features["time" if asked["time"] else "number"] = self._any(new & flags.QUANTITY != 0)
        if asked["time"]:
            widths = corpus.token_ends[self._tokens] - corpus.token_starts[self._tokens]
            features["year"] = self._any((new & flags.NUMBER != 0) & (widths == _YEAR_DIGITS))
        if asked["name"]:
            new[self._starts] = 0
            features["name"] = self._any(new & (flags.CAPITAL | flags.STOP) == flags.CAPITAL)
        if asked["reason"]:
            causes = corpus.terms_of(" ".join(CAUSES.get(code, "") for code in corpus.distinct_languages))
            features["reason"] = self._any((self._terms == np.concatenate(causes)[:, None]).any(0))
        return features

    def _any(self, tokens: Mask) -> Mask:
        """For each sentence, whether any of its tokens is marked."""
        marked: Mask = np.logical_or.reduceat(tokens, self._starts, axis=-1)
        return marked
