"""Themes, found by taking the term that explains the most units still unexplained, over and over.

A theme is a set of terms, and its members are exactly the units that hold one, so a count can be checked by eye.
"""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np

from gistline.issues import labels
from gistline.issues.converged import Converged, best_first
from gistline.issues.index import Term, tally, tokens_of
from gistline.issues.pile import Group, Pile, Units
from gistline.text.flags import Floats, Ints, Mask

_VOCABULARY = 3000
_TERMS = 6


class Themes(Converged):
    """The part that the themes of reviews and the sub-themes of a story have in common."""

    def __init__(self, pile: Pile, units: Units, query: Sequence[Term]) -> None:
        super().__init__(pile, units)
        self.query = query
        counts = self.index.matrix(units.of, len(units.documents))
        frequency = np.diff(counts.indptr) * ~self.index.fragments
        self.phrases = best_first(frequency * (frequency >= min(2, frequency.max(initial=0))))[:_VOCABULARY]
        """The phrases that may be terms. Arrays over "columns" follow this order."""
        self.frequency = frequency[self.phrases]
        self.by_column = counts[:, self.phrases].sign()
        self.by_unit = self.by_column.tocsr()
        self._home = np.full(len(units.documents), -1)

    @abstractmethod
    def family(self, column: int) -> list[Term]:
        """A seed and the other ways of saying it, the one to name the theme first."""

    @abstractmethod
    def label(self, terms: Sequence[Term]) -> str:
        """A theme's name."""

    def find(self, worth: Floats, least: float, most: int, least_new: float) -> None:
        """Find up to `most` themes. A seed needs `least` unexplained units, and `least_new` of its own to be such."""
        unexplained = np.ones(len(self.units.documents), np.float32)
        asked = self.mentions(self.query) > 0
        taken = np.zeros(len(self.corpus.terms), np.bool_)
        worth, gain = worth.copy(), self.frequency.astype(np.float32)
        found: list[list[Term]] = []
        while len(found) < most:
            scores = gain * worth * (gain >= np.maximum(least, least_new * self.frequency))
            if not scores.any():
                break
            seed = int(scores.argmax())
            worth[seed] = 0
            if taken[self.index.occurrences(self.phrases[seed])].mean() > 0.5:
                continue
            terms = self._with_companions(self.family(seed), worth > 0, taken)
            for term in terms:
                taken[
                    term.tokens[:, None] + np.arange(term.size if term.tokens[-1] + term.size <= len(taken) else 1)
                ] = 1
            found.append(terms)
            holding = self.mentions(terms) > 0
            # What the user asked about is in most units, and explains none of them.
            if not (self.query and 2 * (holding & asked).sum() > asked.sum() and len(found) == 1):
                gain -= (unexplained * holding) @ self.by_unit
                unexplained[holding] = 0
        self._settle(found)

    def _with_companions(self, family: list[Term], usable: Mask, taken: Mask) -> list[Term]:
        """A family, and the terms that are mostly found with it."""
        holding = self.mentions(family) > 0
        together = holding.astype(np.float32) @ self.by_unit
        bound = (together >= max(2, 0.03 * holding.sum())) & (together >= 0.65 * self.frequency)
        bound &= together >= 2 * holding.mean() * self.frequency
        terms = list(family)
        for column in best_first(together * bound * usable * self.index.sizes[self.phrases] ** 0.5)[:30].tolist():
            term = self.index.term(self.phrases[column])
            repeats = any(labels.within(term.text, other.text) for other in terms)
            if len(terms) < max(_TERMS, len(family) + 2) and not repeats and taken[term.tokens].mean() < 0.5:
                terms.append(term)
        return labels.unrepeated(terms)

    def _settle(self, found: list[list[Term]]) -> None:
        """Give each unit a home among the themes that it raises, and rank the themes and their members."""
        if not found:
            return
        member = np.stack([self.mentions(terms) > 0 for terms in found], axis=1)
        belief = self._beliefs(member)
        self._home = np.where(member.any(axis=1), belief.argmax(axis=1), -1)
        self._places = {terms[0].text: place for place, terms in enumerate(found)}
        groups = [Group(self.label(terms), tuple(terms), member[:, 0].nonzero()[0]) for terms in found]
        groups = [group._replace(units=self.members(group.terms, [group])) for group in groups]
        self.groups = labels.distinct(sorted(groups, key=lambda group: -self.share(group)))

    def _beliefs(self, member: Mask) -> Floats:
        """The chance that each unit is mainly about each of its themes: naive Bayes, with the unit left out."""
        words = self.by_unit
        prior = 300 * self.frequency / self.frequency.sum()
        lengths = np.diff(words.indptr)
        rows = [column.nonzero()[0] for column in member.T]
        belief = (member / np.maximum(member.sum(axis=1, keepdims=True), 1)).astype(np.float32)
        for _ in range(3):
            fit = np.full(member.shape, -1e9, np.float32)
            for theme, units in enumerate(rows):
                own, weight, size = words[units], belief[units, theme], lengths[units]
                totals = weight @ own
                own.data = np.log((totals[own.indices] - weight.repeat(size)).clip(0) + prior[own.indices])
                fit[units, theme] = own.sum(axis=1) - size * np.log(totals.sum() - weight * size + 300)
            belief = np.exp((fit - fit.max(axis=1, keepdims=True)) / 2) * member
            belief /= np.maximum(belief.sum(axis=1, keepdims=True), 1e-9)
        return belief

    def at_home(self, parents: Sequence[Group]) -> Mask:
        """Whether each unit is mainly about one of some found themes."""
        return np.isin(self._home, [self._places[parent.terms[0].text] for parent in parents])

    def members(self, terms: Sequence[Term], parents: Sequence[Group]) -> Ints:
        """The units that hold a term: first those that are mainly about it, each part by how much it says of it."""
        counts = tally(terms, self.corpus, self.units.of, len(self.units.documents))
        holding = counts.sum(axis=1) > 0
        together = holding.astype(np.float32) @ self.by_unit
        typical = self.by_unit @ ((together - 1).clip(0) / (self.frequency + 2))
        fit = typical / (typical.max(initial=0) + 1)
        return best_first(holding * (1 + fit + self.at_home(parents)).round(5))

    def sentences_with(self, group: Group, units: Ints) -> Ints:
        """The sentences of some of a theme's units that hold its terms, or that follow a title which does."""
        sentences = np.unique(self.corpus.token_sentences[tokens_of(group.terms)])
        sentences = sentences[np.isin(self.units.of[sentences], units)]
        headed = self.corpus.noise[sentences] & (sentences + 1 < self.units.bounds[self.units.of[sentences], 1])
        return np.unique(sentences + headed)
