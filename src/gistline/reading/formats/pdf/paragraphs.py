"""Lines to paragraphs, with hyphenation undone and headings, captions, notes and tables marked."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from gistline.reading.formats.pdf.cells import continued
from gistline.reading.formats.pdf.headings import levels_of, title_under_letterhead
from gistline.reading.formats.pdf.hyphens import Spelling
from gistline.reading.formats.pdf.lines import HYPHEN, Line, body_size, is_typed
from gistline.reading.inline import resolved, without_opening_mark
from gistline.reading.prose import SENTENCE_END, Kind, Prose, space_between, tidy

_OPEN_RANGE = re.compile(r"\d[-–]")
_BULLET = re.compile(r"[•●▪■◦‣·➢✓]\s*|[-–*.] ")
_NUMBERED = re.compile(r"(?:\(?\d{1,2}[.)]|\[\d{1,3}\]|\([a-z]\)) ")
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table|FIGURE|TABLE|图|表)\s*[\dIVX]+(?:[.-]\d+)?(?:\s*[:.：|–—]|$| [A-Z])")
# How many notes, captions and table rows may stand between the two halves of a paragraph.
_REACH = 60
_WIDEST_CODE = 200  # characters of indent, so that a stray word cannot ask for more
_NEARLY_LARGEST = 0.95  # A title's type is at least this share of the first page's largest,
_TITLE_SIZE = 1.3  # and this many times the body's.


@dataclass(slots=True)
class _Paragraph:
    lines: list[Line]
    kind: Kind | None = None


def prose_of(pages: list[list[Line]]) -> Prose:
    lines = [line for page in pages for line in page]
    if not lines:
        return Prose()
    for line in lines:
        line.text = resolved(without_opening_mark(line.text)).strip() or "-"
    body = body_size(pages)
    steps = Counter(
        round((b.y - a.y) / a.size, 1) for a, b in pairwise(lines) if 0.8 < (b.y - a.y) / a.size < 3 and _runs_on(a)
    )
    leading = steps.most_common(1)[0][0] if steps else 1.2
    typed = is_typed(pages)
    paragraphs = []
    for page in pages:
        found = [_Paragraph(group, _kind(group, body, typed)) for group in _grouped(page, leading)]
        _mark_notes(found, body)
        _widen_tables(found)
        paragraphs += found
    paragraphs = _rejoined(_with_whole_blocks(paragraphs), body)
    largest = max((line.size for line in pages[0]), default=0)
    spelling, prose = Spelling(lines), Prose()
    title_size = max(_NEARLY_LARGEST * largest, _TITLE_SIZE * body)
    levels = iter(levels_of([paragraph.lines[0] for paragraph in paragraphs if paragraph.kind == "heading"]))
    for paragraph in paragraphs:
        first = paragraph.lines[0]
        prose.turn_to(first.page)
        text, starts = _text(paragraph.lines, spelling)
        if first.table:
            prose.add_table(first.table, header_rows=1)
        elif paragraph.kind == "heading":
            is_title = first.page == 1 and first.size >= title_size
            level = next(levels)
            prose.add_heading(text, 1 if is_title else level, may_be_title=is_title)
        elif paragraph.kind == "code":
            prose.add(_as_typed(paragraph.lines), "code")
        elif any(map(str.isalnum, text)):
            for number, offset in starts:
                prose.turn_to(number, offset)
            prose.add_exact(text, paragraph.kind)
    prose.turn_to(len(pages))
    prose.title = prose.title or title_under_letterhead(pages[0], title_size)
    return prose


def _with_whole_blocks(paragraphs: list[_Paragraph]) -> list[_Paragraph]:
    """Lines of code under each other are one block, and a table that runs over a page takes its header along."""
    whole = paragraphs[:1]
    for paragraph in paragraphs[1:]:
        last, first = whole[-1].lines[-1], paragraph.lines[0]
        is_next = whole[-1].kind == paragraph.kind and first.page == last.page and 0 < first.y - last.y < 3 * first.size
        if is_next and (paragraph.kind == "code" or (paragraph.kind == "heading" and first.text.startswith("("))):
            whole[-1].lines += paragraph.lines
        else:
            if last.table and first.table and first.page == last.page + 1:
                first.table = continued(last.table, first.table)
            whole.append(paragraph)
    return whole


def _as_typed(lines: list[Line]) -> str:
    """Code with its indents, gaps and blank lines, counted in the width of its characters."""
    longest = max((word for line in lines for word in line.words), key=lambda word: len(word.text))
    width, left = max((longest.right - longest.left) / len(longest.text), 1), min(line.left for line in lines)
    step = min((below.y - above.y for above, below in pairwise(lines)), default=0)
    rows = []
    for above, line in pairwise([lines[0], *lines]):
        row = ""
        for word in line.words:
            row = (row + " " * bool(row)).ljust(min(round((word.left - left) / width), _WIDEST_CODE)) + word.text
        rows += [""] * (line.y - above.y > 1.7 * step) + [row.replace(HYPHEN, "-")]
    return "\n".join(rows)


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
    if above.table or line.table or (above.bold and line.bold and _is_restyled(above, line)):
        return True
    if not 0 < step < size * leading * 1.25 or line.left > above.right or line.right < above.left:
        return True
    ended = above.text.endswith((":", ";", "：", "；")) or SENTENCE_END.search(above.text) is not None
    is_broken = above.text.endswith(HYPHEN) or (_OPEN_RANGE.search(above.text[-2:]) and not line.gaps)
    if is_broken or (not ended and line.text[0].islower() and not line.gaps and not line.fixed):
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


def _is_restyled(above: Line, line: Line) -> bool:
    return (above.coloured, above.italic) != (line.coloured, line.italic)


def _kind(lines: list[Line], body: float, typed: bool) -> Kind | None:
    first, text = lines[0], " ".join(line.text for line in lines)
    if first.table:
        return "table"
    if _CAPTION.match(text):
        return "caption"
    if ". . . . . " in text or "......." in text:
        return "table"
    if not typed and all(line.fixed for line in lines):
        return "code"
    ended = SENTENCE_END.search(text)
    if len(lines) <= 4 and len(text) < 200 and first.gaps < 2 and not _BULLET.match(text):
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
            if (
                row.kind == "table"
                and not row.lines[0].table
                and scrap.kind in (None, "heading")
                and is_scrap
                and is_near
            ):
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
    if first.page > last.page and len(earlier.lines) > 1 and last.text[-1].islower() and first.text[0] in "$€£(":
        return True
    moved = first.page > last.page or first.y < last.y
    filled = last.right - last.left > 0.85 * (first.right - first.left) and not last.text.endswith((":", "："))
    return is_prose and moved and filled and all(other.kind != "heading" for other in between)


def _text(lines: list[Line], spelling: Spelling) -> tuple[str, list[tuple[int, int]]]:
    """A paragraph's text, and the offset in it of each page that it runs into."""
    parts = [tidy(line.text) for line in lines]
    if bullet := _BULLET.match(parts[0]):
        parts[0] = "- " + parts[0][bullet.end() :]
    starts, length = [], 0
    for at, part in enumerate(parts):
        following = parts[at + 1] if at + 1 < len(parts) else ""
        if part.endswith((HYPHEN, "-")) and part[-2:-1].isalnum():
            part = part[:-1] + spelling.joint(part[:-1], following)
        elif following and not (part.endswith(("—", "/")) or _OPEN_RANGE.match(part[-2:])):
            part += space_between(part, following)
        parts[at] = part.replace(HYPHEN, "-")
        starts.append((lines[at].page, length))
        length += len(parts[at])
    return "".join(parts), starts
