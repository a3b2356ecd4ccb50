"""Where terms stand in passages, and the part of each passage that a list shows."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from gistline.document import Document
from gistline.rendering.safety import UNSAFE
from gistline.text.corpus import Corpus
from gistline.text.scripts import quarter_words

Span = tuple[int, int]

_EXCERPT = 240  # characters of a list's entry, about four lines of the pane
_LEAD_IN = 70  # characters before the first mark, about one line
_LONGEST_WORD = 20  # characters within which a cut looks for a space
_LONGEST_MARK = 500  # characters that are shown of one, since a statement may run on with no stop
_SENTENCE_END = re.compile(r"([.!?]+(?=\s)|[。！？]|(?=\n\n))\s*")
_ANALYSED = 20_000
"""The most characters of one passage that are searched for inflected terms."""


def occurrences(texts: Sequence[str], terms: Sequence[Sequence[str]]) -> list[list[Span]]:
    """For each text, where its terms stand in any inflection, in order and without overlaps."""
    if not any(terms):
        return [[] for _ in texts]
    literal = [_literal(text, wanted) for text, wanted in zip(texts, terms, strict=True)]
    # Of a huge passage, only the stretch around the first literal match is analysed.
    skips = [max(spans[0][0] - _ANALYSED // 2, 0) if spans else 0 for spans in literal]
    corpus = Corpus([Document(text[skip : skip + _ANALYSED]) for text, skip in zip(texts, skips, strict=True)])
    readings = {term: corpus.terms_of(term) for term in set().union(*terms)}
    bounds = corpus.sentence_bounds[corpus.document_bounds].tolist()
    found = []
    for index, wanted in enumerate(terms):
        tokens, shift = slice(*bounds[index : index + 2]), skips[index] - corpus.offsets.item(index)
        starts, ends = corpus.token_starts[tokens].tolist(), corpus.token_ends[tokens].tolist()
        runs = _runs(corpus.terms[tokens].tolist(), [reading for term in wanted for reading in readings[term]])
        found.append(joined([*literal[index], *((starts[a] + shift, ends[b - 1] + shift) for a, b in runs)]))
    return found


def holds(text: str, terms: Sequence[str]) -> bool:
    return any(occurrences([text], [terms]))


def _literal(text: str, terms: Sequence[str]) -> list[Span]:
    """Terms as they are spelled. Alone, a term of unspaced text may be cut into other words than in a sentence."""
    patterns = [re.escape(term) if quarter_words(term) else rf"(?<!\w){re.escape(term)}(?!\w)" for term in terms]
    return [found.span() for found in re.finditer("|".join(patterns), text, re.IGNORECASE)] if terms else []


def _runs(stems: list[int], phrases: list[list[int]]) -> list[Span]:
    """The runs of tokens that have the stems of a phrase."""
    by_first = defaultdict(list)
    for phrase in filter(None, phrases):
        by_first[phrase[0]].append(phrase)
    return [
        (start, start + len(phrase))
        for start, stem in enumerate(stems)
        for phrase in by_first.get(stem, ())
        if stems[start : start + len(phrase)] == phrase
    ]


def joined(spans: Sequence[Span]) -> list[Span]:
    """Spans in order, with those that touch made one."""
    kept: list[Span] = []
    for start, end in sorted(spans):
        if kept and start <= kept[-1][1]:
            kept[-1] = kept[-1][0], max(end, kept[-1][1])
        else:
            kept.append((start, end))
    return kept


def window(text: str, marks: Sequence[Span]) -> Span:
    """The opening of a text, or the stretch around its first mark."""
    first, last = marks[0] if marks else (0, _LEAD_IN)
    last = min(last, first + _LONGEST_MARK)
    start = max(first - _LEAD_IN, 0) if len(text) > _EXCERPT and last > _EXCERPT - _LEAD_IN else 0
    return whole_sentences(text, (start, max(start + _EXCERPT, last + _LONGEST_WORD)), (first, last))


def whole_sentences(text: str, reach: Span, kept: Span) -> Span:
    """A span of a text, narrowed to whole sentences where that leaves `kept` in it, and otherwise to whole words."""
    start, end = _whole_words(text, *reach)
    if start and (opening := _SENTENCE_END.search(text, start, kept[0])):
        start = opening.end()
    if end < len(text):
        end = max((found.end(1) for found in _SENTENCE_END.finditer(text, max(kept[1] - 1, 0), end + 1)), default=end)
    return start, end


def _whole_words(text: str, start: int, end: int) -> Span:
    """A span within a text, narrowed so that it cuts no word."""
    start = start and (text.find(" ", start, start + _LONGEST_WORD) + 1 or start)
    if end >= len(text):
        return start, len(text)
    space = text.rfind(" ", max(end - _LONGEST_WORD, start), end)
    return start, space if space > 0 else end


def pieces(text: str, marks: Sequence[Span], shown: Span) -> list[str]:
    """The shown part of a text, cut so that every second piece is marked. An ellipsis stands for the rest."""
    start, end = shown
    cuts = [start, *(min(cut, end) for mark in marks if start <= mark[0] < end for cut in mark), end]
    parts = [re.sub(r"\s+", " ", UNSAFE.sub(" ", text[low:high])) for low, high in pairwise(cuts)]
    parts[0] = ("…" if start else "") + parts[0].lstrip()
    parts[-1] = parts[-1].rstrip() + ("…" if end < len(text) else "")
    return parts
