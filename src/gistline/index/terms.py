"""Comparing terms by their spelling, and completing one to the whole name that it is part of."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from gistline.index.core import Index
from gistline.index.phrases import Phrases, Term
from gistline.support.arrays import Ints
from gistline.text import flags
from gistline.text.scripts import quarter_words

_LONGEST = 5  # tokens in a completed phrase
_OPENING = 3  # tokens


def within(part: str, whole: str) -> bool:
    """Whether one term is a run of another's words."""
    pattern = re.escape(part) if quarter_words(part) else rf"\b{re.escape(part)}"
    return part.casefold() in whole.casefold() and bool(re.search(pattern, whole, re.IGNORECASE))


def unrepeated(terms: Sequence[Term]) -> list[Term]:
    """Terms with those of one spelling made one, as when two languages stem a name differently."""
    kept: dict[str, Term] = {}
    for term in terms:
        first = kept.setdefault(term.text.casefold(), term)
        if first is not term:
            kept[term.text.casefold()] = first._replace(tokens=np.union1d(first.tokens, term.tokens))
    return list(kept.values())


def alike(one: str, other: str) -> bool:
    """Whether two terms differ only in an ending, as "Brazil" and "Brazilian" do, or by a space."""
    short, long = sorted((one.casefold().replace(" ", ""), other.casefold().replace(" ", "")), key=len)
    return len(short) >= 3 and len(long) <= len(short) + 4 and long.startswith(short[: max(len(short) - 1, 4)])


def completed(phrases: Phrases, term: Term, tokens: Ints) -> Term:
    """A term, or the whole name that most of some of its occurrences are in, such as "Bank of England"."""
    least, size = max(0.7 * len(tokens), min(2, len(tokens))), term.size
    if phrases.corpus.flags[tokens[0]] & flags.UNSPACED:
        size += _is_cut_short(phrases, tokens + size)
    for step in (1, -1):
        while size < _LONGEST and (wider := _widened(phrases, tokens, size, step, least)):
            tokens, size = wider
    return term if size == term.size else phrases.extended(tokens.item(0), size, phrases.spelling(tokens, size))


def _is_cut_short(phrases: Phrases, after: Ints) -> bool:
    """Whether one character always follows a word, which shows that the segmenter cut the word short."""
    corpus = phrases.corpus
    after = after[after < len(corpus.terms)]
    if len(after) < 5 or corpus.token_ends[after[0]] - corpus.token_ends[after[0] - 1] != 1:
        return False
    return bool((corpus.terms[after] == corpus.terms[after[0]]).mean() >= 0.9)


def _widened(phrases: Phrases, tokens: Ints, size: int, step: int, least: float) -> tuple[Ints, int] | None:
    """The occurrences with the next capitalised word on one side, if enough of them agree on it."""
    corpus = phrases.corpus
    for reach in range(1, min(2 if len(tokens) > 2 else 1, _LONGEST - size) + 1):
        edge = tokens + size - 1 if step > 0 else tokens
        beside = np.minimum(np.maximum(edge + step * reach, 0), len(corpus.terms) - 1)
        # Most terms have no usual neighbour at all, which is quick to see.
        if max(Counter(corpus.terms[beside].tolist()).values()) < least:
            break
        later = np.minimum(beside + (step < 0), len(corpus.terms) - 1)
        tied = corpus.gaps[later] & (flags.SPACE | flags.JOINER) != 0
        tied &= phrases.mid_sentence[later] & (beside == edge + step * reach)
        tied &= (corpus.flags[edge] | corpus.flags[tokens]) & flags.CAPITAL != 0
        words = corpus.terms[beside[tied]]
        if len(words) < least:
            break
        # A word that most of them share is the middle one when they are sorted.
        agreed = tied & (corpus.terms[beside] == np.sort(words)[len(words) // 2])
        tokens, beside = tokens[agreed], beside[agreed]
        bits = corpus.flags[beside]
        if len(tokens) < least or (bits[0] & flags.WIDE_STOP and bits[0] & flags.CAPITAL and len(tokens) < 3):
            break
        # A stop word that always has a capital ends a name, as in "Pan Am".
        ends_name = step > 0 and reach == 1 and (bits & (flags.CAPITAL | flags.PERSONAL) == flags.CAPITAL).all()
        if ends_name or not bits[0] & flags.STOP:
            named = (bits & (flags.CAPITAL | flags.ABBREVIATION) == flags.CAPITAL) & phrases.mid_sentence[beside]
            return (tokens - reach * (step < 0), size + reach) if 2 * named.sum() > len(bits) else None
    return None


def opening(index: Index, sentence: int) -> Term:
    """The first words from a sentence on, titles aside, to stand for a text that has no content word."""
    corpus, phrases, sentence = index.corpus, index.phrases, index.past_titles(np.array([sentence])).item()
    token, size = corpus.sentence_bounds.item(sentence), min(corpus.lengths.item(sentence), _OPENING)
    return phrases.find(phrases.spelling(np.array([token]), size))
