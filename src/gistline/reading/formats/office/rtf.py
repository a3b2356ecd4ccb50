"""Rich Text Format 1.9, with its tracked changes accepted."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

from gistline.document import Document, Skipped
from gistline.reading.formats.office.body import Look, add_blocks, level_of, objects_left_out, shift_of
from gistline.reading.formats.office.flow import Flow, ParagraphFormat
from gistline.reading.prose import Prose

_TOKEN = re.compile(
    rb"\\bin(\d{1,10}) ?|((?:\\(?!bin\d)[a-zA-Z]{1,32}+(?:-?\d{1,10})? ?|\\[^'\\{}a-zA-Z]){1,50}+)"
    rb"|((?:[^\\{}]++|\\'[\da-fA-F]{2}|\\[\\{}])++)|([{}])"
)
"""The length of binary data, a run of control words, text, or a brace."""
_CONTROL = re.compile(r"\\(?:([a-zA-Z]{1,32})(-?\d{1,10})?|(.))", re.DOTALL)
_NUMBER = re.compile(r"\d|\w[.)、]|[IVX]")
"""A bullet may be a letter, such as "o", but has no mark after it."""
_ESCAPE = re.compile(rb"\\'(..)|\\(.)")
_CHARACTERS = {
    **{"tab": "\t", "line": "\n", "emdash": "—", "endash": "–", "bullet": "•", "emspace": " ", "enspace": " "},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "~": " ", "_": "-", "qmspace": " "},
    **{"nestcell": " ", "nestrow": "\n\n", "page": "\n\n", "column": "\n"},
}
_NOT_BODY = set(
    "colortbl info pict objdata header headerl headerr headerf footer footerl footerr footerf footnote annotation "
    "shprslt nonshppict nonesttables sp xe tc txe filetbl revtbl template".split()
)
_OPTIONAL_BODY = ("fldinst", "shpinst", "do", "cs")
"""The groups marked with a star that hold something to read. A reader may pass over any other."""
_LIST_TEXTS = ("listtext", "pntext")
"""The groups that hold a paragraph's number or bullet as it is shown."""
_OBJECTS = ("objemb", "objlink", "objautlink", "mmath")
_CHARACTER_WORDS = {"b", "v", "strike", "striked", "deleted", "f"}
_PARAGRAPH_WORDS = {"s", "ls", "intbl", "outlinelevel"}
_SHIFTS = {"super": 1, "sub": -1, "nosupersub": 0}
_CODE_PAGES = {
    **{77: "mac_roman", 128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253", 162: "cp1254"},
    **{163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250"},
    2: "latin-1",
}
"""By a font's character set."""
_STRUCTURE = {"par", "sect", "\n", "\r", "cell", "row", "trowd", "cellx", "clvmrg", "trhdr", "field", "fldrslt"}
_STRUCTURE |= {*_OBJECTS}
_SETTINGS = {"fcharset", "deff", "ansicpg", "mac"}
_KEPT = {*_CHARACTER_WORDS, *_PARAGRAPH_WORDS, "uc", "fonttbl", "stylesheet", *_LIST_TEXTS}
_HEEDED = {*_NOT_BODY, *_KEPT, *_SHIFTS, *_CHARACTERS, *_STRUCTURE, *_SETTINGS, "*", "u", "up", "dn", "plain", "pard"}


def read(content: bytes) -> Iterator[Document | Skipped]:
    prose = Prose()
    yield from add_to(prose, content)
    yield prose.document()


def add_to(prose: Prose, content: bytes) -> Iterator[Skipped]:
    reader = _Reader()
    is_whole = reader.read(content)
    add_blocks(prose, reader.flow.blocks())
    yield from objects_left_out(reader.flow.unread)
    if not is_whole:
        yield Skipped("", "it is cut short, and was read as far as it goes; get a whole copy")


@lru_cache(maxsize=1024)
def _controls(run: bytes) -> list[tuple[str, int]]:
    """The words of a run that bear on the text, with their values. Most only style it, and most runs recur."""
    found = [(word or symbol, int(value or 1)) for word, value, symbol in _CONTROL.findall(run.decode("latin-1"))]
    # Whatever follows a star counts, and the star may have stood before this run.
    return [now for before, now in pairwise([("*", 1), *found]) if now[0] in _HEEDED or before[0] == "*"]


class _Reader:
    def __init__(self) -> None:
        self.flow = Flow()
        self._state: dict[str, int] = {"uc": 1}
        """The control words in force, with their values. A group inherits them, and restores them at its end."""
        self._outer: list[dict[str, int]] = []
        self._names: dict[tuple[str, int], str] = {}
        """Of fonts ("f") and styles ("s")."""
        self._encodings: dict[int, str] = {}
        self._encoding, self._default_font = "cp1252", 0
        self._starred = False
        self._stand_ins = 0
        """How many characters follow a Unicode one for older readers."""
        self._surrogate = ""
        self._list_text = ""
        self._edges: list[int] = []
        self._continued = [False]
        self._is_header = False

    def read(self, content: bytes) -> bool:
        """Read the outermost group, and say whether it was closed."""
        at = 0
        while token := _TOKEN.search(content, at):
            at = token.end()
            binary, run, text, brace = token.groups()
            if brace == b"{":
                self._outer.append(self._state)
                self._state, self._stand_ins = self._state | {"field": 0}, 0
            elif brace:
                self._close_group()
                if not self._outer and not content[at : at + 1000].strip(b"\0\r\n }"):
                    return True
            elif binary:
                at += int(binary)
            elif "skipped" in self._state:
                continue
            elif text:
                self._text(text)
            else:
                for word, value in _controls(run):
                    if "skipped" not in self._state:
                        self._control(word, value)
        return not self._outer

    def _close_group(self) -> None:
        if self._state.get("field"):
            self.flow.close_field(self._look())
        self._state, self._stand_ins = self._outer.pop() if self._outer else self._state, 0

    def _text(self, escaped: bytes) -> None:
        raw = escaped.translate(None, b"\r\n\0")
        if b"\\" in raw:
            raw = _ESCAPE.sub(lambda code: bytes([int(code[1], 16)]) if code[1] else code[2], raw)
        raw, self._stand_ins = raw[self._stand_ins :], max(self._stand_ins - len(raw), 0)
        self._write(raw.decode(self._encodings.get(self._font(), self._encoding), "replace"))

    def _write(self, text: str, *, is_literal: bool = False) -> None:
        """`is_literal` says that the text is the same in any font."""
        state = self._state
        if "fonttbl" in state or "stylesheet" in state:
            key = ("f", self._font()) if "fonttbl" in state else ("s", state.get("s", 0))
            self._names[key] = self._names.get(key, "") + text
        elif "listtext" in state or "pntext" in state:
            self._list_text += text
        elif text:
            self.flow.write(text, self._look()._replace(font="") if is_literal else self._look())

    def _font(self) -> int:
        return self._state.get("f", self._default_font)

    def _name(self, kind: str, number: int) -> str:
        return self._names.get((kind, number), "").partition(";")[0].strip()

    def _look(self) -> Look:
        get = self._state.get
        left_out = bool(get("v") or get("strike") or get("striked") or get("deleted"))
        return Look(left_out, get("shift", 0), bool(get("b")), self._name("f", self._font()))

    def _format(self) -> ParagraphFormat:
        get, mark, self._list_text = self._state.get, self._list_text, ""
        style, is_item = self._name("s", get("s", 0)), bool(mark or get("ls"))
        number = mark.strip() if _NUMBER.search(mark) else ""
        return ParagraphFormat(style, level_of(get("outlinelevel")), is_item, "intbl" in self._state, number)

    def _control(self, word: str, value: int) -> None:
        state, starred, self._starred = self._state, self._starred, word == "*"
        if word in _NOT_BODY or (starred and (word not in _OPTIONAL_BODY or "stylesheet" in state)):
            state["skipped"] = 1
        elif word in _KEPT:
            state[word] = value
        elif word in _SHIFTS:
            state["shift"] = _SHIFTS[word]
        elif word in ("up", "dn"):
            state["shift"] = shift_of(value if word == "up" else -value) or state.get("shift", 0)
        elif word in ("plain", "pard"):
            for name in (*_CHARACTER_WORDS, "shift") if word == "plain" else _PARAGRAPH_WORDS:
                state.pop(name, None)
        elif word in _CHARACTERS:
            self._write(_CHARACTERS[word], is_literal=True)
        elif word == "u":
            self._unicode(chr(value % 0x10000))
        elif word in _STRUCTURE:
            self._structure(word, value)
        elif word in _SETTINGS:
            self._setting(word, value)

    def _unicode(self, unit: str) -> None:
        self._stand_ins = self._state["uc"]
        if "\ud800" <= unit < "\udc00":
            self._surrogate = unit
        else:
            self._write((self._surrogate + unit).encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
            self._surrogate = ""

    def _structure(self, word: str, value: int) -> None:
        if word in ("par", "sect", "\n", "\r") and not self._state.get("deleted"):
            self.flow.end_paragraph(self._format())
        elif word == "cell":
            self.flow.end_cell(self._format())
        elif word == "row":
            self.flow.end_row(self._edges, self._continued, is_header=self._is_header)
        elif word == "trowd":
            self._edges, self._continued, self._is_header = [], [False], False
        elif word == "cellx":
            self._edges.append(value)
            self._continued.append(False)
        elif word == "clvmrg":
            self._continued[-1] = True
        elif word == "trhdr":
            self._is_header = True
        elif word == "field":
            self._state["field"] = 1
            self.flow.open_field()
        elif word == "fldrslt":
            self.flow.start_result()
        elif word in _OBJECTS:
            self.flow.unread += 1

    def _setting(self, word: str, value: int) -> None:
        if word == "fcharset" and value in _CODE_PAGES:
            self._encodings[self._font()] = _CODE_PAGES[value]
        elif word == "deff":
            self._default_font = value
        elif word in ("ansicpg", "mac"):
            with suppress(LookupError):
                self._encoding = codecs.lookup("mac_roman" if word == "mac" else f"cp{value}").name
