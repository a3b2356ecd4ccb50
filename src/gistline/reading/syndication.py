"""The XML of feeds as publishers really write it: with HTML's entities and tags, and with bare "&" and "<"."""

import html
import re
from functools import lru_cache
from html.entities import html5

from lxml import etree

_CDATA = r"<!\[CDATA\[(?:[^\]]++|\](?!\]>))*+(?:\]\]>)?"
_TEXT_FIELDS = ("title", "description", "summary", "content", "encoded", "subtitle", "full-text")
_TEXT_FIELD = rf"(?!media:content)(?:\w++:)?(?:{'|'.join(_TEXT_FIELDS)})"
_TOKEN = re.compile(
    rf"""<(?P<name>{_TEXT_FIELD})(?P<attributes>\s[^<>]*+)?(?<!/)>
            (?P<content>(?:[^<]++|{_CDATA}|<(?!/?(?:(?P=name)|item|entry)[\s>]))*+)</(?P=name)\s*>
       | {_CDATA} | <!--.*?(?:-->|\Z)
       | <(?![A-Za-z_][\w:.-]*+(?:\s*+/?>|\s++[\w:.-]++\s*+=)|[/!?]) | &(?!(?:amp|lt|gt|quot|apos);)(?:\#?\w++;)?""",
    re.VERBOSE | re.DOTALL,
)
_SECTIONS = re.compile(f"({_CDATA})")
_ROOT = re.compile(r"<!--.*?(?:-->|\Z)|(<[A-Za-z])", re.DOTALL)
_ELEMENT = re.compile(r"</[\w:]+>|<(?:\w+:)?(?:br|p|img|hr)\b[^<>]*>", re.IGNORECASE)
_PREFIX = re.compile(r"(</?)\w++:(?=\w++[\s/>])")
_ENTITY = re.compile(r"&#?\w+;")
_WINDOWS_REFERENCE = re.compile(r"&#(?:0*1[2-5]\d|x0*[89]\w);")
"""HTML reads &#146; as Windows-1252's apostrophe, and XML as a control character."""
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def parsed_xml(source: str) -> tuple[etree._Element, bool]:
    """The root element, and whether the tags around the fields were in order. Each text field is one string.

    It starts at the root, so a declared encoding, which is no longer true, and any DTD are never seen.
    """
    start = next((found.start() for found in _ROOT.finditer(source) if found[1]), len(source))
    if (root := _as_it_is(source[start:])) is not None:
        return root, True
    parser = _parser(recover=True)
    mended = FORBIDDEN.sub(" ", _TOKEN.sub(_well_formed, source[start:]))
    root = etree.fromstring(mended.encode("utf-8", "replace") or b"<none/>", parser)
    in_order = all(error.type != etree.ErrorTypes.ERR_TAG_NAME_MISMATCH for error in parser.error_log)
    return etree.Element("none") if root is None else root, in_order


def _parser(*, recover: bool) -> etree.XMLParser:
    return etree.XMLParser(
        recover=recover, huge_tree=True, resolve_entities=False, remove_comments=True, remove_pis=True
    )


def _as_it_is(source: str) -> etree._Element | None:
    """The root of a feed that needs no mending, as most do. Mending takes several times as long as parsing."""
    if _WINDOWS_REFERENCE.search(source):
        return None
    try:
        root = etree.fromstring(source.encode("utf-8", "replace"), _parser(recover=False))
    except etree.XMLSyntaxError:
        return None
    fields = root.iter(*("{*}" + name for name in _TEXT_FIELDS))
    has_markup = any(
        len(field) and not (field.prefix == "media" and field.tag.endswith("}content")) for field in fields
    )
    return None if has_markup else root


def unescaped(text: str) -> str:
    """Text with its entities resolved. Without its semicolon none is one: "&copy=1" is part of an address."""
    if "&" not in text:
        return text
    # Escaped HTML is full of these, and a pattern would take a call for each.
    text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", '"')
    return _ENTITY.sub(lambda entity: _character(entity[0]), text)


@lru_cache(maxsize=1024)
def _character(entity: str) -> str:
    return html.unescape(entity) if entity[1] == "#" else html5.get(entity[1:], entity)


def _well_formed(token: re.Match[str]) -> str:
    if name := token["name"]:
        attributes = _TOKEN.sub(_well_formed, token["attributes"] or "")
        return f"<{name}{attributes}>{html.escape(_field_text(token['content']), quote=False)}</{name}>"
    return token[0] if token[0].startswith("<!") else html.escape(unescaped(token[0]))


def _field_text(content: str) -> str:
    """What a field holds, which may be HTML: escaped, in CDATA sections, or written out as elements."""
    pieces = _SECTIONS.split(content)
    written_out = any(map(_ELEMENT.search, pieces[::2]))
    pieces[::2] = [_PREFIX.sub(r"\1", piece) if written_out else unescaped(piece) for piece in pieces[::2]]
    pieces[1::2] = [piece.removeprefix("<![CDATA[").removesuffix("]]>") for piece in pieces[1::2]]
    return "".join(pieces)
