"""What a page draws besides its letters, and which of the letters cannot be seen."""

import ctypes
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from gistline.reading.formats.pdf import quick

_THICKEST_RULE = 3.5  # points; a thicker shape is a background
_WHITE = 250  # of 255 in each channel; nothing lighter shows on paper
_MANY_OBJECTS = 400  # A page with more, such as one for each letter, is quicker to check by the word.
_BLACK = (0, 0, 0, 255)
# PDFium writes a colour here. One thread uses it at a time, and making these anew would take most of a call's time.
_CHANNELS = [ctypes.c_uint() for _ in _BLACK]
_CHANNEL_POINTERS = [ctypes.byref(channel) for channel in _CHANNELS]


class Box(NamedTuple):
    """In points, with y growing down the page."""

    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


class Rule(NamedTuple):
    """A horizontal line."""

    y: float
    left: float
    right: float


@dataclass(slots=True)
class Drawing:
    sheet: Box
    rules: list[Rule] = field(default_factory=list)
    """From the top down, with those that touch end to end made one."""
    backgrounds: list[Box] = field(default_factory=list)
    """Pictures, and shapes that are not white."""
    is_picture: bool = False
    """Pictures cover most of it."""
    may_hide_text: bool = False
    """Some text may be invisible, or would be on white paper. Otherwise no word need be checked."""

    def rules_between(self, top: float, bottom: float) -> list[Rule]:
        return self.rules[bisect_left(self.rules, (top,)) : bisect_right(self.rules, (bottom,))]

    def is_blank_at(self, box: Box) -> bool:
        """Whether there is only paper at a place. Invisible text on a picture is what OCR found in it."""
        return not (self.is_picture or any(map(box.meets, self.backgrounds)))


def is_faint(text: Any) -> bool:
    """Whether a text object is invisible, or would be on white paper."""
    mode = quick.object_render_mode(text)
    return bool(mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or (mode == raw.FPDF_TEXTRENDERMODE_FILL and _is_white(text)))


def drawing_of(page: pdfium.PdfPage) -> Drawing:
    left, bottom, right, top = page.get_bbox()
    drawing = Drawing(Box(left, -top, right, -bottom))
    drawing.may_hide_text = raw.FPDFPage_CountObjects(page.raw) > _MANY_OBJECTS
    rules, covered = list(_struck_by_annotations(page)), 0.0
    for item, kind, box in _objects(page.raw, None, with_text=not drawing.may_hide_text):
        if box is None:
            drawing.may_hide_text = drawing.may_hide_text or is_faint(item)
        elif kind == raw.FPDF_PAGEOBJ_PATH and box.bottom - box.top <= _THICKEST_RULE:
            rules.append(Rule(round((box.top + box.bottom) / 2, 1), box.left, box.right))
        elif kind != raw.FPDF_PAGEOBJ_PATH or not _is_white(item):
            drawing.backgrounds.append(box)
            covered += (box.right - box.left) * (box.bottom - box.top) * (kind == raw.FPDF_PAGEOBJ_IMAGE)
    drawing.is_picture = covered * 2 > (right - left) * (top - bottom)
    for rule in sorted(rules):
        last = drawing.rules[-1] if drawing.rules else None
        if last and last.y == rule.y and rule.left < last.right + 1:
            drawing.rules[-1] = last._replace(right=max(last.right, rule.right))
        else:
            drawing.rules.append(rule)
    return drawing


def _objects(parent: Any, matrix: pdfium.PdfMatrix | None, *, with_text: bool) -> Iterator[tuple[Any, int, Box | None]]:
    """Each object of a page, or of a form that a matrix places, with its kind and, unless it is text, its place."""
    count, get = (
        (raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject)
        if matrix
        else (raw.FPDFPage_CountObjects, quick.page_object)
    )
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    pointers = [ctypes.byref(edge) for edge in (left, bottom, right, top)]
    for at in range(count(parent)):
        item = get(parent, at)
        kind = quick.object_type(item)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            if with_text:
                yield item, kind, None
        elif kind == raw.FPDF_PAGEOBJ_FORM:
            raw.FPDFPageObj_GetMatrix(item, own := raw.FS_MATRIX())
            placing = pdfium.PdfMatrix.from_raw(own).multiply(matrix or pdfium.PdfMatrix())
            yield from _objects(item, placing, with_text=with_text)
        elif quick.object_bounds(item, *pointers):
            edges = left.value, bottom.value, right.value, top.value
            edges = matrix.on_rect(*edges) if matrix else edges
            yield item, kind, Box(edges[0], -edges[3], edges[2], -edges[1])


def colour_of(item: Any) -> tuple[int, ...]:
    """An object's red, green, blue and opacity, each to 255."""
    if not quick.object_colour(item, *_CHANNEL_POINTERS):
        return _BLACK
    return _CHANNELS[0].value, _CHANNELS[1].value, _CHANNELS[2].value, _CHANNELS[3].value


def _is_white(item: Any) -> bool:
    """Whether an object leaves white paper as it was."""
    red, green, blue, opacity = colour_of(item)
    return (red >= _WHITE and green >= _WHITE and blue >= _WHITE) or opacity == 0


def _struck_by_annotations(page: pdfium.PdfPage) -> Iterator[Rule]:
    """The lines that a reviewer drew through words."""
    corners = raw.FS_QUADPOINTSF()
    for number in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        note = raw.FPDFPage_GetAnnot(page.raw, number)
        if raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_STRIKEOUT:
            for at in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
                raw.FPDFAnnot_GetAttachmentPoints(note, at, corners)
                xs, ys = (corners.x1, corners.x2, corners.x3), (corners.y1, corners.y2, corners.y3)
                yield Rule(-(0.55 * min(ys) + 0.45 * max(ys)), min(xs), max(xs))
        raw.FPDFPage_CloseAnnot(note)
