"""Themes' labels: the noun phrase that most of a theme's statements write, or two where it has two halves."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from gistline.describing.labels.titles import capitalised, comma
from gistline.feedback.product import SYNONYMS
from gistline.feedback.space import Space
from gistline.feedback.vocabulary import Vocabulary
from gistline.index.grammar import noun_shares
from gistline.index.phrases import best_first
from gistline.support.arrays import Floats, Ints
from gistline.text.exact import directions

_UNLIKELY = 0.1  # what a word counts for that is never a noun, or that the theme's rows do not write
_SHORTLIST = 20  # words
_MANY = 0.35  # the share from which a phrase stands for its word, a word for its findings, or a second word is added
_AND = {"en": " and ", "de": " und ", "fr": " et ", "es": " y ", "pt": " e ", "it": " e ", "nl": " en ", "ru": " и "}
_AND |= {"zh": "和", "ja": "と"}


class Labeller:
    """Labels in the main language of some statements. It gives none twice."""

    def __init__(self, vocabulary: Vocabulary, space: Space, languages: Sequence[str]) -> None:
        self._vocabulary, self._space, self._taken = vocabulary, space, set[str]()
        self._language = Counter(languages).most_common(1)[0][0]
        self._uses = [[use for use in uses if use.language == self._language] for uses in vocabulary.uses]
        self._nouns = self._noun_shares(vocabulary.spellings)
        written = [len(own) / len(uses) for own, uses in zip(self._uses, vocabulary.uses, strict=True)]
        self._merits = space.weights * space.telling * written
        # "Work life balance" may have a vague noun, but "Great sound" says no more than "Sound".
        fit = vocabulary.single & ((space.weights > 0) | (self._nouns > _UNLIKELY))
        self._named = {vocabulary.stems[term][0] for term in fit.nonzero()[0].tolist()}

    def label(self, statements: Ints, terms: Sequence[int]) -> str | None:
        """The label of a theme with some statements and terms. None if no free word stands for it."""
        holds, words = self._vocabulary.holds[statements], self._space.words
        affinity = (words @ directions(self._space.statements[statements].sum(axis=0)[None])[0]).clip(0)
        merits, counts = self._merits * affinity**2, holds.sum(axis=0)
        # A theme whose rows are all in other languages is named by the nearest word of the main one.
        listed = np.isin(np.arange(len(words)), terms)
        scores = (
            merits
            * (counts + _UNLIKELY)
            * (np.where(listed, 1, _UNLIKELY) if terms else counts > _MANY * len(statements))
        )
        phrases = {word: self._phrase(word, counts) for word in best_first(scores)[:_SHORTLIST].tolist()}
        scores[list(phrases)] *= self._nouns[list(phrases.values())] + _UNLIKELY
        nouns = listed * self._nouns * (self._nouns > 0.5)
        for first in sorted(phrases, key=lambda word: -scores[word]):
            parts = [phrases[first]]
            rest = holds[holds[:, [first]].sum(axis=1) == 0].sum(axis=0)
            seconds = merits * rest * nouns * (words @ words[first] < SYNONYMS)
            if parts == [first] and nouns[first] and seconds.max() > _MANY * scores[first]:
                parts.append(self._phrase(int(seconds.argmax()), rest))
            spelled = list(map(self._spelling, parts))
            label = _AND.get(self._language, comma(spelled[0])).join(spelled)
            if label.casefold() not in self._taken:
                self._taken.add(label.casefold())
                return capitalised(label)
        return None

    def _phrase(self, word: int, counts: Floats) -> int:
        """The longest noun phrase in which a word usually stands, or else the word."""
        stems = self._vocabulary.stems
        usual = ((counts > _MANY * counts[word] + 1) & (self._nouns > 0.5)).nonzero()[0].tolist()
        longer = [t for t in usual if stems[word][0] in stems[t] and self._uses[t] and self._named.issuperset(stems[t])]
        return max([word, *longer], key=lambda term: len(stems[term]))

    def _spelling(self, term: int) -> str:
        """Its usual form, preferring a noun and a plural: "Bags" is a subject, where "Bag" is a word."""
        forms = defaultdict(list)
        for use in self._uses[term]:
            forms[use.spelling if self._language == "de" else use.spelling.lower()].append(use)
        counts = [len(uses) * (1 + form.endswith("s")) for form, uses in forms.items()]
        uses = list(forms.values())[np.argmax((self._noun_shares(list(forms)) + _UNLIKELY) * counts)]
        # Only within a sentence does a capital show a name.
        within = [use.spelling for use in uses if use.before] or [uses[0].spelling.lower()]
        return Counter(within).most_common(1)[0][0]

    def _noun_shares(self, phrases: Sequence[str]) -> Floats:
        return noun_shares([phrase.split()[-1] for phrase in phrases], self._language)
