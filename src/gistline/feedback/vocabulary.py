"""The words and short phrases of some statements, cut and stemmed as `terms` will match them."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from gistline.feedback.terms import WORD
from gistline.options import TextOptions
from gistline.support.arrays import Ints, Mask
from gistline.text import flags, lexicon
from gistline.text.scripts import HAN, KANA, chinese_words, is_spaced, other_words, runs_of
from gistline.text.words import own_profile

_MOST_TERMS = 4000  # rarer ones add few rows
_LONGEST_PHRASE = 3  # words, as in "work life balance"
_ADDRESS = re.compile(r"(?<!\S)\S*(?:@|://|www\.)\S*|&(?:amp|[lg]t|quot|nbsp)\b")
_TOKEN = re.compile(rf"({WORD.pattern})|[^\s/-]")
"""A word, or "" for a mark that ends a phrase."""


class Use(NamedTuple):
    """A term where it is written."""

    statement: int
    spelling: str
    language: str
    before: str
    """The word before it, or "" after a mark and at the start."""


class Vocabulary(NamedTuple):
    """An entry for each term, the commonest first."""

    stems: list[tuple[str, ...]]
    uses: list[list[Use]]
    spellings: list[str]
    """Its usual form."""
    languages: list[str]
    """The language of that form."""
    holds: sparse.csr_array
    """Statements by terms, with 1 where the one has the other."""
    single: Mask
    """It is one word."""
    general: Mask
    """It ends in a pure verb or an over-general word, by the longer stop list."""
    sizes: Ints
    """The number of words in each statement."""
    stops: Ints
    """And of stop words."""


def vocabulary_of(texts: Sequence[str], languages: Sequence[str], options: TextOptions) -> Vocabulary:
    """Every content word, and every run of them that is written more than once."""
    cut = [_words(text, language) for text, language in zip(texts, languages, strict=True)]
    described = _described(cut, languages, options)
    found: dict[tuple[str, ...], list[Use]] = defaultdict(list)
    stopped, general, stops = Counter[tuple[str, ...]](), set[str](), np.zeros(len(texts), np.int64)
    for place, (words, language) in enumerate(zip(cut, languages, strict=True)):
        run: tuple[str, ...] = ()
        known, space = described[language], " " * is_spaced(texts[place])
        for end, word in enumerate(words, 1):
            stem, bits = known[word]
            if bits & (flags.STOP | flags.NUMBER) or (len(word) == 1 and is_spaced(word)):
                stopped[stem,] += 1
                stops[place] += bool(word and bits & flags.STOP)
                run = ()
                continue
            if bits & flags.WIDE_STOP:
                general.add(word)
            run = (*run, stem)[-_LONGEST_PHRASE:]
            for start in range(end - len(run), end):
                before = words[start - 1] if start else ""
                found[run[start - end :]].append(Use(place, space.join(words[start:end]), language, before))
    # A few rows that were taken for another language do not make "the" a content word, nor is a handle one.
    addresses = Counter(word for text in texts for word in WORD.findall(" ".join(_ADDRESS.findall(text)).lower()))
    stopped.update({key: addresses[uses[0].spelling.lower()] for key, uses in found.items() if addresses})
    kept = [key for key, uses in found.items() if len(uses) > max(stopped.get(key, 0), len(key) > 1)]
    stems = sorted(kept, key=lambda key: (-len(found[key]), key))[:_MOST_TERMS]
    uses = [found[key] for key in stems]
    usual = [Counter(use[1:3] for use in own).most_common(1)[0][0] for own in uses]
    rows = np.array([use.statement for own in uses for use in own], np.int32)
    columns = np.arange(len(uses), dtype=np.int32).repeat(np.array([len(own) for own in uses], np.int64))
    return Vocabulary(
        stems,
        uses,
        [spelling for spelling, _ in usual],
        [language for _, language in usual],
        sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=(len(texts), len(stems))).sign(),
        np.array([len(key) == 1 for key in stems], np.bool_),
        np.array([spelling.split()[-1] in general for spelling, _ in usual], np.bool_),
        np.array([sum(map(bool, words)) for words in cut]),
        stops,
    )


def _words(text: str, language: str) -> list[str]:
    text = _ADDRESS.sub(",", text)
    if not is_spaced(text):
        cut = other_words if language == "ja" else chinese_words
        text = runs_of(HAN + KANA).sub(lambda run: f" {' '.join(cut(run[0]))} ", text)
    return _TOKEN.findall(text)


def _described(
    cut: Sequence[list[str]], languages: Sequence[str], options: TextOptions
) -> dict[str, dict[str, tuple[str, int]]]:
    """The stem and the flags of each language's words."""
    spoken: dict[str, set[str]] = defaultdict(set)
    for words, language in zip(cut, languages, strict=True):
        spoken[language].update(words)
    stated, described = options.get("stop_words"), {}
    lists = None if stated is None else frozenset(stated), frozenset(options.get("extra_stop_words") or ())
    for language, distinct in spoken.items():
        words = sorted(distinct - {""})
        with lexicon.LOCK:
            bits, stems, _ = own_profile(language, *lists).describe(words)
        described[language] = dict(zip(words, zip(stems, bits, strict=True), strict=True)) | {"": ("", flags.STOP)}
    return described
