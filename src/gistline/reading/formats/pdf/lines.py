"""A page's lines of text, with where and how each is set."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

import pypdfium2 as pdfium
from pypdfium2 import raw

from gistline.reading.formats.pdf import quick
from gistline.reading.formats.pdf.drawing import Box, Drawing, colour_of, is_faint
from gistline.reading.grid import Row
from gistline.reading.inline import CUT, shifted
from gistline.reading.symbols import is_fixed_width, private_as_drawn

HYPHEN = "\ufffe"
"""What PDFium puts for a hyphen at the end of a line."""

_LINE = re.compile(f"[^\r\n{HYPHEN}]+{HYPHEN}?")
_WORD = re.compile(r"\S+")
# Ligatures, and radicals and presentation forms that fonts give in place of the letters that look the same.
_LOOKALIKE = re.compile("[\u2f00-\u2fd5\uf900-\ufdff\ufe70-\ufefc]")
_RADICALS = str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳\x02\xad\uf0b7\uf0a7",
    f"民西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟{HYPHEN}{HYPHEN}••",
)
_RADICAL = re.compile(f"[{''.join(map(chr, _RADICALS))}]")
_PRIVATE = re.compile("[\uf020-\uf0ff]")
_INNER_FIGURE = re.compile(r"[^\W\d]\d+\D|\d\D$|[.,;]\d+\D")
_BOLD = re.compile(r"(?i)bold|black|heavy|demi|-medi$|cmbx|sfbx")
_ITALIC = re.compile(r"(?i)ital|oblique|cmti|-it$")
_STRIKE_HEIGHTS = (0.17, 0.5)  # ems above the baseline, between which a line strikes letters out
_RAISED = 0.2  # ems above the baseline, from which letters are a superscript
_LOWERED = 0.08  # ems below it, from which they are a subscript
_SCRIPT_SIZE = 0.88  # of the line's size; either is set smaller than this
_WIDE_GAP = 0.9  # ems between words, past which they are in different columns
_FONT_NAME_BYTES = ctypes.c_ulong(128)  # A PDF's names have 127 at most.
_SHORT_LINE = 12  # characters, of which most may be a script


@dataclass(slots=True)
class Word:
    text: str
    left: float
    right: float


@dataclass(slots=True)
class Line:
    """Distances are in points, with y growing down the page."""

    text: str
    page: int
    left: float
    right: float
    y: float
    """Its baseline."""
    size: float
    bold: bool
    fixed: bool
    """Set in a typewriter font, as code is."""
    italic: bool
    coloured: bool
    words: list[Word]
    gaps: int = 0
    """How many wide gaps it has, as a table's row does."""
    table: list[Row] | None = None
    """The header and rows of the table that it stands for."""

    def joined(self, other: "Line") -> "Line":
        """This line with a piece that follows it on the same row."""
        gap = max(other.left - self.right, self.left - other.right)
        is_script = other.size < _SCRIPT_SIZE * self.size and gap < 0.5 * self.size and len(other.words) < 4
        shift = _shift(self.y - other.y, self.size) if is_script else 0
        for word in other.words if shift else ():
            word.text = shifted(word.text, shift)
        main = self if shift or len(self.text) >= len(other.text) else other
        return replace(
            main,
            text=self.text + " " * (gap > 0.12 * main.size) + shifted(other.text, shift),
            words=self.words + other.words,
            left=min(self.left, other.left),
            right=max(self.right, other.right),
            bold=self.bold and (other.bold or bool(shift)),
            fixed=self.fixed and other.fixed,
            gaps=self.gaps + other.gaps + (gap > 1.5 * main.size),
        )


def _shift(rise: float, size: float) -> int:
    return (rise > _RAISED * size) - (rise < -_LOWERED * size)


@lru_cache(maxsize=256)
def _turn(across: float, up: float) -> int:
    """The angle of a direction, to the nearest 15 degrees."""
    return round(math.degrees(math.atan2(up, across)) / 15) * 15 % 360


@lru_cache(maxsize=256)
def _style_of(*fonts: str) -> tuple[bool, bool, bool]:
    """Whether some fonts are all bold, all of fixed width, and all italic."""
    return all(map(_BOLD.search, fonts)), all(map(is_fixed_width, fonts)), all(map(_ITALIC.search, fonts))


def lines_of(page: pdfium.PdfTextPage, number: int, drawing: Drawing) -> list[Line]:
    """The lines in the order that they are drawn, cut at wide gaps. Stamps and labels set at an angle are left out."""
    turned = list(_Page(page, number, drawing).lines())
    letters: Counter[float] = Counter()
    for turn, line in turned:
        letters[turn] += len(line.text)
    upright = max(letters, key=letters.__getitem__, default=0)
    return [line for turn, line in turned if turn == upright and line.text.strip(CUT + " ")]


def body_size(pages: list[list[Line]]) -> float:
    """The size in which most of the text is set."""
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        sizes[round(line.size, 1)] += len(line.text)
    return sizes.most_common(1)[0][0]


def is_typed(pages: list[list[Line]]) -> bool:
    """Whether most of the text is in a typewriter font, which then is no sign of code."""
    return sum(len(line.text) * (1 if line.fixed else -1) for page in pages for line in page) > 0


_Place = tuple[int, int, float, float, float, float]
"""A word's start and end in the page's text, its left and right along its line, and how low its first and last letters
reach, in which a superscript or subscript differs from its line. A named tuple would take a tenth of a page's time."""


class _Page:
    def __init__(self, page: pdfium.PdfTextPage, number: int, drawing: Drawing) -> None:
        self._page, self._number, self._drawing = page.raw, number, drawing
        count = page.count_chars()
        self._text: str = page.get_text_range(errors="replace") if count > 0 else ""
        if len(self._text) != count:  # The text is then out of step with the indexes of the characters.
            codes = (raw.FPDFText_GetUnicode(page.raw, at) for at in range(count))
            self._text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
        self._text = _RADICAL.sub(lambda letter: letter[0].translate(_RADICALS), self._text)
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._box_pointer, self._matrix_pointer = ctypes.byref(self._box), ctypes.byref(self._matrix)
        self._font = ctypes.create_string_buffer(_FONT_NAME_BYTES.value)
        self._cos, self._sin = 1.0, 0.0
        self._faint: dict[bytes, bool] = {}
        self._sizes: dict[bytes, tuple[float, float]] = {}
        """Both by text object, since all of an object's letters are set alike."""

    def lines(self) -> Iterator[tuple[float, Line]]:
        for match in _LINE.finditer(self._text):
            spans = [word.span() for word in _WORD.finditer(self._text, *match.span())]
            if not spans or not (self._is_on_sheet(spans[0][0]) or self._is_on_sheet(spans[-1][0])):
                continue
            size, turn = max(self._size(spans[len(spans) // 2][0]), self._size(spans[0][0]))
            self._cos, self._sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
            words: list[_Place] = []
            left = right = 0.0
            wide_gap = _WIDE_GAP * size
            for start, end in spans:
                _, _, word_left, word_right, _, _ = word = self._place(start, end)
                if words and (word_left - right > wide_gap or left - word_right > wide_gap):
                    yield turn, self._line(words, left, right)
                    words = []
                if not words or word_left < left:
                    left = word_left
                if not words or word_right > right:
                    right = word_right
                words.append(word)
            yield turn, self._line(words, left, right)

    def _line(self, places: list[_Place], left: float, right: float) -> Line:
        first, last = places[0][0], places[-1][1] - 1
        # The middle of three sizes, since any one character may be a superscript or in a formula.
        sizes = []
        for quarter in (1, 2, 3):
            at = first + (last - first) * quarter // 4
            at -= self._text[at].isspace()
            sizes.append((self._size(at)[0], at))
        sizes.sort()
        size, middle = sizes[1] if last - first > _SHORT_LINE else max(*sizes, (self._size(first)[0], first))
        y = self._baseline(middle)
        quick.char_box(self._page, middle, self._box_pointer)
        foot = self._box.bottom
        rules = self._drawing.rules_between(y - _STRIKE_HEIGHTS[1] * size, y - _STRIKE_HEIGHTS[0] * size)
        # A line that runs on well past the words belongs to a chart or a form.
        strikes = [
            (rule.left, rule.right) for rule in rules if left - 2 * size < rule.left and rule.right < right + 2 * size
        ]
        words, may_hide_text = [], self._drawing.may_hide_text
        for start, end, word_left, word_right, first_foot, last_foot in places:
            text = self._text[start:end]
            is_uneven = abs(first_foot - foot) + abs(last_foot - foot) > 0.02 * size
            is_mixed = not text.isalpha() and (_INNER_FIGURE.search(text) or _PRIVATE.search(text))
            if strikes or is_uneven or is_mixed or (may_hide_text and not self._is_shown(start)):
                text = self._by_letter(start, end, y, size, strikes)
            if not text.isascii():
                text = _LOOKALIKE.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
                text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            words.append(Word(text, word_left, word_right))
        bold, fixed, italic = _style_of(self._font_name(first), self._font_name(middle), self._font_name(last))
        light = colour_of(quick.char_object(self._page, middle))[:3]
        text = " ".join([word.text for word in words])
        return Line(text, self._number, left, right, y, size, bold, fixed, italic, max(light) - min(light) > 50, words)

    def _by_letter(self, start: int, end: int, y: float, size: float, strikes: list[tuple[float, float]]) -> str:
        """A word with its raised, lowered, hidden and struck-out letters marked, and its symbols as they are drawn."""
        letters = []
        for at in range(start, end):
            letter, shift = self._text[at], 0
            if _PRIVATE.match(letter):
                # LibreOffice draws Symbol's letters, and bullets that open a line, in a font of its own.
                font = self._font_name(at)
                is_inner = "OpenSymbol" in font and self._text[at - 1 : at] not in "\r\n"
                letter = private_as_drawn(letter, "Symbol" if is_inner else font)
            if not self._is_shown(at) or (strikes and self._is_struck(at, strikes)):
                letter = CUT
            if self._size(at)[0] < _SCRIPT_SIZE * size:
                shift = _shift(y - self._baseline(at), size)
            letters.append((shift, letter))
        runs = groupby(letters, lambda letter: letter[0])
        return "".join(shifted("".join(letter for _, letter in run), shift) for shift, run in runs)

    def _is_struck(self, at: int, strikes: list[tuple[float, float]]) -> bool:
        middle = sum(self._place(at, at + 1)[2:4]) / 2
        return any(left < middle < right for left, right in strikes)

    def _is_shown(self, at: int) -> bool:
        if not self._drawing.may_hide_text:
            return True
        text = quick.char_object(self._page, at)
        address = bytes(text)
        if address not in self._faint:
            self._faint[address] = is_faint(text)
        return not (self._faint[address] and self._drawing.is_blank_at(self._box_of(at)))

    def _is_on_sheet(self, at: int) -> bool:
        return self._drawing.sheet.meets(self._box_of(at))

    def _box_of(self, at: int) -> Box:
        quick.char_box(self._page, at, self._box_pointer)
        return Box(self._box.left, -self._box.top, self._box.right, -self._box.bottom)

    def _place(self, start: int, end: int) -> _Place:
        box, cos, sin = self._box, self._cos, self._sin
        quick.char_box(self._page, start, self._box_pointer)
        first_foot = box.bottom
        a, b = box.left * cos + first_foot * sin, box.right * cos + box.top * sin
        quick.char_box(self._page, end - 1, self._box_pointer)
        last_foot = box.bottom
        c, d = box.left * cos + last_foot * sin, box.right * cos + box.top * sin
        if not a <= c <= d >= b >= a:  # Most words run from left to right, and need no sorting.
            a, _, _, d = sorted((a, b, c, d))
        return start, end, a, d, first_foot, last_foot

    def _baseline(self, at: int) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        quick.char_origin(self._page, at, ctypes.byref(x), ctypes.byref(y))
        return x.value * self._sin - y.value * self._cos

    def _size(self, at: int) -> tuple[float, float]:
        """A character's size, and the angle of its line."""
        matrix, address = self._matrix, bytes(quick.char_object(self._page, at))
        if address not in self._sizes:
            quick.char_matrix(self._page, at, self._matrix_pointer)
            size = abs(quick.char_size(self._page, at)) * math.hypot(matrix.c, matrix.d)
            self._sizes[address] = max(size, 1.0), _turn(matrix.a, matrix.b)
        return self._sizes[address]

    def _font_name(self, at: int) -> str:
        self._font.value = b""
        quick.char_font(self._page, at, self._font, _FONT_NAME_BYTES, None)
        return self._font.value.decode("latin-1")
