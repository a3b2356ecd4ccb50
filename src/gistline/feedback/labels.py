"""Themes' labels: the noun phrase that most of a theme's statements write, or two where it has two halves."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from gistline.describing.titles import capitalised, comma
from gistline.feedback.space import Space
from gistline.feedback.vocabulary import Vocabulary
from gistline.index.grammar import noun_shares
from gistline.index.phrases import best_first
from gistline.text.exact import directions
from gistline.text.flags import Floats, Ints

_NO_NOUN = 0.1  # what a word that is never a noun counts for
_USUAL_FORM = 0.4  # the share of a word's statements from which a longer phrase stands for it
_SECOND_HALF = 0.35  # of the first word's score, which a second must have in the statements that lack the first
_SYNONYMS = 0.7  # the cosine from which a second word adds nothing
_AND = {"en": " and ", "de": " und ", "fr": " et ", "es": " y ", "pt": " e ", "it": " e ", "nl": " en ", "ru": " и "}
_AND |= {"zh": "和", "ja": "と"}


class Labeller:
    """Labels in the main language of some statements. It gives none twice."""

    def __init__(self, vocabulary: Vocabulary, space: Space, languages: Sequence[str]) -> None:
        self._vocabulary, self._space = vocabulary, space
        self._language = Counter(languages).most_common(1)[0][0]
        self._forms = [
            Counter(use.spelling for use in uses if use.language == self._language) for uses in vocabulary.uses
        ]
        spellings = [self._spelling(term) for term in range(len(self._forms))]
        self._nouns = noun_shares([each.split()[-1] for each in spellings], self._language)
        written = np.array(
            [forms.total() / len(uses) for forms, uses in zip(self._forms, vocabulary.uses, strict=True)]
        )
        self._merits = space.weights * space.telling * (self._nouns + _NO_NOUN) * written
        self._taken: set[str] = set()

    def label(self, statements: Ints, terms: Sequence[int]) -> str | None:
        """The label of a theme with some statements and terms. None if every word for it is taken."""
        holds, words = self._vocabulary.holds[statements], self._space.words
        affinity = (words @ directions(self._space.statements[statements].sum(axis=0)[None])[0]).clip(0)
        merits = self._merits * affinity**2
        # A word that none of them writes still has a score, for a theme whose rows are all in other languages.
        counts = holds.sum(axis=0)
        scores = merits * (counts + _NO_NOUN * affinity)
        for first in best_first(scores).tolist():
            label = self._spelling(phrase := self._phrase(first, counts))
            rest = holds[holds[:, [first]].sum(axis=1) == 0].sum(axis=0)
            seconds = merits * rest * (words @ words[first] < _SYNONYMS) * (self._nouns > 0.5)
            seconds *= np.isin(np.arange(len(words)), terms)
            if phrase == first and self._nouns[first] > 0.5 and seconds.max() > _SECOND_HALF * scores[first]:
                label += _AND.get(self._language, comma(label)) + self._spelling(
                    self._phrase(int(seconds.argmax()), rest)
                )
            if label.casefold() not in self._taken:
                self._taken.add(label.casefold())
                return capitalised(label)
        return None

    def _phrase(self, word: int, counts: Floats) -> int:
        """The longest noun phrase in which a word usually stands, or else the word."""
        stems = self._vocabulary.stems
        usual = (counts >= max(_USUAL_FORM * counts[word], 2)) & (self._nouns > 0.5) & ~self._vocabulary.general
        longer = [term for term in usual.nonzero()[0].tolist() if stems[word][0] in stems[term] and self._forms[term]]
        return max([word, *longer], key=lambda term: len(stems[term]))

    def _spelling(self, term: int) -> str:
        """Its usual form within a sentence, much preferring a noun and then a plural."""
        forms = self._forms[term]
        if len(forms) < 2:
            return next(iter(forms), self._vocabulary.spellings[term])
        nouns = noun_shares([form.split()[-1] for form in forms], self._language)
        scores = [
            n * (noun + _NO_NOUN) ** 2 * (1 + form.endswith("s")) * (1 + form.islower())
            for (form, n), noun in zip(forms.items(), nouns.tolist(), strict=True)
        ]
        return list(forms)[int(np.argmax(scores))]
