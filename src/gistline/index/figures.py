"""Which reports of one event give a figure that a later report has replaced, as "73 dead" replaces "50 dead"."""

import re
from typing import NamedTuple

import numpy as np

from gistline.index.core import Index
from gistline.support.arrays import Floats, Ints
from gistline.text import flags

_FIGURE = re.compile(r"(?<![\w.,:/-])(?:\d{1,3}(?:[,.\u202f\xa0]\d{3})+|\d+)(?![.,:/-]?[\da-zA-Z]|-)")
_UNSPACED_FIGURE = re.compile(r"(?<![\d.,])\d+(?![\d.,年月日时時点])")
_YEAR = re.compile(r"(?:19|20)\d\d")
_REACH = 4  # tokens on either side of a figure, among which the words for what it counts are sought
_SAME_QUANTITY = 0.5  # the cosine from which two such words mean the same, as "dead" and "killed" do
_LARGEST_REVISION = 10  # figures that differ by a larger multiple count different things
_SIMULTANEOUS = 1 / 24  # days
_MOST_FIGURES = 300  # since every pair is compared


class _Figure(NamedTuple):
    place: int
    """Its sentence's, among those given."""
    value: float
    words: tuple[int, int]
    """The terms of the nearest content word on each side, or of one of them twice."""


def standing(index: Index, sentences: Ints, days: Floats) -> Ints:
    """For each sentence about one event, -1 if it gives a replaced figure, 1 if it gives what replaced one, else 0.

    `days` gives each document's moment. Between reports of about the same moment, or where one has no date, the
    larger figure is the later, since counts grow as reports come in. If nothing is dated, nothing is replaced.
    """
    verdicts = np.zeros(len(sentences), np.int64)
    documents = index.corpus.sentence_documents[sentences]
    if np.isnan(days[documents]).all() or not (figures := _figures(index, sentences)):
        return verdicts
    places, values, words = map(np.array, zip(*figures, strict=True))
    meanings, owners = index.vectors.spelled(words), documents[places]
    same = np.einsum("isd,jtd->ijst", meanings, meanings).max(axis=(2, 3)) >= _SAME_QUANTITY
    # In each matrix, the row's figure is the old one and the column's the new.
    ratio, wait = values / values[:, None], days[owners] - days[owners, None]
    later = np.where(np.abs(wait) > _SIMULTANEOUS, wait > 0, ratio > 1)
    replaces = same & later & (np.abs(np.log(ratio)) <= np.log(_LARGEST_REVISION))
    # A report that gives both figures is counting two things.
    also_given = (ratio == 1) @ np.equal.outer(owners, owners)
    replaces &= ~also_given & ~also_given.T
    # A figure that the latest report gives again stands.
    replaced = replaces.any(axis=1)
    current = same & (ratio == 1) & ~replaced
    verdicts[places[current[:, replaces.any(axis=0)].any(axis=1)]] = 1
    verdicts[places[~current.any(axis=1)]] = -1
    return verdicts


def _figures(index: Index, sentences: Ints) -> list[_Figure]:
    """The whole numbers in some sentences, years aside."""
    corpus, found = index.corpus, []
    for place in np.flatnonzero(corpus.counts[sentences, flags.NUMBERS]).tolist():
        sentence = sentences.item(place)
        first, end = corpus.sentence_bounds[sentence : sentence + 2].tolist()
        pattern = _UNSPACED_FIGURE if (corpus.flags[first:end] & flags.UNSPACED).any() else _FIGURE
        for match in pattern.finditer(corpus.text, corpus.starts.item(sentence), corpus.ends.item(sentence)):
            start, stop = corpus.token_starts.searchsorted(match.span()).tolist()
            before = _counted(index, range(start - 1, max(start - _REACH, first) - 1, -1))
            after = _counted(index, range(stop, min(stop + _REACH, end)))
            value = float(re.sub(r"\D", "", match[0]))
            if (words := before + after) and 0 < value < np.inf and not _YEAR.fullmatch(match[0]):
                found.append(_Figure(place, value, (words[0], words[-1])))
        if len(found) >= _MOST_FIGURES:
            break
    return found[:_MOST_FIGURES]


def _counted(index: Index, tokens: range) -> list[int]:
    """The term of the first content word among some tokens, unless a comma or another figure comes first."""
    corpus = index.corpus
    for token in tokens:
        if corpus.flags[token] & flags.NUMBER or corpus.gaps[token + (tokens.step < 0)] & flags.COMMA:
            break
        if not corpus.flags[token] & flags.WIDE_STOP:
            return [corpus.terms.item(token)]
    return []
