"""A page's lines of text, with where and how each is set."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import pypdfium2 as pdfium
from pypdfium2 import raw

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
_NOTE_MARK = re.compile(r"(?<=[^\W\d_]{3}|..[.,;:)”])(?<!\d[.,:])\d{1,2}$")
_BOLD = re.compile(rb"(?i)bold|black|heavy|demi|-medi$|cmbx|sfbx")
_FIXED = re.compile(rb"(?i)mono(?!type)|monl|courier|consol|menlo|monaco|cmtt|sftt")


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
    gaps: int = 0
    """How many wide gaps it has, as a table's row does."""

    def joined(self, other: "Line") -> "Line":
        """This line with a piece that follows it on the same row."""
        gap = max(other.left - self.right, self.left - other.right)
        main = self if len(self.text) >= len(other.text) else other
        return replace(
            main,
            text=self.text + " " * (gap > 0.12 * main.size) + other.text,
            left=min(self.left, other.left),
            right=max(self.right, other.right),
            bold=self.bold and other.bold,
            gaps=self.gaps + other.gaps + (gap > 1.5 * main.size),
        )


def lines_of(page: pdfium.PdfTextPage, number: int) -> list[Line]:
    """The lines in the order that they are drawn, cut at wide gaps. Stamps and labels set at an angle are left out."""
    turned = list(_Page(page, number).lines())
    letters: Counter[float] = Counter()
    for turn, line in turned:
        letters[turn] += len(line.text)
    upright = max(letters, key=letters.__getitem__, default=0)
    return [line for turn, line in turned if turn == upright and line.text]


def body_size(pages: list[list[Line]]) -> float:
    """The size in which most of the text is set."""
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        sizes[round(line.size, 1)] += len(line.text)
    return sizes.most_common(1)[0][0]


class _Page:
    def __init__(self, page: pdfium.PdfTextPage, number: int) -> None:
        self._page, self._number = page.raw, number
        count = page.count_chars()
        self._text: str = page.get_text_range(errors="replace") if count > 0 else ""
        if len(self._text) != count:  # The text is then out of step with the indexes of the characters.
            codes = (raw.FPDFText_GetUnicode(page.raw, at) for at in range(count))
            self._text = "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)
        self._text = self._text.translate(_RADICALS)
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._font = ctypes.create_string_buffer(128)
        self._cos, self._sin = 1.0, 0.0

    def lines(self) -> Iterator[tuple[float, Line]]:
        for match in _LINE.finditer(self._text):
            words = [word.span() for word in _WORD.finditer(self._text, *match.span())]
            if not words:
                continue
            size, turn = max(self._size(words[len(words) // 2][0]), self._size(words[0][0]))
            self._cos, self._sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
            first, left, right = 0, *self._extent(*words[0])
            for at in range(1, len(words)):
                start, end = self._extent(*words[at])
                if max(start - right, left - end) > 0.9 * size:
                    yield turn, self._line(words[first:at], left, right)
                    first, left, right = at, start, end
                else:
                    left, right = min(left, start), max(right, end)
            yield turn, self._line(words[first:], left, right)

    def _line(self, words: list[tuple[int, int]], left: float, right: float) -> Line:
        first, last = words[0][0], words[-1][1] - 1
        # The middle of three sizes, since any one character may be a superscript or in a formula.
        places = (first + (last - first) * quarter // 4 for quarter in (1, 2, 3))
        size, middle = sorted((self._size(at)[0], at) for at in (at - (self._text[at].isspace()) for at in places))[1]
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._page, middle, x, y)
        fonts = [self._font_name(at) for at in (first, middle, last)]
        text = " ".join(self._word(start, end, size) for start, end in words)
        if not text.isascii():
            text = _LOOKALIKE.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        bold, fixed = all(map(_BOLD.search, fonts)), all(map(_FIXED.search, fonts))
        return Line(text, self._number, left, right, x.value * self._sin - y.value * self._cos, size, bold, fixed)

    def _word(self, start: int, end: int, size: float) -> str:
        """A word, less a small footnote number at its end."""
        word = self._text[start:end]
        if word[-1].isdigit() and (mark := _NOTE_MARK.search(word)) and self._size(end - 1)[0] < 0.85 * size:
            return word[: mark.start()]
        return word

    def _extent(self, start: int, end: int) -> tuple[float, float]:
        """Where a word starts and ends along its line."""
        box, cos, sin = self._box, self._cos, self._sin
        raw.FPDFText_GetLooseCharBox(self._page, start, box)
        a, b = box.left * cos + box.bottom * sin, box.right * cos + box.top * sin
        raw.FPDFText_GetLooseCharBox(self._page, end - 1, box)
        c, d = box.left * cos + box.bottom * sin, box.right * cos + box.top * sin
        return min(a, b, c, d), max(a, b, c, d)

    def _size(self, at: int) -> tuple[float, float]:
        """A character's size, and the angle of its line to the nearest 15 degrees."""
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self._page, at, matrix)
        size = abs(raw.FPDFText_GetFontSize(self._page, at)) * math.hypot(matrix.c, matrix.d)
        return max(size, 1.0), round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15 % 360

    def _font_name(self, at: int) -> bytes:
        self._font.value = b""
        raw.FPDFText_GetFontInfo(self._page, at, self._font, len(self._font), None)
        return self._font.value
