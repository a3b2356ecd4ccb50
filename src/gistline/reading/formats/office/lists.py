"""The numbering of paragraphs in .docx (ECMA-376, part 1, 17.9), .doc ([MS-DOC] 2.4.6.4) and OpenDocument."""

from collections import defaultdict
from collections.abc import Iterable
from struct import unpack_from

from lxml.etree import Element

from gistline.reading.formats.office.containers import attributes_of, name_of, values_of
from gistline.reading.numbering import Counts, Level, integer

Levels = dict[int, Level]

_DOCX_STYLES = {"upperRoman": "I", "lowerRoman": "i", "upperLetter": "A", "lowerLetter": "a", "decimalZero": "01"}
_DOC_STYLES = {1: "I", 2: "i", 3: "A", 4: "a", 22: "01"}
_DOC_BULLET = 23  # the number format that stands for a bullet
_DEPTHS = 9  # levels that Word gives a list
# The sizes of .doc's records: LSTF, LVLF, LFO and LFOLVL.
_LIST_SIZE = 28
_LEVEL_SIZE = 28  # bytes of an LVLF in [MS-DOC]
_USE_SIZE = 16  # bytes of an LFO
_OVERRIDE_SIZE = 8  # bytes of an LFOLVL


class WordLists:
    """A paragraph names a use of a list. All the uses of one list count on together, unless one restarts a level."""

    def __init__(self) -> None:
        self._uses: dict[int, tuple[int, Levels, dict[int, int]]] = {}
        self._counts: defaultdict[int, Counts] = defaultdict(Counts)

    def define(self, use: int, list_id: int, levels: Levels, restarts: dict[int, int]) -> None:
        self._uses[use] = list_id, levels, restarts

    def next(self, use: int, depth: int) -> str:
        """The number of the next paragraph, or "" if it has none."""
        if use not in self._uses:
            return ""
        list_id, levels, restarts = self._uses[use]
        return self._counts[list_id].next(levels, depth, restarts.pop(depth, None))


def docx_lists(parts: Iterable[Element]) -> WordLists:
    lists = WordLists()
    for part in parts:
        abstract = {_id(each, "abstractNumId"): each for each in part.iterfind("{*}abstractNum")}
        levels = {id: _docx_levels(each) for id, each in abstract.items()}
        styled = {values_of(each).get("styleLink"): id for id, each in abstract.items()}
        # A list may only point at the one that defines a list style.
        links = {id: styled.get(values_of(each).get("numStyleLink", ""), id) for id, each in abstract.items()}
        for use in part.iterfind("{*}num"):
            list_id = links.get(integer(values_of(use).get("abstractNumId"), -1), -1)
            restarts = {
                _id(override, "ilvl"): integer(start, 1)
                for override in use.iterfind("{*}lvlOverride")
                if (start := values_of(override).get("startOverride"))
            }
            lists.define(_id(use, "numId"), list_id, levels.get(list_id, {}) | _docx_levels(use), restarts)
    return lists


def _id(element: Element, name: str) -> int:
    return integer(attributes_of(element).get(name), 0)


def _docx_levels(parent: Element) -> Levels:
    levels = {}
    for element in parent.iter("{*}lvl"):
        values = values_of(element)
        format = values.get("numFmt", "")
        template = "" if format in ("bullet", "none") else values.get("lvlText", "")
        start, is_legal = integer(values.get("start"), 0), values.get("isLgl") in ("1", "true")
        levels[_id(element, "ilvl")] = Level(template, _DOCX_STYLES.get(format, "1"), start, is_legal)
    return {depth: level for depth, level in levels.items() if depth < _DEPTHS}


def doc_lists(tables: bytes, lists_at: int, uses_at: int) -> WordLists:
    """From the table stream, given where its PlfLst and PlfLfo start."""
    (count,) = unpack_from("<H", tables, lists_at)
    defined: dict[int, Levels] = {}
    at = lists_at + 2 + count * _LIST_SIZE
    for number in range(count):
        list_id, flags = unpack_from("<i22xB", tables, lists_at + 2 + number * _LIST_SIZE)
        levels = defined[list_id] = {}
        for depth in range(1 if flags & 1 else _DEPTHS):
            levels[depth], at = _doc_level(tables, at)
    (count,) = unpack_from("<I", tables, uses_at)
    lists, at = WordLists(), uses_at + 4 + count * _USE_SIZE
    for number in range(count):
        list_id, overrides = unpack_from("<i8xB", tables, uses_at + 4 + number * _USE_SIZE)
        levels, restarts, at = dict(defined.get(list_id, {})), {}, at + 4
        for _ in range(overrides):
            start, flags = unpack_from("<iB", tables, at)
            at, depth = at + _OVERRIDE_SIZE, flags & 0xF
            if flags & 0x20:  # fFormatting
                levels[depth], at = _doc_level(tables, at)
                start = levels[depth].start
            if flags & 0x10:  # fStartAt
                restarts[depth] = start
        lists.define(number + 1, list_id, levels, restarts)
    return lists


def _doc_level(tables: bytes, at: int) -> tuple[Level, int]:
    """An LVL, and where it ends. In its text, the characters 0 to 8 stand for the levels' counts."""
    start, format, flags, *property_sizes = unpack_from("<iBB18xBB", tables, at)
    at += _LEVEL_SIZE + sum(property_sizes)
    end = at + 2 + 2 * unpack_from("<H", tables, at)[0]
    text = tables[at + 2 : end].decode("utf-16-le", "replace").translate({n: f"%{n + 1}" for n in range(_DEPTHS)})
    return Level("" if format == _DOC_BULLET else text, _DOC_STYLES.get(format, "1"), start, bool(flags & 4)), end


class OpenDocumentLists:
    """A list counts by itself unless it continues another. Headings outside lists follow the outline's style."""

    def __init__(self, parts: Iterable[Element]) -> None:
        styles = [style for part in parts for style in part.iter("{*}list-style", "{*}outline-style")]
        self._styles = {attributes_of(style).get("name"): _odf_levels(style) for style in styles}
        self._outline = next((_odf_levels(style) for style in styles if name_of(style) == "outline-style"), {})
        self._headings = Counts()
        self._counts: dict[object, Counts] = {}
        """By each outermost list, by its id, and by its style if it is the latest in that."""

    def next(self, paragraph: Element, list_style: str | None) -> str:
        """The number of the next paragraph, or "" if it has none. `list_style` is what its own style names."""
        item, own = paragraph.getparent(), attributes_of(paragraph)
        if name_of(item) != "list-item":
            if name_of(paragraph) != "h" or list_style == "" or own.get("is-list-header") == "true":
                return ""
            return self._headings.next(self._outline, integer(own.get("outline-level"), 1) - 1, _restart(paragraph))
        if next(item.iterchildren("{*}p", "{*}h", "{*}list")) is not paragraph:
            return ""
        lists = list(item.iterancestors("{*}list"))
        style = next(filter(None, (attributes_of(each).get("style-name") for each in lists)), list_style)
        if lists and lists[-1] not in self._counts:
            self._open(lists[-1], style)
        return (
            self._counts[lists[-1]].next(self._styles.get(style, {}), len(lists) - 1, _restart(item)) if lists else ""
        )

    def _open(self, outermost: Element, style: str | None) -> None:
        own = attributes_of(outermost)
        counts = self._counts.get(("id", own.get("continue-list", "")))
        if counts is None and own.get("continue-numbering") == "true":
            counts = self._counts.get(("style", style))
        self._counts |= dict.fromkeys([outermost, ("id", own.get("id")), ("style", style)], counts or Counts())


def _restart(element: Element) -> int | None:
    start = attributes_of(element).get("start-value")
    return integer(start, 1) if start else None


def _odf_levels(style: Element) -> Levels:
    """The numbered levels of a list style, or of the outline's."""
    levels = {}
    for element in style:
        own = attributes_of(element)
        depth = integer(own.get("level"), 1) - 1
        if name_of(element).endswith(("style-number", "level-style")) and own.get("num-format") and depth < _DEPTHS:
            shown = range(max(depth + 1 - integer(own.get("display-levels"), 1), 0), depth + 1)
            counts = ".".join(f"%{at + 1}" for at in shown)
            template = own.get("num-prefix", "") + counts + own.get("num-suffix", "")
            levels[depth] = Level(template, own["num-format"], integer(own.get("start-value"), 1))
    return levels
