"""The `concept-space` method: key issues from the concept space, told by anchor sentences (Tang, chapters 5 and 6)."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gistline.errors import OptionError
from gistline.issues import concepts, grammar, labels, titles
from gistline.issues.converged import Converged, best_first
from gistline.issues.diverge import Candidates
from gistline.issues.index import Index, Term, tokens_of
from gistline.issues.pile import Group, Pile
from gistline.options import Choices
from gistline.text import flags, layout
from gistline.text.flags import Floats, Ints

_MOST_TERMS = 5000
_MOST_ANCHORS = 2000
_MOST_ALONE = 40
_FEWEST_PARAGRAPHS = 4


class ConceptSpace(Converged):
    """An issue is a group of terms, and its documents are those that hold one."""

    def __init__(self, pile: Pile, options: Choices) -> None:
        super().__init__(pile, pile.whole(pile.counted))
        self._head_tail = options.get("position") == "head-tail"
        kept = self.units.of >= 0
        self._paragraphs = pile.units(self.corpus.opens_paragraph, kept)
        if len(self._paragraphs.documents) < _FEWEST_PARAGRAPHS:
            self._paragraphs = pile.units(kept, kept)
        found = [tuple(terms) for terms in self._key_issues(options)] or [(labels.opening(pile, self.units),)]
        groups = [Group(_label(self.index, terms), terms, self.members(terms, ())) for terms in found]
        self.groups = labels.distinct(groups)

    def _key_issues(self, options: Choices) -> list[list[Term]]:
        index, paragraphs = self.index, len(self._paragraphs.documents)
        counts = index.matrix(self._paragraphs.of, paragraphs)
        frequency = np.diff(counts.indptr) * ~index.fragments
        ranked = np.lexsort((-index.counts, -frequency))[: min(np.count_nonzero(frequency), _MOST_TERMS)]
        if least := options.get("min_frequency"):
            ranked = ranked[frequency[ranked] >= least]
            if not len(ranked):
                raise OptionError(f"No term is in {least} paragraphs or more; lower min_frequency, or leave it out.")
        else:
            ranked = _without_verbs(index, ranked)[: int(np.clip(min(0.8 * paragraphs, 12 * paragraphs**0.5), 20, 500))]
            ranked = ranked[frequency[ranked] >= min(2, frequency.max(initial=0))]
        weight = options.get("min_weight")
        weights = concepts.cluster_weights(
            counts[:, ranked], index.sizes[ranked], concepts.MIN_WEIGHT if weight is None else weight
        )
        net = options.get("net_threshold") or concepts.NET_THRESHOLD, options.get("net_slope") or concepts.NET_SLOPE
        groups = concepts.classify(weights, options.get("max_terms") or concepts.MAX_TERMS, *net)
        # A rare term that is tied to no other is no issue.
        groups = (group for group in groups if least or len(group) > 1 or group[0] < _MOST_ALONE)
        return [labels.unrepeated([index.term(phrase) for phrase in ranked[group].tolist()]) for group in groups]

    def members(self, terms: Sequence[Term], parents: Sequence[Group]) -> Ints:
        """The anchor documents, by equation 17. Its square root does not change their order."""
        sentences, scores = self._scores(terms)
        return best_first(np.bincount(self.units.of[sentences], scores).astype(np.float64, copy=False))

    def share(self, group: Group) -> float:
        """Its part of the documents, or of a lone document's paragraphs."""
        if len(self.units.documents) > 1:
            return super().share(group)
        holding = self._paragraphs.holding(self.corpus, tokens_of(group.terms))
        return len(np.unique(holding)) / len(self._paragraphs.documents)

    def candidates(self, group: Group) -> Candidates:
        """The best sentence of each anchor document in turn, then the second best of each, and so on."""
        sentences, scores = self._scores(group.terms)
        kinds = self.corpus.kinds[sentences]
        kept = kinds < (layout.HEADING if (kinds < layout.HEADING).any() else layout.HIDDEN)
        sentences, scores = sentences[kept], scores[kept]
        if not len(sentences):
            return self._under_titles(group)
        places = np.zeros(len(self.units.documents), np.int64)
        places[group.units] = np.arange(len(group.units))
        place = places[self.units.of[sentences]]
        order = np.lexsort((-scores, place))
        turn = np.arange(len(order)) - place[order].searchsorted(place[order])
        order = order[turn.argsort(kind="stable")[:_MOST_ANCHORS]]
        return Candidates(sentences[order], scores[order])

    def _under_titles(self, group: Group) -> Candidates:
        """The first sentences of documents that hold the terms only in a title, which is never quoted."""
        firsts = self.pile.past_titles(self.units.bounds[group.units, 0])
        return Candidates(firsts, np.zeros(len(firsts)))

    def _scores(self, terms: Sequence[Term]) -> tuple[Ints, Floats]:
        """The sentences that hold the terms, and the sum of equation 15 or 16 over each one's occurrences."""
        corpus, tokens = self.corpus, tokens_of(terms)
        tokens = tokens[self.units.of[corpus.token_sentences[tokens]] >= 0]
        sentences, which = np.unique(corpus.token_sentences[tokens], return_inverse=True)
        paragraph, document = corpus.sentence_paragraphs[sentences], corpus.sentence_documents[sentences]
        first = corpus.sentence_paragraphs[corpus.document_bounds[document]]
        p = paragraph - first + 1
        if self._head_tail:
            n = corpus.sentence_paragraphs[corpus.document_bounds[document + 1] - 1] - first + 1
            p = np.where(p <= n / 2, p, n - p + 1)
        opening = corpus.sentence_bounds[corpus.paragraph_bounds[paragraph]]
        s = self._word_numbers[tokens] - self._word_numbers[opening][which] + 1
        return sentences, np.bincount(which, 1 / np.sqrt(s), len(sentences)) / p

    @cached_property
    def _word_numbers(self) -> Ints:
        """Tokens that a mark ties together, as in "Corp's" or "7.18", are one word."""
        numbers: Ints = (self.corpus.gaps[:-1] & flags.JOINER == 0).cumsum()
        return numbers


def _without_verbs(index: Index, phrases: Ints) -> Ints:
    """The thesis stops pure verbs, and no list holds them all."""
    verb = grammar.word_classes(index.corpus, index.tokens[index.bounds[phrases]])[1]
    kept = (index.sizes[phrases] > 1) | (index.capitalised[phrases] > 0.6) | (verb < 0.6)
    return phrases[kept] if kept.any() else phrases


def _label(index: Index, terms: Sequence[Term]) -> str:
    """The seed, as part of a longer term where there is one, and the next term."""
    whole = [
        term for term in terms if not any(term is not each and labels.within(term.text, each.text) for each in terms)
    ]
    return titles.title_of(index, sorted(whole or terms, key=lambda term: not labels.within(terms[0].text, term.text)))
