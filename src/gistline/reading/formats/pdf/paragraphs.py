"""Lines to paragraphs, with hyphenation undone and headings, captions, notes and tables marked."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from gistline.reading.formats.pdf.lines import HYPHEN, Line, body_size
from gistline.reading.prose import SENTENCE_END, Kind, Prose, space_between, tidy

_BULLET = re.compile(r"[•●▪■◦‣·➢✓]\s*|[-–*.] ")
_NUMBERED = re.compile(r"(?:\(?\d{1,2}[.)]|\[\d{1,3}\]|\([a-z]\)) ")
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table|FIGURE|TABLE|图|表)\s*[\dIVX]+(?:[.-]\d+)?(?:\s*[:.：|–—]|$| [A-Z])")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_WORD = re.compile(r"(?<![^\W\d_])[^\W\d_]+$")
_BROKEN_WORD = re.compile(rf"\b\w++[{HYPHEN}-]\n\w*")
# How many notes, captions and table rows may stand between the two halves of a paragraph.
_REACH = 60


@dataclass(slots=True)
class _Paragraph:
    lines: list[Line]
    kind: Kind | None = None


def prose_of(pages: list[list[Line]]) -> Prose:
    lines = [line for page in pages for line in page]
    body = body_size(pages)
    steps = Counter(
        round((b.y - a.y) / a.size, 1) for a, b in pairwise(lines) if 0.8 < (b.y - a.y) / a.size < 3 and _runs_on(a)
    )
    leading = steps.most_common(1)[0][0] if steps else 1.2
    typed = sum(line.fixed for line in lines) * 2 > len(lines)
    paragraphs = []
    for page in pages:
        found = [_Paragraph(group, _kind(group, body, typed)) for group in _grouped(page, leading)]
        _mark_notes(found, body)
        _widen_tables(found)
        paragraphs += found
    words = _vocabulary(lines)
    prose = Prose()
    largest = max((line.size for line in pages[0]), default=0)
    for paragraph in _rejoined(paragraphs, body):
        first = paragraph.lines[0]
        prose.turn_to(first.page)
        text, starts = _text(paragraph.lines, words)
        if paragraph.kind == "heading":
            prose.add_heading(text, 1 if first.page == 1 and first.size >= max(0.95 * largest, 1.3 * body) else None)
        elif any(map(str.isalnum, text)):
            for number, offset in starts:
                prose.turn_to(number, offset)
            prose.add_exact(text, paragraph.kind)
    prose.turn_to(len(pages))
    return prose


def _vocabulary(lines: list[Line]) -> set[str]:
    """The words that stand whole on a line: compounds, and their parts."""
    text = _BROKEN_WORD.sub(" ", "\n".join(line.text for line in lines).lower())
    words = set(_WORD.findall(text))
    return words | {part for word in words if "-" in word for part in word.split("-")}


def _runs_on(line: Line) -> bool:
    return len(line.text) > 25 and not SENTENCE_END.search(line.text)


def _grouped(page: list[Line], leading: float) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for at, line in enumerate(page):
        if groups and not _breaks(page[at - 1], line, page[max(at - 4, 0) : at + 4], leading):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _breaks(above: Line, line: Line, near: list[Line], leading: float) -> bool:
    """Whether a line starts a new paragraph. A new column always does here; `_rejoined` mends what that cuts."""
    size, step = max(above.size, line.size), line.y - above.y
    if not 0 < step < size * leading * 1.25 or line.left > above.right or line.right < above.left:
        return True
    ended = above.text.endswith((":", ";", "：", "；")) or SENTENCE_END.search(above.text) is not None
    if above.text.endswith(HYPHEN) or (not ended and line.text[0].islower() and not line.gaps and not line.fixed):
        return False
    shrink = abs(above.size - line.size) / size
    if shrink > 0.25 or above.bold != line.bold or max(above.gaps, line.gaps) > 1 or _BULLET.match(line.text):
        return True
    if shrink > 0.12 or above.fixed != line.fixed:
        return ended or not _runs_on(above)
    edge = max(o.right for o in near if o is above or (o.left < above.right and abs(o.size - size) < 0.2 * size))
    # Had the paragraph gone on, the next word would have fitted in the room that is left.
    word = (line.right - line.left) * min(len(line.text.split()[0]), 12) / len(line.text)
    room = edge - above.right - word
    if ended:
        return room > size or line.left > above.left + 0.7 * size or bool(_NUMBERED.match(line.text))
    centred = abs(above.left + above.right - line.left - line.right) < size and abs(above.left - line.left) > size
    return room > 0.3 * (edge - above.left) and not centred and not above.text.endswith(",")


def _kind(lines: list[Line], body: float, typed: bool) -> Kind | None:
    first, text = lines[0], " ".join(line.text for line in lines)
    if _CAPTION.match(text):
        return "caption"
    if ". . . . . " in text or "......." in text:
        return "table"
    if not typed and all(line.fixed for line in lines):
        return "code"
    ended = SENTENCE_END.search(text)
    if len(lines) <= 3 and len(text) < 200 and first.gaps < 2 and not _BULLET.match(text):
        stands_out = first.size > 1.15 * body or (first.size > 0.9 * body and all(line.bold for line in lines))
        if stands_out and not text.endswith((".", "。", ",")):
            return "heading"
    if not ended and (
        sum(line.gaps for line in lines) >= len(lines) or sum(map(str.isdigit, text)) > sum(map(str.isalpha, text))
    ):
        return None if _BULLET.match(text) or _NUMBERED.match(text) else "table"
    # Small scraps are the labels in a figure.
    return "caption" if not ended and first.size < 0.85 * body and len(text) < 40 * len(lines) else None


def _mark_notes(page: list[_Paragraph], body: float) -> None:
    """Small print under the last line of body text is footnotes."""
    bottom = max((p.lines[-1].y for p in page if p.lines[0].size > 0.95 * body and len(p.lines) > 1), default=1e9)
    for paragraph in page:
        first = paragraph.lines[0]
        if paragraph.kind is None and first.size < 0.93 * body:
            marked = re.match(r"[*∗†‡]|\d{1,2} ?[A-Zh]", first.text) and first.y > page[0].lines[0].y
            if marked or (first.y > bottom and sum(len(p.lines) for p in page if p.lines[0].y > bottom) < 12):
                paragraph.kind = "caption"


def _widen_tables(page: list[_Paragraph]) -> None:
    """A scrap with no full stop that lies next to a table's row is part of the table."""
    for order in (page, page[::-1]):
        for row, scrap in pairwise(order):
            line = scrap.lines[-1]
            is_scrap = len(scrap.lines) == 1 and len(line.text) < 60 and not SENTENCE_END.search(line.text)
            is_near = min(abs(line.y - other.y) for other in row.lines) < 3 * line.size
            if row.kind == "table" and scrap.kind in (None, "heading") and is_scrap and is_near:
                scrap.kind = "table"


def _rejoined(paragraphs: list[_Paragraph], body: float) -> list[_Paragraph]:
    """A sentence that runs into the next column or page is made whole, and what stood between follows it."""
    whole: list[_Paragraph] = []
    unfinished = None
    for paragraph in paragraphs:
        if unfinished is not None and _continues(whole[unfinished], whole[unfinished + 1 :], paragraph):
            whole[unfinished].lines += paragraph.lines
        else:
            if _is_main_text(paragraph, None if unfinished is None else whole[unfinished], body):
                unfinished = len(whole)
            whole.append(paragraph)
        if unfinished is not None and (
            len(whole) - unfinished > _REACH or SENTENCE_END.search(whole[unfinished].lines[-1].text)
        ):
            unfinished = None
    return whole


def _is_main_text(paragraph: _Paragraph, unfinished: _Paragraph | None, body: float) -> bool:
    """Whether a paragraph is running text, rather than something that interrupts an unfinished one."""
    lines = paragraph.lines
    if paragraph.kind or (len(lines) == 1 and len(lines[0].text) <= 30):
        return False
    if unfinished is None or len(unfinished.lines) < 3:
        return True
    is_whole = len(lines) > 2 or SENTENCE_END.search(lines[-1].text) is not None
    return is_whole and lines[0].size > 0.93 * min(body, unfinished.lines[-1].size)


def _continues(earlier: _Paragraph, between: list[_Paragraph], paragraph: _Paragraph) -> bool:
    last, first = earlier.lines[-1], paragraph.lines[0]
    if paragraph.kind or abs(first.size - last.size) > 0.07 * last.size or first.page > last.page + 2:
        return False
    if _BULLET.match(first.text) or _NUMBERED.match(first.text):
        return False
    is_prose = len(first.text) > 25 or SENTENCE_END.search(first.text) is not None
    if first.text[0].islower():
        return is_prose or not between
    moved = first.page > last.page or first.y < last.y
    filled = last.right - last.left > 0.85 * (first.right - first.left) and not last.text.endswith((":", "："))
    return is_prose and moved and filled and all(other.kind != "heading" for other in between)


def _text(lines: list[Line], words: set[str]) -> tuple[str, list[tuple[int, int]]]:
    """A paragraph's text, and the offset in it of each page that it runs into."""
    parts = [tidy(line.text) for line in lines]
    if bullet := _BULLET.match(parts[0]):
        parts[0] = "- " + parts[0][bullet.end() :]
    starts, length = [], 0
    for at, part in enumerate(parts):
        following = parts[at + 1] if at + 1 < len(parts) else ""
        if part.endswith((HYPHEN, "-")) and part[-2:-1].isalnum():
            part = part[:-1] + "-" * _keeps_hyphen(part[:-1], following, words)
        elif following and not part.endswith(("—", "/")):
            part += space_between(part, following)
        parts[at] = part.replace(HYPHEN, "-")
        starts.append((lines[at].page, length))
        length += len(parts[at])
    return "".join(parts), starts


def _keeps_hyphen(before: str, after: str, words: set[str]) -> bool:
    """Whether a hyphen at a line's end belongs to the word, going by how the document spells it elsewhere."""
    left, right = _LAST_WORD.search(before), _WORD.match(after)
    if not left or not right or (right[0][0].isupper() and not left[0].isupper()):
        return True
    head, tail = left[0].lower(), right[0].lower().partition("-")[0]
    if head + tail in words:
        return False
    return f"{head}-{tail}" in words or (head in words and tail in words and min(len(head), len(tail)) > 3)
