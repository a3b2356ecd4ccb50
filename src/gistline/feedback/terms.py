"""Where rows hold a theme's terms: phrases in any case or inflection, alone or joined by AND and NOT."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from gistline.feedback.reading import Block
from gistline.text import lexicon
from gistline.text.scripts import is_spaced
from gistline.text.words import normalize, profile

_OPERATOR = re.compile(r" (AND|NOT) ")
WORD = re.compile(r"[^\W_]+")
_STEMS_KEPT = 1 << 17

Place = tuple[int, int]


def holders(block: Block, themes: Sequence[Sequence[str]]) -> Iterator[tuple[int, int, int, Place]]:
    """Given each theme's terms, every term that a row holds: the row, the theme, its rank there and its place."""
    led = defaultdict(list)
    for theme, terms in enumerate(themes):
        for rank, term in enumerate(terms):
            # Shouted text, such as "DOES NOT WORK", is a phrase.
            first, *rest = [term] if term.isupper() and " NOT " in term else _OPERATOR.split(term)
            led[first].append((theme, rank, list(zip(rest[::2], rest[1::2], strict=True))))
    phrases = sorted({*led, *(phrase for own in led.values() for *_, joined in own for _, phrase in joined)})
    finders = {language: _Finder(phrases, language) for language in set(block.languages)}
    for row, (text, language) in enumerate(zip(block.texts, block.languages, strict=True)):
        found = finders[language].places(text) if phrases else {}
        for phrase, places in found.items():
            for theme, rank, joined in led.get(phrase, ()):
                if all((other in found) == (operator == "AND") for operator, other in joined):
                    yield from ((row, theme, rank, place) for place in places)


class _Finder:
    """Finds some phrases in the rows of one language."""

    def __init__(self, phrases: Sequence[str], language: str) -> None:
        self._language = language
        # Unspaced text may be cut into words in several ways, so it is matched letter by letter.
        self._unspaced = [(each, re.compile(re.escape(each), re.I)) for each in phrases if not is_spaced(each)]
        self._by_first = defaultdict(list)
        for phrase in filter(is_spaced, phrases):
            if stems := self._stems(WORD.findall(phrase)):
                self._by_first[stems[0]].append((phrase, stems))

    def places(self, text: str) -> dict[str, list[Place]]:
        found: dict[str, list[Place]] = {}
        if not is_spaced(text):
            found = {p: own for p, pattern in self._unspaced if (own := [m.span() for m in pattern.finditer(text)])}
            text = re.sub("[^\0-\u0e00]", " ", text)
        stems, words = self._stems(WORD.findall(text)), None
        for at, stem in enumerate(stems):
            for phrase, wanted in self._by_first.get(stem, ()):
                if stems[at : at + len(wanted)] == wanted:
                    words = words or list(WORD.finditer(text))
                    found.setdefault(phrase, []).append((words[at].start(), words[at + len(wanted) - 1].end()))
        return found

    def _stems(self, words: list[str]) -> list[str]:
        return [_stem(word, self._language) for word in words]


@lru_cache(_STEMS_KEPT)
def _stem(word: str, language: str) -> str:
    with lexicon.LOCK:
        return profile(language).stems(normalize([word]))[0]
