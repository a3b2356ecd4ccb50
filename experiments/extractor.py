"""Extractor (Turney 2000), by the ten steps in Appendix A of Tang (2001).

The constants lie inside the ranges of the thesis's Table 2 and were set before any measuring. Three of its twelve
parameters (MIN_LENGTH_LOW_RANK, MIN_RANK_LOW_LENGTH and SUPPRESS_PROPER) play no part in those steps.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from gistline.text.languages import word_list

NUM_PHRASES = 15
NUM_WORKING = 75
FACTOR_TWO_ONE = 2.33
FACTOR_THREE_ONE = 5.0
FIRST_LOW_THRESH = 40
FIRST_HIGH_THRESH = 400
FIRST_LOW_FACTOR = 2.0
FIRST_HIGH_FACTOR = 0.65
STEM_LENGTH = 5

Stems = tuple[str, ...]


class Use(NamedTuple):
    """One occurrence of a phrase."""

    place: int
    words: tuple[str, ...]


def extract(text: str, count: int = NUM_PHRASES) -> list[str]:
    """A text's key phrases, best first."""
    uses: dict[Stems, list[Use]] = defaultdict(list)
    for use in _phrases(text):  # Steps 1 and 4.
        uses[tuple(word.lower()[:STEM_LENGTH] for word in use.words)].append(use)
    scores = {stems: _score(found) for stems, found in uses.items()}  # Steps 2 and 5.
    ranked = sorted(scores, key=lambda stems: -scores[stems])
    singles = [stems[0] for stems in ranked if len(stems) == 1][:NUM_WORKING]  # Step 3.
    best = {stem: stems for stems in reversed(ranked) for stem in stems}  # Step 6.
    distinct = dict.fromkeys(best[stem] for stem in singles)  # Step 7.
    return [_spelling(uses[stems]) for stems in distinct][:count]  # Steps 8 to 10.


def _phrases(text: str) -> Iterator[Use]:
    """Runs of one to three words, with no stop word, short word or punctuation inside."""
    stop = word_list("en") | word_list("en-wide")
    run: list[str] = []
    place = 0
    for word, _ in re.findall(r"([^\W\d_]+(?:-[^\W\d_]+)*)|(\n\n|\S)", text):
        place += bool(word)
        run = [*run[-2:], word] if len(word) >= 3 and word.lower() not in stop else []
        yield from (Use(place - length, tuple(run[-length:])) for length in range(1, len(run) + 1))


def _score(uses: list[Use]) -> float:
    first, words = uses[0]
    factor = FIRST_LOW_FACTOR if first < FIRST_LOW_THRESH else FIRST_HIGH_FACTOR if first > FIRST_HIGH_THRESH else 1
    return len(uses) * factor * (1, FACTOR_TWO_ONE, FACTOR_THREE_ONE)[len(words) - 1]


def _spelling(uses: list[Use]) -> str:
    """The commonest whole phrase, with each word as it is written with the fewest capitals."""
    commonest = Counter(" ".join(use.words).lower() for use in uses).most_common(1)[0][0]
    written = [use.words for use in uses if " ".join(use.words).lower() == commonest]
    return " ".join(min(forms, key=lambda word: sum(map(str.isupper, word))) for forms in zip(*written, strict=True))
