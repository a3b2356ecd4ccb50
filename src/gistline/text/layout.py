"""Turning the sentence starts into spans, with what the documents and their callers know added."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gistline.document import Document
from gistline.support.arrays import Ints, Mask
from gistline.text import flags, sentences
from gistline.text.gaps import HEAD_SHIFT
from gistline.text.scanning import Pieces
from gistline.text.tallies import Tallies

SENTENCE, ITEM, HEADING, MATTER, HIDDEN = range(5)
"""Kinds of sentence. MATTER is code, a table or a caption. HIDDEN is a title, or text between the
caller's spans: it is indexed, but never returned."""

LONGEST_UNPUNCTUATED = 60
"""In words. A longer stretch is cut into pieces, unless it has commas and a closing mark."""
_LONGEST = 130
"""In words. A longer sentence is cut however it is punctuated, since it would fit few summaries."""
_SHORTEST_PIECE = 14
"""In words, so that a piece still says something."""
_LONGEST_PIECE = 40
"""In words: a long sentence of ordinary prose."""
_KIND_AT = np.array([SENTENCE, SENTENCE, SENTENCE, ITEM, HEADING, SENTENCE])
_OPENS = np.arange(len(_KIND_AT)) >= sentences.PARAGRAPH
_LONGEST_HEADING = 14
"""In words. A longer line with no closing mark is prose."""
_LONGEST_LABEL = 3
"""In words. A longer line that ends on a colon leads into a list, and is no heading."""
_FEWEST_MARKED = 3
"""A document whose format marks this many headings is trusted to mark them all."""


class Layout(NamedTuple):
    """The sentences of a stream of text."""

    bounds: Ints
    """Each sentence's first token, and the number of tokens."""
    lengths: Ints
    words: Ints
    starts: Ints
    ends: Ints
    kinds: Ints
    opens: Mask
    """Whether each sentence starts a paragraph, and then True for the end."""
    tallies: Tallies
    marks: Ints
    longest: int
    """The most tokens in a sentence."""


def lay_out(
    text: str, pieces: Pieces, documents: Sequence[Document], starts: Ints, offsets: Ints, languages: list[str]
) -> Layout:
    """Find the sentences. Each document starts at `starts`, with its title, and its text at `offsets`."""
    places, verdicts = sentences.find(text, pieces, starts, languages)
    fixed = _fixed_stretches(documents, offsets.tolist())
    if fixed is not None:
        places, verdicts = _impose(pieces, places, verdicts, fixed)
    layout = _measure(pieces, places, verdicts)
    if layout.longest and max(layout.longest, layout.words.item(layout.words.argmax())) > LONGEST_UNPUNCTUATED:
        cuts = _cuts_of_long(pieces, layout, fixed)
        if cuts:
            places, verdicts = _merge(places, verdicts, np.array(cuts))
            layout = _measure(pieces, places, verdicts)
    if np.count_nonzero(layout.opens) > 2 or verdicts.item(0) == sentences.NUMBERED:
        _find_items_and_headings(text, pieces, layout, verdicts, starts)
    if fixed is not None:
        _trust_marked_headings(layout, documents, starts)
        _apply(pieces, layout, fixed)
    return layout


def _measure(pieces: Pieces, places: Ints, verdicts: Ints) -> Layout:
    """The sentences between some gaps."""
    bounds, firsts, reach = places >> 1, places[:-1], pieces.values[places]
    lengths = bounds[1:] - bounds[:-1]
    longest = lengths.item(lengths.argmax()) if len(lengths) else 0
    tallies = Tallies(pieces.tallies[1:-1], firsts, longest)
    starts = pieces.edges[1:][firsts] - (reach[:-1] >> HEAD_SHIFT)
    ends = pieces.edges[places[1:]] + (reach[1:] & (1 << HEAD_SHIFT) - 1)
    marks = np.bitwise_or.reduceat(pieces.flags[1:-1], firsts)
    return Layout(
        bounds,
        lengths,
        tallies.words(),
        starts,
        ends,
        _KIND_AT[verdicts[:-1]],
        _OPENS[verdicts],
        tallies,
        marks,
        longest,
    )


def _find_items_and_headings(text: str, pieces: Pieces, layout: Layout, verdicts: Ints, starts: Ints) -> None:
    """A numbered paragraph is an item. A short one with no closing mark is a heading, if prose or a list follows."""
    closed = pieces.flags[::2][layout.bounds[1:]] & flags.TERMINAL
    alone = (layout.opens[1:] & layout.opens[:-1]) > closed
    for index in (verdicts == sentences.NUMBERED).nonzero()[0].tolist():
        start = layout.starts.item(index)
        length = sentences.numbering_at(text, start)
        if length and start + length < layout.ends[index]:
            layout.starts[index] += length
            layout.words[index] = max(layout.words[index] - 1, 0)
            if not alone[index] or (verdicts[max(index - 1, 0) : index + 2] == sentences.NUMBERED).sum() > 1:
                layout.kinds[index] = ITEM
    found = alone[:-1].nonzero()[0]
    if len(found):
        found = found[(layout.words[found] <= _LONGEST_HEADING) & (layout.kinds[found] == SENTENCE)]
        # "Action items:" is a heading, and "It works like this:" is not.
        leads_in = pieces.flags[::2][layout.bounds[found + 1]] & flags.COLON != 0
        found = found[~leads_in | ((layout.words[found] <= _LONGEST_LABEL) & (layout.marks[found] & flags.STOP == 0))]
        prose = ((closed != 0) | (layout.kinds == ITEM)).cumsum()
        # The three sentences after it count, as far as its document goes.
        ends = np.append(layout.starts.searchsorted(starts), len(prose))[
            starts.searchsorted(layout.starts[found], "right")
        ]
        layout.kinds[found[prose[np.minimum(found + 3, ends - 1)] > prose[found]]] = HEADING


def _trust_marked_headings(layout: Layout, documents: Sequence[Document], starts: Ints) -> None:
    """Take back the guessed headings of each document whose format marks its own."""
    bounds = [*layout.starts.searchsorted(starts).tolist(), len(layout.kinds)]
    for number, document in enumerate(documents):
        if sum(block.kind == "heading" for block in document.blocks) >= _FEWEST_MARKED:
            kinds = layout.kinds[bounds[number] : bounds[number + 1]]
            kinds[kinds == HEADING] = SENTENCE


_START, _END, _KIND, _WHOLE = range(4)
_LINE = re.compile(r".+")
_SPAN = -1


def _fixed_stretches(documents: Sequence[Document], offsets: list[int]) -> Ints | None:
    """Rows of (start, end, kind, whether it is one sentence) for the stretches whose kind is known."""
    rows = []
    for document, offset in zip(documents, offsets, strict=True):
        if document.spans is not None:
            reached = offset
            for begin, end in document.spans:
                rows += [(reached, offset + begin, HIDDEN, True), (offset + begin, offset + end, _SPAN, True)]
                reached = offset + end
            rows.append((reached, offset + len(document.text), HIDDEN, True))
        elif document.blocks:
            rows += [(offset + start, offset + end, kind, whole) for start, end, kind, whole in _blocks_of(document)]
    return np.asfortranarray(sorted(rows)) if rows else None


def _blocks_of(document: Document) -> Iterator[tuple[int, int, int, bool]]:
    """A document's own stretches. Each row of a table is one sentence, and speech has no headings."""
    if all(block.kind == "speaker" for block in document.blocks):
        yield 0, len(document.text), SENTENCE, False
    for start, end, kind, _ in document.blocks:
        if kind == "table":
            yield from ((*row.span(), MATTER, True) for row in _LINE.finditer(document.text, start, end))
        elif kind != "speaker":
            yield start, end, HEADING if kind == "heading" else MATTER, kind == "heading"


def _gaps_around(pieces: Pieces, fixed: Ints) -> Ints:
    """For each stretch, the gap before its first word and the gap after its last."""
    return pieces.edges.searchsorted(fixed[:, :_KIND]) & ~1


def _within(places: Ints, bounds: Ints) -> Ints:
    """For each place, the row of `bounds` whose range holds it, or -1."""
    rows = bounds[:, 0].searchsorted(places, "right") - 1
    return np.where(places < bounds[rows, 1], rows, -1)


def _merge(places: Ints, verdicts: Ints, added: Ints) -> tuple[Ints, Ints]:
    merged = np.sort(np.concatenate((places, added)))
    merged = merged[np.concatenate(((True,), merged[1:] != merged[:-1]))]
    kinds = np.full(len(merged), sentences.SENTENCE)
    kinds[merged.searchsorted(places)] = verdicts
    return merged, kinds


def _impose(pieces: Pieces, places: Ints, verdicts: Ints, fixed: Ints) -> tuple[Ints, Ints]:
    bounds = _gaps_around(pieces, fixed)
    rows = _within(places, bounds)
    kept = (rows < 0) | (fixed[rows, _WHOLE] == 0) | (places == bounds[rows, 0])
    return _merge(places[kept], verdicts[kept], bounds.ravel())


def _apply(pieces: Pieces, layout: Layout, fixed: Ints) -> None:
    rows = _within(2 * layout.bounds[:-1], _gaps_around(pieces, fixed))
    held = (rows >= 0).nonzero()[0]
    stretches = fixed[rows[held]]
    layout.kinds[held] = np.maximum(stretches[:, _KIND], SENTENCE)
    given = (stretches[:, _KIND] == _SPAN).nonzero()[0]
    if len(given):
        layout.starts[held[given]], layout.ends[held[given]] = stretches[given, :_KIND].T
        layout.marks[held[given]] |= flags.TERMINAL


def _cuts_of_long(pieces: Pieces, layout: Layout, fixed: Ints | None) -> list[int]:
    """The gaps at which to cut unpunctuated text, and sentences too long for any summary, into pieces."""
    lengths, cuts = np.maximum(layout.lengths, layout.words), []
    for index in (lengths > LONGEST_UNPUNCTUATED).nonzero()[0].tolist():
        first, last = 2 * layout.bounds.item(index), 2 * layout.bounds.item(index + 1)
        if lengths[index] <= _LONGEST and pieces.flags[last] & flags.TERMINAL and layout.marks[index] & flags.COMMA:
            continue
        row = -1 if fixed is None else int(fixed[:, _START].searchsorted(pieces.edges[first + 1], "right")) - 1
        if fixed is None or row < 0 or not fixed[row, _WHOLE] or fixed[row, _END] <= pieces.edges[first + 1]:
            cuts += _cuts(pieces, first, last)
    return cuts


def _cuts(pieces: Pieces, first: int, last: int) -> list[int]:
    """Gaps at which to cut one long stretch: at a line break or comma if there is one, or before a linking word."""
    # Sizes are in quarter words.
    sizes = pieces.tallies[first + 1 : last] >> flags.QUARTERS_SHIFT
    reached = np.concatenate(((0,), sizes.cumsum()[::2]))
    gap, word = pieces.flags[first:last:2], pieces.flags[first + 1 : last : 2]
    suitability = 8 * (gap >> flags.BREAK_SHIFT != 0) + 6 * (gap & flags.COMMA != 0) - 20 * (gap & flags.JOINER != 0)
    suitability += 2 * (word & (flags.REFERS | flags.PERSONAL) != 0) + (word & flags.STOP != 0)
    suitability[1:] -= 3 * (word[:-1] & flags.STOP != 0)
    cuts, at = [], 0
    while reached[-1] - reached[at] >= 4 * (LONGEST_UNPUNCTUATED - 2):
        low, high = reached.searchsorted((reached[at] + 4 * _SHORTEST_PIECE, reached[at] + 4 * _LONGEST_PIECE)).tolist()
        if low >= len(suitability):
            break
        window = suitability[low : max(high, low + 1)]
        at = low + len(window) - 1 - int(window[::-1].argmax())
        cuts.append(first + 2 * at)
    return cuts
