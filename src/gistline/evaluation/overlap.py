"""ROUGE-1, ROUGE-2 and ROUGE-Lsum (Lin 2004), equal to the rouge-score package on English."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from gistline.errors import InputError
from gistline.evaluation.scores import Score
from gistline.evaluation.tokens import language_of, rouge_tokens
from gistline.text.languages import code_of

MEASURES = ("rouge1", "rouge2", "rougeLsum")


class _Text(NamedTuple):
    lines: list[list[str]]
    unigrams: Counter[str]
    bigrams: Counter[tuple[str, str]]


def rouge(
    summary: str, references: str | Sequence[str], *, language: str | None = None, stem: bool = True
) -> dict[str, Score]:
    """Each measure against the reference that gives it the highest F. ROUGE-Lsum takes each line as a sentence."""
    references = [references] if isinstance(references, str) else list(references)
    if not references or not all(isinstance(text, str) for text in (summary, *references)):
        raise InputError("ROUGE needs a summary and at least one reference; give each as text.")
    code = code_of(language) if language else language_of(references)
    ours = _read(summary, code, stem)
    rows = [_compare(ours, _read(reference, code, stem)) for reference in references]
    return {name: max((row[at] for row in rows), key=lambda score: score.f) for at, name in enumerate(MEASURES)}


@lru_cache(16)
def _read(text: str, language: str, stem: bool) -> _Text:
    lines = [tokens for line in text.split("\n") if (tokens := rouge_tokens(line, language, stem))]
    tokens = list(chain.from_iterable(lines))
    return _Text(lines, Counter(tokens), Counter(pairwise(tokens)))


def _compare(summary: _Text, reference: _Text) -> tuple[Score, Score, Score]:
    sizes = summary.unigrams.total(), reference.unigrams.total()
    in_order = Counter(line[place] for line in reference.lines for place in _union(line, summary.lines))
    return (
        Score.of((summary.unigrams & reference.unigrams).total(), *sizes),
        Score.of((summary.bigrams & reference.bigrams).total(), summary.bigrams.total(), reference.bigrams.total()),
        Score.of((in_order & summary.unigrams).total(), *sizes),
    )


def _union(line: list[str], others: list[list[str]]) -> set[int]:
    """The places in a line that lie on its longest common subsequence with any of the others."""
    places: dict[str, int] = {}
    for place, token in enumerate(line):
        places[token] = places.get(token, 0) | 1 << place
    return {place for other in others for place in _subsequence([places.get(token, 0) for token in other], len(line))}


def _subsequence(matches: list[int], size: int) -> Iterator[int]:
    """A longest common subsequence, as places in a line. `matches` has those places, as bits, for each other token.

    Each column of the usual table is one number, with a 0 bit wherever the length grows (Hyyrö 2004). Among equally
    long subsequences, the walk back takes the one that rouge-score takes.
    """
    column = ahead = (1 << size) - 1
    columns = []
    for match in matches:
        if carried := column & match:
            column = ((column + carried) | (column - carried)) & ahead
        columns.append(column)
    for match, column in zip(reversed(matches), reversed(columns), strict=True):
        reach = ((match | ~column) & ahead).bit_length()
        if not reach:
            return
        if match >> (reach - 1) & 1:
            reach -= 1
            yield reach
        ahead = (1 << reach) - 1
