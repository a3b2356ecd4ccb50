"""PowerPoint 97 to 2003's .ppt, after Microsoft's [MS-PPT]: the slides that are shown, with their speaker's notes.

The format has no mark for struck-out text. Some programs use a spare bit, later PowerPoints keep a modern copy of the
shape beside it, and others save the words as any others.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from struct import error as ShortRecord
from struct import unpack_from
from typing import NamedTuple

from gistline.document import Document, Skipped
from gistline.reading.file import Unreadable, damaged, locked
from gistline.reading.formats.office.body import Block, Look, Paragraph, Table, TableCell, add_slide, objects_left_out
from gistline.reading.formats.office.containers import Archive, compound_file
from gistline.reading.formats.office.drawings import struck_out
from gistline.reading.inline import CUT
from gistline.reading.prose import Prose
from gistline.reading.symbols import private_as_drawn

# The types of records, with their names in [MS-PPT] and [MS-ODRAW].
_SLIDE_ATOM = 1007  # SlideAtom
_LIST_ENTRY = 1011  # SlidePersistAtom
_SHOW_SETTINGS = 1017  # SlideShowSlideInfoAtom
_OBJECT_LINK = 3009  # ExObjRefAtom
_PLACEHOLDER = 3011  # PlaceholderAtom
_TEXT_IN_LIST = 3998  # OutlineTextRefAtom
_TEXT_HEADER = 3999  # TextHeaderAtom
_WIDE_TEXT = 4000  # TextCharsAtom
_TEXT_STYLE = 4001  # StyleTextPropAtom
_NARROW_TEXT = 4008  # TextBytesAtom
_FONT = 4023  # FontEntityAtom
_OBJECT = 4035  # ExOleObjAtom
_SLIDE_LIST = 4080  # SlideListWithTextContainer
_GROUP = 0xF003  # OfficeArtSpgrContainer
_SHAPE = 0xF004  # OfficeArtSpContainer
_ANCHOR = 0xF00F  # OfficeArtChildAnchor
_MORE_OPTIONS = 0xF122  # OfficeArtTertiaryFOPT

_ENCRYPTED = 0xF3D1C4DF  # the token of a deck with a password
_HIDDEN = 0x4  # among a slide's show settings
_TABLE_OPTION = 0x39F  # tableProperties, which make a group a table
_MODERN_SHAPE_OPTION = 0x3A9  # metroBlob: the shape as a .pptx would hold it, in a ZIP archive
_MODERN_SHAPE = "drs/shapexml.xml"
_TITLES = (0, 6)  # the types of text: a title, and a centred one
_NOT_ITEMS = (2, 5)  # notes, and a subtitle
_FURNITURE = (7, 8, 9, 10)  # the placeholders for the date, number, footer and header
# Bits of a format's mask.
_TAB_STOPS = 0x100000
_STYLE = 0xFFFF
_TYPEFACE = 0x10000
_SYMBOL_TYPEFACE = 0x800000
_POSITION = 0x80000
# The optional fields of a paragraph's and a character's format, in order: the bits that announce each, and its size.
_PARAGRAPH_FIELDS = (
    *((0xF, 2), (0x80, 2), (0x10, 2), (0x40, 2), (0x20, 4), (0x800, 2), (0x1000, 2), (0x2000, 2), (0x4000, 2)),
    *((0x100, 2), (0x400, 2), (0x8000, 2), (_TAB_STOPS, 2), (0x10000, 2), (0xE0000, 2), (0x200000, 2)),
)
_CHARACTER_FIELDS = (
    *((_STYLE, 2), (_TYPEFACE, 2), (0x200000, 2), (0x400000, 2), (_SYMBOL_TYPEFACE, 2), (0x20000, 2), (0x40000, 4)),
    (_POSITION, 2),
)
_STRIKE = re.compile(rb"(?:sng|dbl)Strike")
_STRUCK = 0x100  # the spare bit of a character's style
_DEEPEST = 64  # levels of records; only a damaged file has more


class _Record(NamedTuple):
    type: int
    instance: int
    is_container: bool
    body: memoryview

    def children(self) -> Iterator["_Record"]:
        at = 0
        while self.is_container and at + 8 <= len(self.body):
            yield (child := _record(self.body, at))
            at += 8 + len(child.body)

    def descendants(self, depth: int = _DEEPEST) -> Iterator["_Record"]:
        for child in self.children() if depth else ():
            yield child
            yield from child.descendants(depth - 1)

    def number(self, at: int = 0, form: str = "I") -> int:
        return int(unpack_from("<" + form, self.body, at)[0])


def _record(stream: memoryview, at: int) -> _Record:
    options, type, size = unpack_from("<HHI", stream, at)
    return _Record(type, options >> 4, options & 0xF == 0xF, stream[at + 8 : at + 8 + size])


def read(content: bytes) -> Iterator[Document | Skipped]:
    prose, doubted = Prose(), []
    with compound_file(content) as streams:
        token, last_edit = unpack_from("<II", streams.openstream("Current User").read(), 12)
        if token == _ENCRYPTED:
            raise locked()
        deck = _Deck(memoryview(streams.openstream("PowerPoint Document").read()), last_edit)
        notes = {id: (page, texts) for id, page, texts in deck.pages(notes=True)}
        for number, (_, slide, texts) in enumerate(deck.pages(notes=False), 1):
            parts = {record.type: record for record in slide.children()}
            if _SHOW_SETTINGS in parts and parts[_SHOW_SETTINGS].number(10, "H") & _HIDDEN:
                continue
            deck.has_lost_marks = False
            blocks = list(deck.blocks(slide, texts))
            if _SLIDE_ATOM in parts and (note := notes.get(parts[_SLIDE_ATOM].number(16))):
                blocks += deck.blocks(*note)
            add_slide(prose, number, blocks)
            doubted += [number] * deck.has_lost_marks
    yield prose.document()
    yield from objects_left_out(deck.unread)
    if doubted:
        yield Skipped(
            "",
            f"it lost some formatting when it was saved as .ppt, first on slide {doubted[0]}, so words that were "
            "struck out may be quoted; give the .pptx or .odp if there is one",
        )


Text = dict[int, _Record]
"""The records of one text box, by type."""


class _Deck:
    def __init__(self, stream: memoryview, edit_at: int) -> None:
        """Each save appends its changes, so the latest copy of each object is found by walking the edits back."""
        self._stream = stream
        self._places: dict[int, int] = {}
        root, reached = _record(stream, edit_at).number(16), len(stream)
        while 0 < edit_at < reached:
            edit, reached = _record(stream, edit_at), edit_at
            directory, at = _record(stream, edit.number(12)), 0
            while at < len(directory.body):
                count, first = divmod(directory.number(at), 1 << 20)
                for step in range(count):
                    self._places.setdefault(first + step, directory.number(at + 4 + 4 * step))
                at += 4 + 4 * count
            edit_at = edit.number(8)
        self._document = self._object(root)
        fonts = (record for record in self._document.descendants() if record.type == _FONT)
        self._fonts = {font.instance: str(font.body[:64], "utf-16-le", "replace").partition("\0")[0] for font in fonts}
        self._objects = {record.number(8) for record in self._document.descendants() if record.type == _OBJECT}
        self._modern_shape: Archive | None = None
        self.unread = 0
        """How many objects were met that cannot be read."""
        self.has_lost_marks = False
        """Whether some formatting was not saved, as two runs of one format in a line show, or cannot be placed."""

    def _object(self, id: int) -> _Record:
        if id not in self._places:
            raise damaged("a PowerPoint file")
        return _record(self._stream, self._places[id])

    def pages(self, *, notes: bool) -> list[tuple[int, _Record, list[Text]]]:
        """Each page's id and record, and the texts that are stored for it in the list of pages."""
        pages: list[tuple[int, _Record, list[Text]]] = []
        lists = (part for part in self._document.children() if (part.type, part.instance) == (_SLIDE_LIST, 2 * notes))
        for record in (record for part in lists for record in part.children()):
            if record.type == _LIST_ENTRY:
                pages.append((record.number(12), self._object(record.number()), []))
            elif pages and record.type == _TEXT_HEADER:
                pages[-1][2].append({record.type: record})
            elif pages and pages[-1][2]:
                pages[-1][2][-1][record.type] = record
        return pages

    def blocks(self, parent: _Record, texts: list[Text], depth: int = _DEEPEST) -> Iterator[Block]:
        for record in parent.children() if depth else ():
            if record.type == _SHAPE:
                yield from self._paragraphs(record, texts)
            elif record.type == _GROUP and _is_table(record):
                yield self._table(record, texts)
            else:
                yield from self.blocks(record, texts, depth - 1)

    def _table(self, group: _Record, texts: list[Text]) -> Table:
        """A table is a group of rectangles, with lines of no width or height between them."""
        rows: defaultdict[int, list[tuple[int, int, _Record]]] = defaultdict(list)
        for shape in list(group.children())[1:]:
            for anchor in (record for record in shape.children() if record.type == _ANCHOR):
                left, top, right, bottom = unpack_from("<4i", anchor.body)
                if left < right and top < bottom:
                    rows[top].append((left, right, shape))
        lefts = sorted({left for row in rows.values() for left, _, _ in row})
        table = Table()
        for _, row in sorted(rows.items()):
            cells: list[TableCell] = []
            for left, right, shape in sorted(row, key=lambda cell: cell[0]):
                cells += [TableCell([], continues=True)] * (lefts.index(left) - sum(cell.columns for cell in cells))
                cells.append(
                    TableCell([*self._paragraphs(shape, texts)], sum(left <= x < right - 8 for x in lefts) or 1)
                )
            table.add_row(cells)
        return table

    def _paragraphs(self, shape: _Record, texts: list[Text]) -> list[Paragraph]:
        box = {record.type: record for record in shape.descendants()}
        if _PLACEHOLDER in box and box[_PLACEHOLDER].number(4, "B") in _FURNITURE:
            return []
        self.unread += _OBJECT_LINK in box and box[_OBJECT_LINK].number() in self._objects
        if _TEXT_IN_LIST in box and box[_TEXT_IN_LIST].number() < len(texts):
            box = texts[box[_TEXT_IN_LIST].number()]
        if _TEXT_HEADER not in box or not (_WIDE_TEXT in box or _NARROW_TEXT in box):
            return []
        whole = (
            str(box[_WIDE_TEXT].body, "utf-16-le", "replace")
            if _WIDE_TEXT in box
            else str(box[_NARROW_TEXT].body, "latin-1")
        )
        units = self._less_struck(whole, shape).encode("utf-16-le")
        role, length = box[_TEXT_HEADER].number(), len(units) // 2
        runs: list[tuple[int, dict[int, int]]] = []
        with suppress(ShortRecord):  # The text can be read without its formats.
            runs += _character_runs(box[_TEXT_STYLE], length) if _TEXT_STYLE in box else ()
        paragraphs, at = [Paragraph()], 0
        before = None
        for count, format in (*runs, (length, {})):
            font = self._fonts.get(format.get(_TYPEFACE, -1), "")
            look = Look(bool(format.get(_STYLE, 0) & _STRUCK), shift=format.get(_POSITION, 0), font=font)
            text = str(units[2 * at : 2 * (at + count)], "utf-16-le", "replace").replace("\x0b", "\n")
            text = private_as_drawn(text, self._fonts.get(format.get(_SYMBOL_TYPEFACE, -1), font))
            self.has_lost_marks |= bool(format == before and paragraphs[-1].runs and text.partition("\r")[0].strip())
            before = format
            for number, line in enumerate(text.split("\r")):
                paragraphs += [Paragraph()] * (number > 0)
                paragraphs[-1].write(line, look)
            at += count
        for paragraph in paragraphs:
            paragraph.level, paragraph.item = int(role in _TITLES), role not in _NOT_ITEMS
        return paragraphs

    def _less_struck(self, text: str, shape: _Record) -> str:
        """A shape's text with `CUT` for each UTF-16 unit that its modern copy strikes out."""
        if not (package := _more_options(shape).get(_MODERN_SHAPE_OPTION)):
            return text
        try:
            # Each archive shares the limits of the one before.
            archive = self._modern_shape = Archive(bytes(package), within=self._modern_shape)
            if _MODERN_SHAPE not in archive or not _STRIKE.search(archive.bytes(_MODERN_SHAPE)):
                return text
            copy = list(struck_out(archive.xml(_MODERN_SHAPE)))
        except Unreadable:
            copy = []
        # The copy may have "_" for each letter. It is out of date if an old program has edited the text since.
        if len(copy) != len(text) or any(kept not in ("_", now) for (kept, _), now in zip(copy, text, strict=True)):
            self.has_lost_marks = True
            return text
        return "".join(
            CUT * (len(now.encode("utf-16-le")) // 2) if is_struck else now
            for (_, is_struck), now in zip(copy, text, strict=True)
        )


def _more_options(shape: _Record) -> dict[int, memoryview]:
    """The options that later versions gave a shape, each with any data. The data follows the list of options."""
    options = {}
    for record in (record for record in shape.children() if record.type == _MORE_OPTIONS):
        at = 6 * record.instance
        for number in range(record.instance):
            option, value = unpack_from("<HI", record.body, 6 * number)
            size = value if option & 0x8000 else 0
            options[option & 0x3FFF], at = record.body[at : at + size], at + size
    return options


def _is_table(group: _Record) -> bool:
    return any(_TABLE_OPTION in _more_options(shape) for shape in list(group.children())[:1])


def _character_runs(style: _Record, length: int) -> Iterator[tuple[int, dict[int, int]]]:
    """The length of each run of characters, and the fields of its format. The paragraphs' runs come first."""
    at = 0
    for fields, mask_at in ((_PARAGRAPH_FIELDS, 6), (_CHARACTER_FIELDS, 4)):
        covered = 0
        while covered <= length:
            count, mask, format = style.number(at), style.number(at + mask_at), {}
            covered, at = covered + count, at + mask_at + 4
            for bits, size in fields:
                if mask & bits:
                    format[bits] = style.number(at, "h" if size == 2 else "i")
                    at += size + (4 * style.number(at, "H") if bits == _TAB_STOPS else 0)
            if fields is _CHARACTER_FIELDS:
                yield count, format
