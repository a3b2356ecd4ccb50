"""Turning the sentence starts into spans, with what the documents and their callers know added."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gistline.document import Document
from gistline.text import flags, sentences
from gistline.text.flags import Ints
from gistline.text.gaps import HEAD_SHIFT
from gistline.text.scanning import Pieces

SENTENCE, ITEM, HEADING, MATTER, HIDDEN = range(5)
"""Kinds of sentence. MATTER is code, a table or a caption. HIDDEN is a title, or text between the
caller's spans: it is indexed, but never returned."""

LONGEST_UNPUNCTUATED = 60
_LONGEST = 130
_PIECE = (14, 40)
_KIND_AT = np.array([SENTENCE, SENTENCE, SENTENCE, ITEM, HEADING])


class Layout(NamedTuple):
    """The sentences of a stream of text."""

    places: Ints
    """The gap before each sentence, as a place among the pieces, and the gap after the last."""
    starts: Ints
    ends: Ints
    kinds: Ints
    opens: Ints
    """Whether it starts a paragraph."""
    tallies: Ints
    marks: Ints


def lay_out(
    text: str, pieces: Pieces, documents: Sequence[Document], starts: Ints, offsets: Ints, languages: list[str]
) -> Layout:
    """Find the sentences. Each document starts at `starts`, with its title, and its text at `offsets`."""
    places, verdicts = sentences.find(text, pieces, starts, languages)
    fixed = _fixed_stretches(documents, offsets.tolist())
    if fixed is not None:
        places, verdicts = _impose(pieces, places, verdicts, fixed)
    tallies = np.add.reduceat(pieces.tallies[:-1], places[:-1] + 1)
    lengths = np.maximum(places[1:] - places[:-1], (tallies & flags.QUARTERS) >> 1)
    if len(lengths) and lengths.max() > 2 * LONGEST_UNPUNCTUATED:
        places, verdicts = _cut_long(pieces, places, verdicts, lengths, tallies, fixed)
        tallies = np.add.reduceat(pieces.tallies[:-1], places[:-1] + 1)

    reach, firsts = pieces.values[places], places[:-1] + 1
    # A sentence's last gap adds its white space to the tally, where only the part before the cut should.
    tallies -= pieces.tallies[places[1:]] & flags.QUARTERS
    layout = Layout(
        places=places,
        starts=pieces.edges[firsts] - (reach[:-1] >> HEAD_SHIFT),
        ends=pieces.edges[places[1:]] + (reach[1:] & (1 << HEAD_SHIFT) - 1),
        kinds=_KIND_AT[verdicts[:-1]],
        opens=verdicts[:-1] >= sentences.PARAGRAPH,
        tallies=tallies,
        marks=np.bitwise_or.reduceat(pieces.flags[:-1], firsts),
    )
    _mark_numbered(text, pieces, layout)
    if fixed is not None:
        _apply(pieces, layout, fixed)
    return layout


_START, _END, _KIND, _WHOLE = range(4)
_BLOCK_KINDS = {"heading": HEADING, "code": MATTER, "table": MATTER, "caption": MATTER}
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
            rows += [(offset + a, offset + b, _BLOCK_KINDS[kind], kind == "heading") for a, b, kind in document.blocks]
    return np.array(sorted(rows)) if rows else None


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
    rows = _within(layout.places[:-1], _gaps_around(pieces, fixed))
    held = (rows >= 0).nonzero()[0]
    stretches = fixed[rows[held]]
    layout.kinds[held] = np.maximum(stretches[:, _KIND], SENTENCE)
    given = (stretches[:, _KIND] == _SPAN).nonzero()[0]
    if len(given):
        layout.starts[held[given]], layout.ends[held[given]] = stretches[given, :_KIND].T
        layout.marks[held[given]] |= flags.TERMINAL


def _mark_numbered(text: str, pieces: Pieces, layout: Layout) -> None:
    """A paragraph that starts with a list number is an item, and its sentence starts after the number."""
    short = layout.opens & (
        pieces.flags[1:][layout.places[:-1]] & (flags.ABBREVIATION | flags.CAPITAL) == flags.ABBREVIATION
    )
    for index in short.nonzero()[0].tolist():
        start = int(layout.starts[index])
        length = sentences.numbering_at(text, start)
        if length and layout.kinds[index] == SENTENCE and start + length < layout.ends[index]:
            layout.starts[index] += length
            layout.tallies[index] -= 4 * bool(layout.tallies[index] & flags.QUARTERS)
            # A lone numbered line with no closing mark is a section's heading, which `Corpus` finds.
            neighbours = [i for i in (index - 1, index + 1) if 0 <= i < len(short)]
            if layout.marks[index] & flags.TERMINAL or short[neighbours].any():
                layout.kinds[index] = ITEM


def _cut_long(
    pieces: Pieces, places: Ints, verdicts: Ints, lengths: Ints, tallies: Ints, fixed: Ints | None
) -> tuple[Ints, Ints]:
    """Cut unpunctuated text, and sentences too long for any summary, into pieces."""
    long = (lengths > 2 * LONGEST_UNPUNCTUATED).nonzero()[0]
    closed = pieces.flags[places[long + 1]] & flags.TERMINAL != 0
    long = long[(lengths[long] > 2 * _LONGEST) | ~closed | (tallies[long] >> 8 * flags.COMMAS == 0)]
    if fixed is not None and len(long):
        rows = _within(places[long], _gaps_around(pieces, fixed))
        long = long[(rows < 0) | (fixed[rows, _WHOLE] == 0)]
    cuts = [cut for index in long.tolist() for cut in _cuts(pieces, int(places[index]), int(places[index + 1]))]
    return _merge(places, verdicts, np.array(cuts)) if cuts else (places, verdicts)


def _cuts(pieces: Pieces, first: int, last: int) -> list[int]:
    """Gaps at which to cut one long stretch: at a line break or comma if there is one, or before a linking word."""
    sizes = pieces.tallies[first + 1 : last] & flags.QUARTERS
    reached = np.concatenate(((0,), sizes.cumsum()[::2]))
    gap, word = pieces.flags[first:last:2], pieces.flags[first + 1 : last : 2]
    merit = 8 * (gap >> flags.BREAK_SHIFT != 0) + 6 * (gap & flags.COMMA != 0) - 20 * (gap & flags.JOINER != 0)
    merit += 2 * (word & (flags.REFERS | flags.PERSONAL) != 0) + (word & flags.STOP != 0)
    merit[1:] -= 3 * (word[:-1] & flags.STOP != 0)
    cuts, at = [], 0
    while reached[-1] - reached[at] >= 4 * (LONGEST_UNPUNCTUATED - 2):
        low, high = reached.searchsorted((reached[at] + 4 * _PIECE[0], reached[at] + 4 * _PIECE[1])).tolist()
        if low >= len(merit):
            break
        window = merit[low : max(high, low + 1)]
        at = low + len(window) - 1 - int(window[::-1].argmax())
        cuts.append(first + 2 * at)
    return cuts
