"""Which articles are about a subject that the user names.

One that holds the subject's words in a row is. The others are judged by a logistic regression, the likeliest first.
`python -m training.subjects` fits it and measures it.
"""

import json
import re
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from scipy.special import expit

from gistline.index.core import Index
from gistline.index.phrases import NAME_SHARE
from gistline.index.units import Units
from gistline.meaning import reranker
from gistline.phrases import usage
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text import flags
from gistline.text.scripts import flatten

WEIGHTS = Path(__file__).with_name("subject_weights.json")
LEAST_CHANCE = 0.4  # under a half, since a missed article costs the reader more than a stray one
ROUND = 24  # articles judged at a time; a further round follows only while they keep being about the subject
_MOST_ROUNDS = 8  # so that the work does not grow with the collection
_FRUITFUL = 3  # articles of a round that must be about the subject for another to follow
_OPENING_WORDS = 60  # the headline and the lead, which say what an article is about
_BM25_SHARE = 0.5  # beside the word vectors, in choosing which articles to judge

Features = dict[str, Floats]
Weights = Mapping[str, Mapping[str, float]]
"""For "english" and for "words", which judges other languages without the reranker: a weight for each feature."""


@cache
def shipped() -> Weights:
    weights: Weights = json.loads(WEIGHTS.read_text("utf-8"))
    return weights


class Articles:
    """Some articles, or parts of documents, in which any number of subjects are sought."""

    def __init__(self, index: Index, units: Units) -> None:
        self.index, self.units = index, units
        self.vectors = index.vectors.table_units(units.of, len(units))

    def opening(self, unit: int) -> str:
        corpus, (first, end) = self.index.corpus, self.units.bounds[unit].tolist()
        count = corpus.words[first:end].cumsum().searchsorted(_OPENING_WORDS) + 1
        return ". ".join(flatten(corpus.sentence_text(each)).rstrip(".") for each in range(first, end)[:count])


class Subject:
    """One subject, and the evidence for it in some articles."""

    def __init__(self, articles: Articles, text: str) -> None:
        self._articles, self._index, self._units = articles, articles.index, articles.units
        self._is_exact = text.startswith(('"', "“")) and text.endswith(('"', "”"))
        self._text = text.strip('"“”')
        self._relevance = self._index.scorer.match(self._text)
        self._uses = self._index.phrases.find(self._text).tokens

    def about(self, weights: Weights | None = None) -> Mask:
        """Whether each article is about the subject."""
        chosen = self._holding(self._mentions)
        for start in range(0, min(len(self.candidates), _MOST_ROUNDS * ROUND), ROUND):
            judged = self.candidates[start : start + ROUND]
            chosen[judged] = self._chances(judged, weights or shipped()) >= LEAST_CHANCE
            if chosen[judged].sum() < _FRUITFUL:
                break
        return chosen

    def naming(self) -> Mask:
        """The sentences that name the subject, and of each article that does not the one with most of its words."""
        corpus, of, own = self._index.corpus, self._units.of, self._relevance.own * self._index.shown
        named = np.bincount(corpus.token_sentences[self._mentions], minlength=len(corpus)) > 0
        most = np.zeros(len(self._units) + 1, own.dtype)
        np.maximum.at(most, of, own)
        naming: Mask = named | ((own > 0) & (own == most[of]) & ~self._units.mask(of[named & (of >= 0)])[of])
        return naming

    @cached_property
    def candidates(self) -> Ints:
        """The articles that do not hold the subject's words in a row, the likeliest first."""
        if self._is_exact or not len(self._relevance.query.keywords) or self._is_absent_name:
            return np.zeros(0, np.int64)
        by_words = self._relevance.units(self._units.of, len(self._units))
        rough = self._cosines / max(self._cosines.std(), 1e-6) + _BM25_SHARE * by_words / max(by_words.std(), 1e-6)
        order = np.argsort(-rough.round(5), kind="stable")
        return order[~self._holding(self._uses)[order]]

    def features(self, units: Ints, *, english: bool) -> Features:
        strongest = np.zeros((len(self._relevance.best), len(self._units) + 1))
        for keyword, strengths in zip(strongest, self._relevance.held, strict=True):
            np.maximum.at(keyword, self._units.of, strengths)
        strongest, rarity = strongest[:, units], self._relevance.meanings.idf[:, None]
        features = {
            "bias": np.ones(len(units)),
            "cosine": self._cosines[units],
            "weakest keyword": strongest.min(axis=0),
            # Another company or country is near in meaning, and is still not the one that was named.
            "name": np.full(len(units), self._name_likeness),
            # A rare word of a name, such as a surname, is often written alone.
            "rarest word of a name": self._name_likeness * (rarity * (strongest == 1)).max(axis=0),
        }
        if english:
            features["reranker"] = reranker.scores(self._text, list(map(self._articles.opening, units.tolist())))
        return features

    def _chances(self, units: Ints, weights: Weights) -> Floats:
        corpus, chances = self._index.corpus, np.zeros(len(units))
        is_english = np.array([corpus.languages[each] == "en" for each in self._units.documents[units].tolist()])
        is_english &= self._relevance.query.language == "en" and not self._relevance.foreign
        for model, own in (("english", is_english), ("words", ~is_english)):
            if own.any():
                features = self.features(units[own], english=model == "english")
                chances[own] = expit(sum(weights[model][name] * values for name, values in features.items()))
        return chances

    @cached_property
    def _mentions(self) -> Ints:
        """Where the subject's words stand. "Apple" is not "apple", if quoted or if these articles use it as a name."""
        corpus, uses = self._index.corpus, self._uses
        is_capital = corpus.flags[uses] & flags.CAPITAL != 0
        telling = is_capital[self._index.phrases.mid_sentence[uses]]
        is_name = self._is_exact or self._text.isupper() or (len(telling) and telling.mean() > NAME_SHARE)
        if not (self._text[0].isupper() and is_name):
            return uses
        # The first word must be spelled as it was typed, since "Shells" and "Us" have the stems of "Shell" and "US".
        first = re.split(r"\W", self._text)[0]
        return uses[np.array([corpus.spelling(each) in (first, first.upper()) for each in uses.tolist()], np.bool_)]

    @property
    def _is_absent_name(self) -> bool:
        """A name of which no article has a word is not sought by meaning."""
        return not self._relevance.bears and self._name_likeness > NAME_SHARE

    @cached_property
    def _name_likeness(self) -> float:
        """From 0 to 1: how often ordinary text gives capitals to the words of a subject that was typed with them."""
        query = self._relevance.query
        if (query.flags[query.keywords] & (flags.CAPITAL | flags.NUMBER) == 0).any():
            return 0.0
        rows = usage.table("en").look_up([query.words[each] for each in query.keywords.tolist()])
        known, capital = (rows[:, usage.COLUMNS.index(name)] for name in ("known", "capital"))
        return float(np.where(known, capital, 1).mean())

    @cached_property
    def _cosines(self) -> Floats:
        subject = self._index.vectors.table_texts([self._text])[0]
        cosines: Floats = np.einsum("nd,d->n", self._articles.vectors, subject)
        return cosines

    def _holding(self, tokens: Ints) -> Mask:
        return self._units.mask(self._units.holding(tokens))[:-1]
