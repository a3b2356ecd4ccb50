"""Where sentences and paragraphs start.

A table settles the plain cases from the gap and the shapes of the two words around it. The few that are left, such
as abbreviations and line breaks, are judged one at a time from the text.
"""

import re
from bisect import bisect
from itertools import product

import numpy as np

from gistline.support.arrays import Ints
from gistline.text import flags
from gistline.text.cues import BEFORE_NUMBERS, NEVER_LAST, SOMETIMES_LAST
from gistline.text.gaps import Break
from gistline.text.languages import LANGUAGES
from gistline.text.lines import ends_block
from gistline.text.scanning import Pieces

NO, SENTENCE, PARAGRAPH, ITEM, HEADING, NUMBERED, _JUDGE = range(7)
"""What starts at a word. Those after PARAGRAPH start a paragraph as well."""

_SURE = {Break.PARAGRAPH: PARAGRAPH, Break.ITEM: ITEM, Break.HEADING: HEADING}
_STOPS = frozenset((Break.STOP, Break.SOFT))
_NUMBERING = re.compile(r"(?:\d{1,2}|[a-z])[.)、][ \t]+(?=\S)")
_LINE_NUMBER = re.compile(r"\n\s*+(-?\d+)[.)、](?=\s)")
_BEFORE_INLINE_NUMBER = re.compile(r"(?::|[a-z]{5}\.) $")
_SPEAKER = re.compile(
    r"(?:[A-Z][\w.]*\s){1,3}(?:said|asked|cried|shouted|replied|called|demanded|whispered|yelled)[.,]"
)
_FOOTNOTES = re.compile(r"[.!?][\"”’)]? ?(?:\[[\w ,–-]{1,20}\] ?)+$")
_THAI_LINKS = ("และ", "หรือ", "ที่", "ซึ่ง", "ว่า", "เพื่อ", "โดย", "ของ", "ๆ")
_QUOTING_PARTICLES = ("と", "って", "の", "を", "が", "は", "に", "で", "的")


def _verdict(kind: int, before: int, after: int) -> int:
    if kind == Break.PARAGRAPH and after & flags.ABBREVIATION and not after & flags.CAPITAL:
        return _JUDGE
    after &= flags.SHAPE
    starts_well = after & (flags.CAPITAL | flags.CASELESS)
    if kind in _SURE:
        return _SURE[Break(kind)]
    if kind == Break.STOP:
        return _JUDGE if before & flags.ABBREVIATION or not starts_well else SENTENCE
    if kind == Break.TIGHT:
        return _JUDGE if starts_well or before & flags.CASELESS else NO
    if kind in (Break.SOFT, Break.NOTE, Break.SPOKEN):
        return NO if not after else _JUDGE if kind != Break.SOFT or before & flags.ABBREVIATION else SENTENCE
    if kind == Break.FULL:
        return _JUDGE if before & after & flags.CASELESS else SENTENCE
    return SENTENCE if kind == Break.MARK else NO if kind == Break.LINE and not after else _JUDGE


_SEEN = flags.SHAPE | flags.ABBREVIATION
"""What the table sees of each of the two words."""
_SHAPES = [
    shape | short for shape in (0, flags.CAPITAL, flags.NUMBER, flags.CASELESS) for short in (0, flags.ABBREVIATION)
]
_VERDICTS = np.zeros((len(Break), _SEEN + 1, _SEEN + 1), np.int64)
for _case in product(Break, _SHAPES, _SHAPES):
    _VERDICTS[_case] = _verdict(*_case)


def find(text: str, pieces: Pieces, starts: Ints, languages: list[str]) -> tuple[Ints, Ints]:
    """The gaps at which something starts, as places among the pieces, and what starts at each."""
    bits = pieces.flags
    places = (bits >= 1 << flags.BREAK_SHIFT).nonzero()[0]
    verdicts = _VERDICTS[bits[places] >> flags.BREAK_SHIFT, bits[places - 1] & _SEEN, bits[1:][places] & _SEEN]
    doubtful = (verdicts == _JUDGE).nonzero()[0]
    if len(doubtful):
        judge, edges, own = _Judge(text, starts, languages).decide, pieces.edges.data, bits.data
        verdicts[doubtful] = [
            judge([edges[at - 1], edges[at], edges[at + 1], edges[at + 2]], [own[at - 1], own[at], own[at + 1]])
            for at in places[doubtful].tolist()
        ]
    kept = verdicts.nonzero()[0]
    return places[kept], verdicts[kept]


def numbering_at(text: str, offset: int) -> int:
    """The length of the list number, such as "2. " or "b) ", that starts at an offset; 0 if there is none."""
    found = _NUMBERING.match(text, offset)
    return found.end() - offset if found else 0


class _Judge:
    def __init__(self, text: str, starts: Ints, languages: list[str]) -> None:
        self._text, self._starts, self._languages = text, starts, languages

    def decide(self, edges: list[int], bits: list[int]) -> int:
        """Judge one gap, given where the word before it, the gap and the word after it start and end."""
        kind, text = bits[1] >> flags.BREAK_SHIFT, self._text
        if kind in _STOPS:
            return self._after_stop(edges, bits)
        if kind == Break.SPOKEN:
            return not _SPEAKER.match(text, edges[2])
        if kind == Break.PARAGRAPH:
            return NUMBERED if numbering_at(text, edges[2]) else PARAGRAPH
        if kind == Break.TIGHT:
            return self._after_tight_mark(edges, bits)
        if kind == Break.FULL:
            return not (text[edges[2] - 1] in "」』）”》" and text[edges[2] : edges[3]] in _QUOTING_PARTICLES)
        if kind == Break.NOTE and text[edges[1]] != "]":
            return not bits[2] & flags.NUMBER and not bits[0] & flags.ABBREVIATION
        if kind == Break.NOTE:
            return bool(_FOOTNOTES.search(text, max(edges[1] - 60, 0), edges[1] + 1))
        if kind == Break.BLANK:
            clause = edges[1] - text.rfind(" ", max(edges[1] - 60, 0), edges[1])
            linked = text.startswith(_THAI_LINKS, edges[2]) or text.endswith(_THAI_LINKS, 0, edges[1])
            return bool(bits[0] & bits[2] & flags.UNSPACED) and clause > 25 and not linked
        return self._after_line(edges, bits, closed=kind == Break.STOP_LINE)

    def _document_at(self, offset: int) -> int:
        return bisect(self._starts.data, offset) - 1

    def _after_line(self, edges: list[int], bits: list[int], *, closed: bool) -> int:
        if bits[2] & flags.NUMBER and numbering_at(self._text, edges[2]) and self._is_listed(edges, bits):
            return NUMBERED
        if closed:
            stopped = self._text[edges[1]] == "." and bits[0] & flags.ABBREVIATION
            if stopped and not self._after_stop(edges, bits):
                return NO
            if not bits[2] & flags.SHAPE and self._text[edges[1] + 1] in "\"”’')":
                return NO
        elif bits[1] & flags.COMMA or (bits[0] & flags.STOP and not bits[0] & flags.SHAPE):
            return NO
        return PARAGRAPH if ends_block(self._text, edges[1], edges[2], closed=closed) else int(closed)

    def _is_listed(self, edges: list[int], bits: list[int]) -> bool:
        """Whether a number at the start of a line numbers a list, rather than ends a wrapped sentence."""
        number = int(self._text[edges[2] : edges[3]])
        document = self._document_at(edges[1])
        start, end = [*self._starts[document : document + 2].tolist(), len(self._text)][:2]
        nearby = self._text[max(edges[1] - 600, start) : min(edges[3] + 600, end)]
        neighbours = {str(number - 1), str(number + 1)}
        return bool(bits[1] & flags.COLON) or not neighbours.isdisjoint(_LINE_NUMBER.findall(nearby))

    def _after_stop(self, edges: list[int], bits: list[int]) -> bool:
        text, (start, gap, _, _), (before, _, after) = self._text, edges, bits
        word = text[start:gap].lower()
        if before & flags.NUMBER:
            return self._after_number(edges, bits)
        if not before & flags.ABBREVIATION:
            # A lower-case word can start a sentence, but after a short word an unlisted abbreviation is likelier,
            # unless the writer uses no capitals.
            return (
                len(word) > 3
                or bool(before & flags.STOP)
                or text[max(start - 80, 0) : gap].rpartition("\n")[2].islower()
            )
        if word == "г":  # "year" after a number, and otherwise "city of"
            return text[start - 2].isdigit() and bool(after & flags.CAPITAL)
        if word in BEFORE_NUMBERS:
            return not after & flags.NUMBER
        if word in NEVER_LAST or text[start - 2 : gap].lower() in ("e.g", "i.e", "z.b"):
            return False
        if len(word) == 1 and (text[start - 1] in "'’" or text[start - 1].isdigit()):
            return True
        opens = after & flags.CAPITAL and after & flags.STOP and not text.startswith(".", edges[3])
        if word in SOMETIMES_LAST or text[start - 1] == ".":
            return bool(opens or (word == "etc" and after & flags.CAPITAL))
        return bool(opens) or (not before & flags.CAPITAL and word != "v" and self._is_name(edges, after))

    def _is_name(self, edges: list[int], after: int) -> bool:
        return bool(after & flags.CAPITAL) and edges[3] - edges[2] > 1

    def _after_number(self, edges: list[int], bits: list[int]) -> bool:
        text, start = self._text, edges[0]
        if not bits[0] & flags.ABBREVIATION:
            return True
        line = text[max(start - 12, 0) : start].rpartition("\n")
        if (line[1] and not line[2].strip(" \t#0123456789.")) or _BEFORE_INLINE_NUMBER.search(line[2]):
            return False
        language = self._languages[self._document_at(start)]
        if LANGUAGES[language].dotted_ordinals:
            return bool(bits[2] & flags.CAPITAL and bits[2] & flags.STOP)
        return not bits[2] & flags.NUMBER or text[start - 1] in ".,"

    def _after_tight_mark(self, edges: list[int], bits: list[int]) -> bool:
        text, (start, gap, word, end), (before, _, after) = self._text, edges, bits
        if (before | after) & flags.UNSPACED:
            return text[gap:word] in ("!", "?", "．") or (
                text[gap:word] == "." and bool(before & after & flags.UNSPACED)
            )
        if before & flags.ABBREVIATION and text[start:gap].lower() not in BEFORE_NUMBERS:
            return False
        # Code and addresses have more marks on one side or the other: "os.Path(", "@mail.Example.com".
        in_prose = text[start - 1] in " \n-'’" and text[end : end + 1] in " ,'’\n" and text[word - 1] in '.!?"“”'
        is_word = (
            after & flags.CAPITAL and not after & flags.UPPER and (after & flags.STOP or not before & flags.CAPITAL)
        )
        return bool(in_prose and is_word and not text.startswith("..", gap))
