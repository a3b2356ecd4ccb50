"""Word 97 to 2003's .doc, with its tracked changes accepted. Names in capitals are those of Microsoft's [MS-DOC]."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from struct import error as ShortRecord
from struct import unpack_from

from gistline.document import Document, Skipped
from gistline.reading.file import Unreadable, check_expansion, damaged, locked
from gistline.reading.formats.office.body import Look, add_blocks, level_of, objects_left_out, shift_of
from gistline.reading.formats.office.containers import compound_file
from gistline.reading.formats.office.flow import Flow, ParagraphFormat
from gistline.reading.formats.office.lists import WordLists, doc_lists
from gistline.reading.prose import Prose

Properties = dict[int, bytes]
"""The operand of each Sprm, which is a change to one property."""

# Places in the file information block (Fib).
_FLAGS = 0xA
_LENGTHS = 0x4C  # ccpText, and the lengths of the other stories after it
_STYLES = 0xA2  # fcStshf
_CHARACTER_RUNS = 0xFA  # fcPlcfBteChpx
_PARAGRAPH_RUNS = 0x102  # fcPlcfBtePapx
_FONTS = 0x112  # fcSttbfFfn
_PIECES = 0x1A2  # fcClx
_LISTS = 0x2E2  # fcPlfLst
_LIST_USES = 0x2EA  # fcPlfLfo
_WORD_97 = 0xC0  # the lowest nFib of this format
_ENCRYPTED = 0x100  # the flag fEncrypted
_SECOND_TABLE = 0x200  # the flag fWhichTblStm
# Sprms of characters, of paragraphs and of rows.
_DELETED = 0x0800  # sprmCFRMarkDel
_BOLD = 0x0835  # sprmCFBold
_STRUCK = 0x0837  # sprmCFStrike
_HIDDEN = 0x083C  # sprmCFVanish
_STRUCK_TWICE = 0x2A53  # sprmCFDStrike
_SCRIPT = 0x2A48  # sprmCIss
_POSITION = 0x4845  # sprmCHpsPos
_CHARACTER_STYLE = 0x4A30  # sprmCIstd
_FONT = 0x4A4F  # sprmCRgFtc0
_SYMBOL = 0x6A09  # sprmCSymbol
_IN_TABLE = 0x2416  # sprmPFInTable
_ROW_END = 0x2417  # sprmPFTtp
_LIST = 0x460B  # sprmPIlfo
_LIST_LEVEL = 0x260A  # sprmPIlvl
_LEVEL = 0x2640  # sprmPOutLvl
_IN_DATA_STREAM = 0x6646  # sprmPHugePapx
_HEADER_ROW = 0x3404  # sprmTTableHeader
_CELLS = 0xD608  # sprmTDefTable
_PARAGRAPH_STYLE = 0
"""Not a Sprm: where the number of a paragraph's style is kept among them."""

_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, None, 3)
_PAGE = 512  # bytes in a page of formatting
_ONE_BYTE_PIECE = 1 << 30  # the flag of a piece of text that is not in UTF-16
_MARK = re.compile("([\r\x07\x0c\x13\x14\x15])")
_CHARACTERS = str.maketrans("\x0b\x0e\x1e", "\n\n-", "\x01\x02\x05\x08\x1f")


def read(content: bytes) -> Iterator[Document | Skipped]:
    with compound_file(content) as streams:
        main = streams.openstream("WordDocument").read()
        version, flags = _number(main, 2), _number(main, _FLAGS)
        if version < _WORD_97:
            raise Unreadable("it is from Word 95 or earlier; open it in a word processor and save it as .docx")
        if flags & _ENCRYPTED:
            raise locked()
        tables = streams.openstream("1Table" if flags & _SECOND_TABLE else "0Table").read()
        data = streams.openstream("Data").read() if streams.exists("Data") else b""
        flow = _Reader(main, tables, data).flow()
    prose = Prose()
    add_blocks(prose, flow.blocks())
    yield prose.document()
    yield from objects_left_out(flow.unread)


def _number(data: bytes, at: int = 0, form: str = "H") -> int:
    return int(unpack_from("<" + form, data, at)[0])


def _properties(sprms: bytes) -> Properties:
    found, at = {}, 0
    while at + 2 < len(sprms):
        sprm = _number(sprms, at)
        size, at = _OPERAND_SIZES[sprm >> 13], at + 2
        if size is None:
            size, at = (max(_number(sprms, at) - 1, 0), at + 2) if sprm == _CELLS else (sprms[at], at + 1)
        found[sprm], at = sprms[at : at + size], at + size
    return found


def _value(properties: Properties, sprm: int) -> int:
    return int.from_bytes(properties.get(sprm, b""), "little")


def _applied(base: Properties, changes: Properties) -> Properties:
    """A switch may be set as 128, for the same as its style, or as 129, for the opposite."""
    switched = {
        sprm: bytes([_value(base, sprm) ^ (changes[sprm][0] & 1)])
        for sprm in (_BOLD, _STRUCK, _HIDDEN, _STRUCK_TWICE, _DELETED)
        if _value(changes, sprm) >= 128
    }
    return base | changes | switched


class _Reader:
    def __init__(self, main: bytes, tables: bytes, data: bytes) -> None:
        self._main, self._tables, self._data = main, tables, data
        self._fonts = dict(enumerate(self._font_names()))
        self._definitions = dict(self._style_definitions())
        self._styles: dict[int, tuple[str, Properties]] = {}
        self._lists = WordLists()
        with suppress(ShortRecord):  # The text can be read without its numbers.
            if self._table(_LISTS) and self._table(_LIST_USES):
                self._lists = doc_lists(tables, _number(main, _LISTS, "I"), _number(main, _LIST_USES, "I"))

    def flow(self) -> Flow:
        flow = Flow()
        character_ends, characters = self._runs(_CHARACTER_RUNS)
        paragraph_ends, paragraphs = self._runs(_PARAGRAPH_RUNS)
        # A paragraph's properties are found by its mark, which may lie in a later piece than its text.
        pending: list[tuple[str, Properties]] = []
        for start, end, width in self._stretches():
            while start < end:
                run = bisect_right(character_ends, start)
                stop = min(end, character_ends[run])
                text = self._main[start:stop].decode("cp1252" if width == 1 else "utf-16-le", "replace")
                for part in filter(None, _MARK.split(text)):
                    pending.append((part, characters[run]))
                    if part in ("\r", "\x07", "\x0c"):
                        self._write_paragraph(flow, pending, paragraphs[bisect_right(paragraph_ends, start)])
                        pending = []
                    start += len(part) if width == 1 else len(part.encode("utf-16-le"))
                start = stop
        self._write_paragraph(flow, pending, {})
        return flow

    def _write_paragraph(self, flow: Flow, parts: list[tuple[str, Properties]], own: Properties) -> None:
        name, inherited = self._style(_value(own, _PARAGRAPH_STYLE))
        paragraph = inherited | own
        level = level_of(_value(paragraph, _LEVEL) if _LEVEL in paragraph else None)
        use, is_deleted = _value(paragraph, _LIST), not parts or _value(parts[-1][1], _DELETED)
        number = "" if is_deleted else self._lists.next(use, _value(paragraph, _LIST_LEVEL))
        format = ParagraphFormat(name, level, bool(use), bool(_value(paragraph, _IN_TABLE)), number)
        for text, changes in parts:
            style = self._style(_value(changes, _CHARACTER_STYLE))[1] if _CHARACTER_STYLE in changes else {}
            properties = _applied(inherited | style, changes)
            look = self._look(properties)
            if text == "\x07" and _value(paragraph, _ROW_END):
                flow.end_row(*_cells(paragraph.get(_CELLS, b"")), is_header=bool(_value(paragraph, _HEADER_ROW)))
            elif text == "\x07":
                flow.end_cell(format)
            elif text in ("\r", "\x0c") and not _value(properties, _DELETED):
                flow.end_paragraph(format)
            elif text == "\x13":
                flow.open_field()
            elif text == "\x14":
                flow.start_result()
            elif text == "\x15":
                flow.close_field(look)
            elif _SYMBOL in properties:
                font, code = unpack_from("<HH", properties[_SYMBOL])
                flow.write(chr(code) * len(text), look._replace(font=self._fonts.get(font, "")))
            else:
                flow.write(text.translate(_CHARACTERS), look)

    def _look(self, properties: Properties) -> Look:
        return Look(
            left_out=any(_value(properties, sprm) for sprm in (_DELETED, _STRUCK, _STRUCK_TWICE, _HIDDEN)),
            shift={1: 1, 2: -1}.get(_value(properties, _SCRIPT))
            or shift_of(int.from_bytes(properties.get(_POSITION, b""), "little", signed=True)),
            bold=bool(_value(properties, _BOLD)),
            font=self._fonts.get(_value(properties, _FONT), ""),
        )

    def _table(self, place: int) -> bytes:
        start, size = unpack_from("<II", self._main, place)
        return self._tables[start : start + size]

    def _stretches(self) -> Iterator[tuple[int, int, int]]:
        """Where the body and then the text boxes lie in the main stream, with the bytes that a character takes."""
        table, at, size = self._table(_PIECES), 0, 0
        while _number(table, at, "B") == 1:
            at += 3 + _number(table, at + 1)
        count = max(_number(table, at + 1, "I") - 4, 0) // 12
        bounds = unpack_from(f"<{count + 1}I", table, at + 5)
        body, *notes, boxes = unpack_from("<7I", self._main, _LENGTHS)
        for first, last in ((0, body), (body + sum(notes), body + sum(notes) + boxes)):
            for piece in range(count):
                place = _number(table, at + 9 + 4 * count + 8 * piece + 2, "I")
                place, width = ((place - _ONE_BYTE_PIECE) // 2, 1) if place & _ONE_BYTE_PIECE else (place, 2)
                start, end = max(first, bounds[piece]) - bounds[piece], min(last, bounds[piece + 1]) - bounds[piece]
                if start < end:
                    if place + end * width > len(self._main):
                        raise damaged("a Word document")
                    check_expansion(size := size + end - start, len(self._main))
                    yield place + start * width, place + end * width, width

    def _runs(self, place: int) -> tuple[list[int], list[Properties]]:
        """Where each run of characters or each paragraph ends in the main stream, and its properties."""
        table, runs = self._table(place), {len(self._main) + 1: Properties()}
        count = max(len(table) - 4, 0) // 8
        for number in set(unpack_from(f"<{count}I", table, 4 * count + 4) if count else ()):
            page = self._main[number * _PAGE : (number + 1) * _PAGE]
            entries = _number(page, _PAGE - 1, "B")
            for entry, end in enumerate(unpack_from(f"<{entries}I", page, 4)):
                at = 2 * _number(page, 4 * entries + 4 + entry * (1 if place == _CHARACTER_RUNS else 13), "B")
                if place == _CHARACTER_RUNS:
                    runs[end] = _properties(page[at + 1 : at + 1 + page[at]]) if at else {}
                else:
                    runs[end] = self._paragraph_properties(page, at) if at else {}
        ends = sorted(runs)
        return ends, [runs[end] for end in ends]

    def _paragraph_properties(self, page: bytes, at: int) -> Properties:
        body = page[at + 1 : at + 2 * page[at]] if page[at] else page[at + 2 : at + 2 + 2 * page[at + 1]]
        properties = _properties(body[2:]) | {_PARAGRAPH_STYLE: body[:2]}
        if _IN_DATA_STREAM in properties:
            at = _value(properties, _IN_DATA_STREAM)
            properties |= _properties(self._data[at + 2 : at + 2 + _number(self._data, at)])
        return properties

    def _font_names(self) -> Iterator[str]:
        table, at = self._table(_FONTS), 4
        while at < len(table):
            yield table[at + 40 : at + 1 + table[at]].decode("utf-16-le", "replace").partition("\0")[0]
            at += 1 + table[at]

    def _style_definitions(self) -> Iterator[tuple[int, tuple[str, int, Properties]]]:
        """Each style's number, with its name, the number of the style that it is based on, and its changes to that."""
        table = self._table(_STYLES)
        size, count, name_at = unpack_from("<HHH", table)
        at = 2 + size
        for number in range(count):
            style = table[at + 2 : at + 2 + _number(table, at)]
            at += 2 + len(style) + len(style) % 2
            if not style:
                continue
            base, kind = divmod(_number(style, 2), 16)
            place = name_at + 4 + 2 * _number(style, name_at)
            name, changes = style[name_at + 2 : place - 2].decode("utf-16-le", "replace"), Properties()
            # A paragraph style has a list of Sprms that follows its own number, and then one for its characters.
            for skipped in {1: (2, 0), 2: (0,)}.get(kind, ()):
                size = _number(style, place) if place + 2 <= len(style) else 0
                changes |= _properties(style[place + 2 + skipped : place + 2 + size])
                place += 2 + size + size % 2
            # Built-in styles have names in the user's language, but fixed identifiers.
            identifier = _number(style) & 0xFFF
            name = f"heading {identifier}" if 0 < identifier <= 9 else "title" if identifier == 62 else name
            yield number, (name, base, changes)

    def _style(self, number: int) -> tuple[str, Properties]:
        if number not in self._styles:
            self._styles[number] = "", {}  # Styles may be based on each other in a ring.
            if number in self._definitions:
                name, base, changes = self._definitions[number]
                self._styles[number] = name, _applied(self._style(base)[1], changes)
        return self._styles[number]


def _cells(definition: bytes) -> tuple[tuple[int, ...], list[bool]]:
    """The right edge of each cell in a row, and whether it continues the cell above."""
    count = definition[0] if definition else 0
    edges = unpack_from(f"<{count}h", definition, 3) if count else ()
    return edges, [flags >> 5 & 3 == 1 for flags in definition[3 + 2 * count :: 20]]
