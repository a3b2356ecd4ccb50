"""Themes, found by taking the term that explains the most units still unexplained, over and over.

A theme is a set of terms, and its members are exactly the units that hold one, so a count can be checked by eye.
"""

from abc import abstractmethod
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from gistline.issues import grammar, labels, opinions, weighting
from gistline.issues.converged import Converged, best_first
from gistline.issues.index import Term, ranges
from gistline.issues.pile import Group, Pile, Units
from gistline.text.flags import Floats, Ints, Mask
from gistline.text.scripts import quarter_words

_VOCABULARY = 3000
_TERMS = 6


class Themes(Converged):
    """The part that the themes of reviews and the sub-themes of a story have in common.

    The commonest phrases are the "columns", and the arrays here have an entry for each.
    """

    least_new: float
    """The share of a seed's units that must be unexplained."""
    credit: float
    """What an explained unit still counts for, while many are unexplained."""
    most_taken: float
    """The share of a term's occurrences that may be inside the terms of earlier themes."""
    least_bond: float
    """The share of a further term's units that must hold the theme's first terms."""

    def __init__(self, pile: Pile, units: Units, query: Sequence[Term]) -> None:
        super().__init__(pile, units)
        self.query, self.lists, index = query, opinions.wordlist(self.corpus), self.index
        counts = index.matrix(units.of, len(units.documents))
        frequency = np.diff(counts.indptr) * ~index.fragments
        self.phrases = best_first(frequency * (frequency >= min(2, frequency.max(initial=0))))[:_VOCABULARY]
        self.frequency, self.sizes = frequency[self.phrases], index.sizes[self.phrases]
        self.by_unit = counts[:, self.phrases].sign().tocsr()
        self.naming = grammar.naming(index, self.phrases)
        first = index.tokens[index.bounds[self.phrases]]
        self.first_words, self.last_words = self.corpus.terms[first], self.corpus.terms[first + self.sizes - 1]
        self.spelled = [text.lower() for text in map(self.corpus.spelling, first.tolist(), self.sizes.tolist())]
        self.commonness = weighting.background(index)[0]
        """For each word of the corpus."""
        # Copies of one text count in a theme's size, but are no evidence that its words belong together.
        self._novelty = 1 / copies(self.by_unit @ np.sqrt(np.arange(2, len(first) + 2) * np.pi)).astype(np.float32)
        self._distinct = self._novelty @ self.by_unit
        self._home = np.full(len(units.documents), -1)
        self._places: dict[str, int] = {}

    @abstractmethod
    def family(self, column: int) -> list[Term]:
        """A seed and the other ways of saying it, the one to name the theme first."""

    @abstractmethod
    def label(self, terms: Sequence[Term]) -> str:
        """A theme's name."""

    def vague(self) -> Mask:
        """For each word of the corpus, whether it is a form of one that is listed as naming no theme."""
        spaced = " ".join(sorted(word for word in self.lists.vague if not quarter_words(word)))
        vague = np.zeros(self.index.word_count + 1, np.bool_)
        vague[[word for reading in self.corpus.terms_of(spaced) for word in reading]] = True
        listed = np.array([text in self.lists.vague for text in self.spelled], np.bool_)
        vague[self.last_words[listed]] = True
        return vague[:-1]

    def find(self, worth: Floats, least: float, most: int, ready: Sequence[list[Term]] = ()) -> None:
        """Find up to `most` themes, each explaining `least` more units. Seeds are columns, or `ready` families."""
        extra = [sparse.csr_array((self.mentions(terms) > 0)[:, None]) for terms in ready]
        seeds = sparse.hstack([self.by_unit, *extra], format="csr", dtype=np.float32)
        unexplained = np.ones(len(self._home), np.float32)
        frequency = unexplained @ seeds
        gain, worth, columns = frequency.copy(), np.append(worth, np.ones(len(ready))), len(worth)
        asked = self.mentions(self.query) > 0
        taken = np.zeros(len(self.corpus.terms), np.bool_)
        found: list[list[Term]] = []
        while len(found) < most:
            credited = gain + self.credit * (frequency - gain) * (unexplained.mean() > 0.3)
            scores = credited * worth * (credited >= np.maximum(least, self.least_new * frequency))
            if not scores.any():
                break
            seed = int(scores.argmax())
            worth[seed] = 0
            family = self.family(seed) if seed < columns else ready[seed - columns]
            if not self._is_free(family[0], taken):
                continue
            terms = self._with_companions(family, worth[:columns] > 0, taken)
            for term in terms:
                taken[_covered(term, taken)] = True
            found.append(terms)
            holding = self.mentions(terms) > 0
            # What the user asked about is in most units, and explains none of them.
            if not self.query or 5 * (holding & asked).sum() < 4 * asked.sum():
                gain -= (unexplained * holding) @ seeds
                unexplained[holding] = 0
        self._settle(found)

    def _is_free(self, term: Term, taken: Mask) -> bool:
        return bool(taken[_covered(term, taken)].mean() * term.size**0.5 <= self.most_taken)

    def _with_companions(self, family: list[Term], usable: Mask, taken: Mask) -> list[Term]:
        """A family, and the phrases that extend it or are mostly found with it."""
        index = self.index
        holding = (self.mentions(family) > 0) * self._novelty
        together, size = holding @ self.by_unit, holding.sum()
        own = set[int]().union(*map(index.words_of, family))
        extends = np.isin(self.first_words, list(own)) | np.isin(self.last_words, list(own))
        specific = (self.commonness[self.first_words] < 0.04) | (self.sizes > 1)
        # A few meetings with an unrelated word may be chance.
        bound = np.where(extends, together >= max(1.9, 0.04 * size), (together >= max(3.5, 0.1 * size)) & specific)
        bound &= ~extends | (index.capitalised[self.phrases] < 0.6) | (family[0].size < 3)
        bound &= together >= np.where(extends, 0.8, self.least_bond) * self._distinct
        bound &= (together >= 2 * size / self._novelty.sum() * self._distinct) & usable & (self.naming > 0.5)
        terms = [term for term in family if self._is_free(term, taken)]
        added = set[int]()
        for phrase in self.phrases[best_first(together * bound * self.sizes**0.5)[:30]].tolist():
            new = set(index.words(phrase)) - own
            if len(terms) < _TERMS and new and added.isdisjoint(new):
                term = labels.completed(index, index.term(phrase), index.occurrences(phrase))
                if self._is_free(term, taken):
                    terms.append(term)
                    added |= index.words_of(term) - own
        return labels.unrepeated(terms)

    def fuller(self, term: Term, share: float, usable: Mask) -> Term:
        """A word as part of the phrase in which it stands for at least a share of its units, if there is one."""
        words = self.corpus.terms[term.tokens[0] :][: term.size]
        holds = np.isin(self.first_words, words[:1]) | np.isin(self.last_words, words[-1:])
        holds &= usable & (self.naming > 0.5) & (self.sizes > term.size)
        holds &= self.frequency >= max(2, share * np.count_nonzero(self.mentions([term])))
        longer = map(self.index.term, self.phrases[best_first(holds * self.frequency * self.sizes)])
        return next((each for each in longer if labels.within(term.text, each.text)), term)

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
        return np.asarray(belief)

    def at_home(self, parents: Sequence[Group]) -> Mask:
        """Whether each unit is mainly about one of some found themes."""
        return np.isin(self._home, [self._places[parent.terms[0].text] for parent in parents])

    def members(self, terms: Sequence[Term], parents: Sequence[Group]) -> Ints:
        """The units that hold a term: first those that are mainly about it, each part by how much it says of it."""
        holding = self.mentions(terms) > 0
        together = holding.astype(np.float32) @ self.by_unit
        typical = self.by_unit @ ((together - 1).clip(0) / (self.frequency + 2))
        fit = typical / (typical.max(initial=0) + 1)
        return best_first(holding * (1 + fit + self.at_home(parents)).round(5))


def copies(fingerprints: Floats) -> Ints:
    """How many times each value occurs."""
    _, which, counts = np.unique(fingerprints, return_inverse=True, return_counts=True)
    return counts[which]


def _covered(term: Term, tokens: Mask) -> Ints:
    return ranges(term.tokens, (term.tokens + term.size).clip(0, len(tokens)))
