"""The sub-themes of one story or one long report, found among its passages."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gistline.issues import grammar, labels, quotes, titles
from gistline.issues.diverge import Candidates
from gistline.issues.index import Term, ranges
from gistline.issues.pile import Group, Pile, Units
from gistline.issues.themes import Themes
from gistline.text import flags, layout
from gistline.text.flags import Floats, Mask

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

    in_passages = True
    least_new, credit, most_taken, least_bond = 0.5, 0.25, 0.25, 0.65

    def __init__(self, pile: Pile, units: Units, query: Sequence[Term], scorer: quotes.Scorer) -> None:
        super().__init__(pile, units, query)
        self._scorer, count = scorer, len(units.documents)
        self._rarity = -np.log(self.commonness + 0.004)
        self.find(self._worth(), max(2 + (count > 60), count / 100), int(np.clip(count**0.5, 3, 15)))

    def _worth(self) -> Floats:
        """How fit each column is to be a sub-theme."""
        capitalised, several = self.index.capitalised[self.phrases], self.sizes > 1
        rare = np.maximum(self._rarity[self.first_words], self._rarity[self.last_words])
        worth = (rare + several) * (1 + several) * (1 - capitalised / 2) * self.naming * (self.naming > 0.45)
        worth *= (self._cohesion() + 0.1) ** 0.35 * self._standing()
        # What most passages mention is the subject itself, and a name of it no less so in full.
        subject = (self.lengths @ self.by_unit > 0.22 * self.lengths.sum()) & (self.frequency > 3)
        names = (subject & (capitalised > 0.6)).nonzero()[0]
        named = np.isin(self.last_words, self.phrases[names])
        for name in names:
            named |= [labels.alike(self.spelled[name], text) for text in self.spelled]
        slight = np.array([len(text) < 3 and text.isascii() for text in self.spelled], bool) & (capitalised < 0.6)
        return np.asarray(worth * ~(subject | named | slight | (self.vague()[self.last_words] & ~several)))

    def _cohesion(self) -> Floats:
        """How far each column's passages share other words, beyond chance."""
        frequency = self.frequency
        partners = ((self.sizes == 1) & (frequency > 2)).nonzero()[0]
        together = (self.by_unit.T @ self.by_unit[:, partners]).tocoo()
        row, column = together.row, partners[together.col]
        product = frequency[row].astype(np.float64) * frequency[column]
        excess = (together.data - 1.5 - product / len(self.lengths)).clip(0) ** 2 / product
        apart = (self.first_words[row] != self.phrases[column]) & (self.last_words[row] != self.phrases[column])
        return np.bincount(row, excess * apart, len(frequency)).astype(np.float64, copy=False)

    def _standing(self) -> Floats:
        """More for a column that headings use, and little for one seen mostly in them, datelines or speakers' names."""
        index, corpus = self.index, self.corpus
        heading = corpus.kinds[index.sentences] >= layout.HEADING
        opening = (index.tokens - corpus.sentence_bounds[index.sentences] < 3) & corpus.opens_paragraph[index.sentences]
        colons = corpus.gaps & flags.COLON != 0
        tag = (corpus.flags[index.tokens] & flags.UPPER != 0) | (colons | np.roll(colons, -1) | np.roll(colons, -2))[
            index.tokens + 1
        ]
        headed = np.bincount(index.phrases, heading, len(index.counts))[self.phrases]
        plain = np.bincount(index.phrases, ~heading & ~(opening & tag), len(index.counts))[self.phrases]
        return np.asarray((1 + np.minimum(headed, 2) / 2) * np.minimum(plain / self.frequency, 1) ** 2)

    def family(self, column: int) -> list[Term]:
        """The phrase or name that the seed often stands in, and the seed too unless it nearly always does."""
        seed = self.index.term(self.phrases[column])
        term = self.fuller(seed, 0.25, self.frequency > 0)
        if term.size == 1 and term.text.islower():
            term = term._replace(text=grammar.as_noun(self.corpus, term.tokens).lower())
        term = labels.completed(self.index, term, term.tokens)
        return [term] if len(term.tokens) >= 0.75 * len(seed.tokens) else [term, seed]

    def label(self, terms: Sequence[Term]) -> str:
        """The first term; a lone word gains a companion that many of its passages have."""
        seeded = self.mentions(terms[:1]) > 0
        close = [
            term
            for term in terms[1:]
            if not (term.size == 1 and term.text.islower()) and (self.mentions([term])[seeded] > 0).mean() >= 0.3
        ]
        return titles.title_of(self.index, [terms[0], *(close if terms[0].size == 1 else ())])

    def candidates(self, group: Group) -> Candidates:
        """Sentences of its passages that hold its terms and the words that go with them, and matter to the whole."""
        corpus = self.corpus
        sentences = ranges(*self.units.bounds[np.sort(group.units[:_UNITS_READ])].T)
        words = quotes.word_matrix(corpus, sentences)
        weights = np.sqrt((words.sum(axis=0) - 0.8).clip(0) * self._rarity)
        scores = words @ weights / (corpus.lengths[sentences] + 8) ** 0.7 * self._importance[sentences] ** 0.6
        scores *= np.where(corpus.opens_paragraph[sentences], 1.2, 1) * quotes.fluency(corpus, sentences)
        scores *= np.where(quotes.holds(corpus, sentences, group.terms[:1]), 1, 0.6)
        scores *= quotes.bearing(corpus, sentences, group, 0.3)
        return quotes.shortlist(self.pile, sentences, scores, self.query, self.units.of[sentences], 0.8)

    @cached_property
    def _importance(self) -> Floats:
        """Each sentence's worth to a summary of the documents that take part."""
        documents = np.unique(self.units.documents)
        bounds = self.corpus.document_bounds[np.stack([documents, documents + 1], axis=1)]
        scores = np.zeros(len(self.corpus))
        scores[ranges(*bounds.T)] = quotes.summary_scores(self.corpus, bounds, self._scorer)
        return scores
