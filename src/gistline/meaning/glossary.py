"""The English for single words and set phrases: from a written glossary, or else from the table of word vectors."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from gistline.meaning.table import MISSING, Floats, built_in
from gistline.meaning.words import LONGEST_COMPOUND, rows_of, stems_of
from gistline.text import lexicon
from gistline.text.exact import directions
from gistline.text.languages import word_list

FOLDER = Path(__file__).with_name("glossaries")
WORD = re.compile(r"((?:[^\W\d_]+[\u0300-\u036f\u064b-\u065f\u0900-\u0963]*)+)")
"""A run of letters, with the marks that Latin, Arabic and Hindi letters carry."""
RAREST_IDF = 6.0
"""A word rarer than one in a million is as likely to be a slip or a name as a word of that language."""
_SHORTEST_STEM = 4  # shorter ones join unrelated words, such as "casa" and "caso"
_NEAR = 0.5  # below this cosine the nearest English word is seldom a translation
_SHORTEST_CANDIDATE = 4  # shorter forms in the list of English words are often abbreviations
_FOREIGN_IDF = 1.0  # a word ten times as common in another language is not English
_SHORTEST_PART = {"de": 3, "zh": 1}
"""The languages whose compounds are glossed by their parts, with the fewest letters that a part may have."""
_NEGATING = {"de": ("un",), "zh": ("不", "没", "无", "未")}
"""Prefixes that are glossed apart, because a word's vector lies near that of its opposite."""
_ACCENTS = re.compile("[\u0300-\u036f]")
_CACHED_WORDS = 1 << 17  # which bounds the memory of a long-running process


class Glossary:
    """One language's written entries, which may be none.

    A line of its file is `entry<TAB>gloss`. The gloss is the likeliest sense in feedback, and is empty for a word that
    English leaves out. A phrase has up to three words, joined by spaces even where it has an apostrophe or a hyphen.
    """

    def __init__(self, language: str) -> None:
        path = FOLDER / f"{language}.txt"
        lines = path.read_text("utf-8").splitlines() if path.exists() else []
        self.entries = {entry: gloss for entry, _, gloss in (line.partition("\t") for line in lines)}
        # Where entries fall together, the earlier one wins.
        self._spellings = {_unaccented(entry): gloss for entry, gloss in reversed(self.entries.items())} | self.entries
        words = [entry for entry in reversed(self.entries) if entry.isalpha() and entry not in word_list(language)]
        stems = zip(stems_of(words, language), words, strict=True)
        self._stems = {_unaccented(stem): self.entries[word] for stem, word in stems if len(stem) >= _SHORTEST_STEM}
        self._language = language

    def listed(self, entry: str) -> str | None:
        """The gloss of a normalized word or phrase, which may have been typed without its accents."""
        gloss = self._spellings.get(entry)
        return self._spellings.get(_unaccented(entry)) if gloss is None and not entry.isascii() else gloss

    def inflected(self, word: str) -> str | None:
        """The gloss of a word, or else of another with its stem."""
        gloss = self.listed(word)
        return self._stems.get(_unaccented(stems_of([word], self._language)[0])) if gloss is None else gloss


glossary = cache(Glossary)


@lru_cache(_CACHED_WORDS)
def english_for(word: str, language: str) -> str | None:
    """The gloss of a normalized word; None if it is best left as it is."""
    written = glossary(language)
    if (gloss := written.inflected(word)) is not None:
        return gloss
    if _is_borrowed(word, language):
        return None
    for prefix in _NEGATING.get(language, ()):
        if word.startswith(prefix) and (rest := written.inflected(word.removeprefix(prefix))):
            return f"not {rest}"
    if language == "zh":
        # Single characters mean too many things to be tried first.
        return _nearest(word, language) or _by_parts(word, language)
    return _by_parts(word, language, written_only=True) or _nearest(word, language) or _by_parts(word, language)


def _is_borrowed(word: str, language: str) -> bool:
    """Whether a word is at least as common in English, as a loan or a brand is."""
    own, english = (built_in().idf(rows_of([word], code), np.inf)[0] for code in (language, "en"))
    return word.isascii() and bool(english <= min(own, RAREST_IDF))


def _unaccented(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold().replace("œ", "oe")))


def _by_parts(word: str, language: str, *, written_only: bool = False) -> str | None:
    """The glosses of a compound's parts."""
    if language not in _SHORTEST_PART or len(word) > LONGEST_COMPOUND or (language == "zh" and word.isascii()):
        return None
    written = glossary(language)
    for parts in _cuts(word, _SHORTEST_PART[language]):
        if written_only:
            glosses = [written.inflected(part) if part not in word_list(language) else None for part in parts]
        else:
            glosses = [english_for(part, language) for part in parts]
        if None not in glosses:
            return " ".join(filter(None, glosses))
    return None


def _cuts(word: str, shortest: int) -> Iterator[tuple[str, str]]:
    """The ways to cut a word in two, the evenest first."""
    for place in sorted(range(shortest, len(word) - shortest + 1), key=lambda place: abs(2 * place - len(word))):
        yield word[:place], word[place:]


def _nearest(word: str, language: str) -> str | None:
    rows = rows_of([word], language)
    if rows[0] == MISSING:
        return None
    words, vectors = _candidates()
    cosines = vectors @ directions(built_in().vectors(rows))[0]
    best = int(cosines.argmax())
    return words[best] if cosines[best] >= _NEAR else None


@cache
def english_words() -> list[str]:
    """Common English words, the shorter first. The lexicon's list also holds other languages' commonest."""
    forms = Path(lexicon.__file__).with_name("forms.txt").read_text("ascii").split()
    words = sorted(set(forms), key=lambda word: (len(word), word))
    table = built_in()
    idf = {code: table.idf(rows_of(words, code), np.inf) for code in table.languages}
    kept = idf["en"] < np.min(list(idf.values()), axis=0) + _FOREIGN_IDF
    return [word for word, keep in zip(words, kept.tolist(), strict=True) if keep]


@cache
def _candidates() -> tuple[list[str], Floats]:
    """One English word for each row that a gloss may come from, and its vector. Written glosses are preferred."""
    written = {gloss for path in FOLDER.glob("*.txt") for gloss in glossary(path.stem).entries.values()}
    words = sorted((gloss for gloss in written if gloss.isalpha()), key=lambda word: (len(word), word))
    words += [word for word in english_words() if len(word) >= _SHORTEST_CANDIDATE]
    rows, firsts = np.unique(rows_of(words, "en"), return_index=True)
    found = rows != MISSING
    return [words[place] for place in firsts[found].tolist()], directions(built_in().vectors(rows[found]))
