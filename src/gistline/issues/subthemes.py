"""The sub-themes of one story or one long report, found among its passages."""

from collections.abc import Sequence

import numpy as np

from gistline.issues import labels, quotes, weighting
from gistline.issues.converged import best_first
from gistline.issues.diverge import Candidates
from gistline.issues.index import Term
from gistline.issues.pile import Group, Pile, Units
from gistline.issues.themes import Themes
from gistline.text import layout
from gistline.text.flags import Floats, Ints, Mask

_PASSAGE = 70  # words
_UNITS_READ = 300


def passages(pile: Pile, documents: Mask) -> Units:
    """Paragraphs, with long ones cut at a sentence and a heading joined to what follows."""
    corpus = pile.corpus
    before = corpus.words.cumsum() - corpus.words
    within = (before - before[corpus.paragraph_bounds[corpus.sentence_paragraphs]]) // _PASSAGE
    opens = corpus.opens_paragraph | (np.diff(within, prepend=0) > 0)
    heading = (corpus.kinds == layout.HEADING) | ~pile.shown
    opens[1:] &= ~heading[:-1]
    kept = documents[corpus.sentence_documents]
    prose = kept & ~corpus.noise
    return pile.units(opens, prose | kept & heading if prose.any() else kept)


class Subthemes(Themes):
    """A unit is a passage. A good seed is a specific term whose passages have other words in common."""

    def __init__(self, pile: Pile, units: Units, query: Sequence[Term] = ()) -> None:
        super().__init__(pile, units, query)
        count = len(units.documents)
        self._words = pile.words_in(units)
        self._total = pile.words_in(passages(pile, pile.counted)).sum()
        self._rarity = -np.log(weighting.commonness(self.index).clip(0, 0.8) + 0.004)
        self.find(self._worth(), max(2, count / 100), int(np.clip(count**0.5, 3, 15)), 0.4)

    def _worth(self) -> Floats:
        index, phrases, frequency, count = self.index, self.phrases, self.frequency, len(self._words)
        first, size = index.tokens[index.bounds[phrases]], index.sizes[phrases]
        rare = np.maximum(self._rarity[self.corpus.terms[first]], self._rarity[self.corpus.terms[first + size - 1]])
        together = (self.by_column.T @ self.by_column).tocoo()
        chance = frequency[together.row] * frequency[together.col] / count
        excess = (together.data - 1 - chance).clip(0) ** 2 / (frequency[together.row] * frequency[together.col])
        words = self.corpus.terms[first], self.corpus.terms[first + size - 1]
        apart = np.logical_and.reduce([a[together.row] != b[together.col] for a in words for b in words])
        cohesion = np.bincount(together.row, excess * apart * (size == 1)[together.col], len(phrases))
        headed = np.bincount(index.phrases, self.corpus.kinds[index.sentences] == layout.HEADING, len(index.counts))
        worth = (rare + (size > 1)) * (cohesion + 0.05) ** 0.5 * np.where(size > 1, 1.6, 1)
        worth *= (1 + 0.5 * np.minimum(headed[phrases], 2)) * (1 - 0.4 * index.capitalised[phrases])
        return np.asarray(worth * (frequency <= max(0.22 * count, 3)))

    def family(self, column: int) -> list[Term]:
        """The seed alone."""
        return [self.index.term(self.phrases[column])]

    def label(self, terms: Sequence[Term]) -> str:
        """The seed with the words that it mostly stands beside; a lone word gains its closest companion."""
        own = terms[0].tokens[self.units.of[self.corpus.token_sentences[terms[0].tokens]] >= 0]
        tokens, size = labels.completed(self.index, own, terms[0].size, 0.5)
        text = self.index.spelling(tokens, size)
        return labels.joined([text, *(term.text for term in terms[1:] if size == 1)])

    def share(self, group: Group) -> float:
        """Its passages' part of the prose, in words."""
        return float(self._words[group.units].sum() / self._total)

    def documents(self, group: Group) -> Ints:
        """The documents that hold its passages, those with most first."""
        return best_first(np.bincount(self.units.documents[group.units]).astype(np.float64))

    def candidates(self, group: Group) -> Candidates:
        """Sentences that hold its terms and the words that go with them, early ones first."""
        corpus = self.corpus
        sentences = self.sentences_with(group, group.units[:_UNITS_READ])
        words = quotes.word_matrix(corpus, sentences)
        weights = np.sqrt((words.sum(axis=0) - 0.8).clip(0) * self._rarity)
        place = sentences - corpus.document_bounds[corpus.sentence_documents[sentences]]
        scores = words @ weights / (corpus.lengths[sentences] + 8) ** 0.7 * (1 + 2 / (2 + place))
        scores *= np.where(corpus.opens_paragraph[sentences], 1.2, 1) * quotes.fluency(corpus, sentences)
        scores *= np.where(quotes.holds(corpus, sentences, group.terms[:1]), 1, 0.5)
        return quotes.shortlist(self.pile, sentences, scores, self.query)
