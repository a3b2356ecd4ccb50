"""What on a page is the text, and in which order it is read."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from itertools import groupby, pairwise

from gistline.reading.formats.pdf.lines import Line, body_size
from gistline.reading.prose import SENTENCE_END

_PAGE_NUMBER = re.compile(
    r"[-–—\[(\s]*(?:(?:page|p\.|seite|página|第)\s*)?(?:\d{1,4}|[ivx]{1,6})(?:\s*(?:of|/|von|de|sur)\s*\d+)?\s*页?[-–—\])\s]*",
    re.IGNORECASE,
)
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b|\b\d{1,4}$")
_PAGE_LABEL = re.compile(r"(?i)\b(?:page|seite|página) \d{1,4}(?: (?:of|von|de|sur) \d+|\W*$)")
_PROSE_LINE = 18  # characters; a shorter line may be a label or a cell
_SHORT_FILE = 3  # pages, which are too few for a head to repeat


def without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    """The pages less their numbers, and the heads and feet that run from page to page."""
    body = body_size(pages)
    outer = [_outer(page) for page in pages]
    places: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for line in (line for lines in outer for line in lines):
        for key in _keys(line, body):
            for height in range(round(line.y) - 3, round(line.y) + 4):
                places[key, height].add(line.page)
    least = 2 if len(pages) < 8 else 3
    kept = []
    for page, lines in zip(pages, outer, strict=True):
        running = [line for line in lines if any(len(places[key, round(line.y)]) >= least for key in _keys(line, body))]
        numbers = [line for line in running if _PAGE_NUMBER.fullmatch(line.text)]
        dropped = {
            id(line)
            for line in lines
            if line in running
            or _is_lone_number(line, lines)
            or (len(pages) <= _SHORT_FILE and _is_lone_head(line, pages, body))
            # A chapter's name may run on one page only, but it shares its row with the page number.
            or (len(line.text) < 80 and any(abs(line.y - number.y) < 1 for number in numbers))
        }
        kept.append([line for line in page if id(line) not in dropped])
    return kept if any(kept) else pages


def _is_lone_head(line: Line, pages: list[list[Line]], body: float) -> bool:
    """Whether a line is a head or foot in a file too short to repeat it: it names its page, or echoes the title."""
    if line.size > 1.05 * body or len(line.text) > 120:
        return False
    if _PAGE_LABEL.search(line.text) and not SENTENCE_END.search(line.text):
        return True
    if line.page == 1 or line.y > min(other.y for other in pages[line.page - 1]) + 1:
        return False
    titles = (other.text.lower() for other in pages[0] if other.size > 1.15 * body and len(other.text) > 8)
    # The first page often has no head, and its text then starts lower than the others' heads.
    is_in_margin = line.size < 0.95 * body and all(line.y < other.y - body for other in pages[0])
    return not SENTENCE_END.search(line.text) and (is_in_margin or any(title in line.text.lower() for title in titles))


def _is_lone_number(line: Line, others: list[Line]) -> bool:
    """Whether a line is a page number, rather than the number of a heading that follows it."""
    return _PAGE_NUMBER.fullmatch(line.text) is not None and not any(
        abs(other.y - line.y) < 1 and 0 < other.left - line.right < 3 * line.size for other in others
    )


def _keys(line: Line, body: float) -> list[str]:
    """What a running line keeps from page to page: its words, or how its number keeps step with the page."""
    if line.size > 1.15 * body or (SENTENCE_END.search(line.text) and not re.search(r"(?i)page \d", line.text)):
        return [line.text]
    steps = [f"{int(number) - line.page:+} {line.size:.0f}" for number in _OUTER_NUMBER.findall(line.text)]
    return [re.sub(r"\d+", "#", line.text), *(steps if len(line.text) < 100 else ())]


def _outer(page: list[Line]) -> list[Line]:
    """The lines that stand apart: up to three rows at the top or the bottom, and whatever is in a side margin."""
    long = [line for line in page if len(line.text) > 2 * _PROSE_LINE]
    left, right = min((line.left for line in long), default=-1e9), max((line.right for line in long), default=1e9)
    sides = [line for line in page if line.right < left], [line for line in page if line.left > right]
    outer = [line for side in sides if len(long) > 5 and _is_margin(side) for line in side]
    aside = set(map(id, outer))
    rows = rows_of([line for line in page if id(line) not in aside])
    if len(rows) == 1:  # All that a blank page or a scan has.
        return page
    for edge in (rows[:4], rows[:-5:-1]):
        apart = [
            at
            for at, (row, inner) in enumerate(pairwise(edge), 1)
            if abs(row[0].y - inner[0].y) > 1.7 * min(row[0].size, inner[0].size) and not _is_in_table(row, inner)
        ]
        # A head of one row is commonest, so further rows count only when they are as small.
        depth = max(
            (at for at in apart if at == apart[0] or edge[at - 1][0].size <= edge[0][0].size < edge[at][0].size),
            default=0,
        )
        outer += [line for row in edge[:depth] for line in row]
        is_number = bool(edge) and len(edge[0]) == 1 and _PAGE_NUMBER.fullmatch(edge[0][0].text)
        if not depth and (is_number or (len(edge) > 1 and _is_close_head(*edge[:2]))):
            outer += edge[0]
    return outer


def _is_close_head(row: list[Line], inner: list[Line]) -> bool:
    """Whether a row that is not set apart could still be a head, since it is smaller than the text next to it."""
    return (
        row[0].size < 0.92 * inner[0].size
        and len(row[0].text) < 80
        and not _is_in_table(row, inner)
        and row[0].y < inner[0].y
    )


def _is_margin(side: list[Line]) -> bool:
    """Whether what stands beside the long lines is a few marks or the lines' numbers, and not a table's columns."""
    heights = sorted((line.y, line.size) for line in side if not any(map(str.isalpha, line.text)))
    stacked = sum(below - above < 2.5 * size for (above, size), (below, _) in pairwise(heights))
    numbers = [int(line.text) for line in side if line.text.isdecimal() and len(line.text) < 5]
    steps = {after - before for before, after in pairwise(numbers)}
    return stacked < 2 or steps == {5} or (steps == {1} and len(numbers) > 15)


def _is_in_table(row: list[Line], inner: list[Line]) -> bool:
    last, neighbour = row[-1], inner[-1]
    is_aligned = last.left < neighbour.right and neighbour.left < last.right and len(neighbour.text) < _PROSE_LINE
    return len(row) > 1 and len(inner) > 1 and is_aligned and abs(last.y - neighbour.y) < 3 * last.size


def rows_of(lines: list[Line]) -> list[list[Line]]:
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if rows and line.y - rows[-1][0].y < 0.5 * max(line.size, rows[-1][0].size):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def in_reading_order(page: list[Line]) -> list[Line]:
    """Whole lines in the order drawn, which is nearly always right, unless that order crosses between columns."""
    gutters = _crossed_gutters(page)
    if not gutters:
        return mended(page)

    def spans(row: list[Line]) -> bool:
        return any(line.left < gutter - line.size < line.right - line.size for line in row for gutter in gutters)

    ordered = []
    for wide, rows in groupby(rows_of(page), spans):
        columns = defaultdict(list)
        for line in (line for row in rows for line in row):
            columns[0 if wide else bisect_right(gutters, line.left + line.size)].append(line)
        for _, lines in sorted(columns.items()):
            ordered += mended([line for row in rows_of(lines) for line in row])
    return ordered


def _crossed_gutters(page: list[Line]) -> list[float]:
    """The left edges of columns that are drawn row by row with their neighbours, or before them."""
    long = [line for line in page if len(line.text) >= _PROSE_LINE]
    if sum(len(line.text) for line in long) < 0.7 * sum(len(line.text) for line in page):
        return []
    starts = Counter(round(line.left) for line in long)
    crossings: Counter[int] = Counter()
    for one, other in pairwise(long):
        if other.left > one.right and abs(other.y - one.y) < 2 * one.size:
            crossings[round(other.left)] += 1
        elif other.right < one.left and other.y < one.y - 3 * one.size and not _is_right_to_left(one.text):
            crossings[round(one.left)] += 3 * (min(starts[round(one.left)], starts[round(other.left)]) * 4 > len(long))
    edges = sorted(edge for edge, count in crossings.items() if count >= 3)
    return [edge for at, edge in enumerate(edges) if at == 0 or edge - edges[at - 1] > 50]


def _is_right_to_left(text: str) -> bool:
    return re.search("[\u0590-\u06ff]", text) is not None


def _follows(line: Line, piece: Line) -> bool:
    size, step = max(piece.size, line.size), abs(piece.y - line.y)
    goes_back = piece.left < line.right - 3 * size and step > 0.3 * size
    return step < 0.6 * size and not (goes_back or piece.table or line.table)


def mended(pieces: list[Line]) -> list[Line]:
    """Pieces that follow each other on one row, as they do around a superscript or a wide gap, made one line."""
    lines: list[Line] = []
    for piece in pieces:
        if lines and _follows(lines[-1], piece):
            lines[-1] = lines[-1].joined(piece)
        else:
            lines.append(piece)
    return lines
