"""What tags and CSS do to the meaning of text: strike it out, hide it, raise it or lower it."""

import re
from collections import defaultdict

from lxml import etree
from lxml.html import HtmlElement

from gistline.reading.formulas import from_mathml
from gistline.reading.inline import CUT, shifted
from gistline.reading.symbols import as_drawn

Style = dict[str, str]

_UNSEEN = ("script", "style", "template", "noscript", "svg", "rt", "rp", "title", "button", "select", "nav", "iframe")
_BY_TAG: dict[str, Style] = {
    **{tag: {"text-decoration": "line-through"} for tag in ("del", "s", "strike")},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
}
# The usual frameworks' classes, for a page that was saved without its stylesheets.
_BY_CLASS: dict[str, Style] = {
    **{name: {"display": "none"} for name in (".sr-only", ".visually-hidden", ".screen-reader-text")},
    **{name: {"text-decoration": "line-through"} for name in (".line-through", ".strikethrough")},
    # Substack's buttons and forms, which it puts between a post's paragraphs.
    **{f".{name}": {"display": "none"} for name in ("subscription-widget", "captioned-button-wrap", "button-wrapper")},
}
_DECLARATION = re.compile(
    r"(?<![\w-])(display|visibility|mso-hide|text-decoration|vertical-align|position|top|font-(?:size|family))(?:-line)?\s*:\s*([^;!]*)"
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_SELECTOR = re.compile(r"[a-z\d]*[.#][\w-]+")
_LAST_NAME = re.compile(r"[.#][\w-]+")
_DISTANCE = re.compile(r"(-?)(?:[2-9]|\d\d|0?\.[1-9]\d*r?em)")
_SHORT_SCRIPT = 6  # characters; longer text is moved off its line for the layout
_NO_SIZE = re.compile(r"0(?:px|pt|em|%)?")
_STYLED = etree.XPath("descendant::*[@style or @class or @hidden or @id or @face or self::a or self::sup or self::sub]")
_NOTE_NUMBER = re.compile(r"\[\d{1,3}\]")
_NOTE_LINK = re.compile(r"#_?(?:ftn|edn|fn|foot|endnote|note|sdfootnote|cite)", re.IGNORECASE)


def apply_styles(root: HtmlElement, stylesheet: str = "") -> None:
    """Empty the elements that a reader does not see, and mark superscripts and subscripts."""
    stylesheet += "".join(sheet.text or "" for sheet in root.iter("style"))
    rules = _rules(stylesheet) if stylesheet else _BY_CLASS
    for element in list(root.iter(*_UNSEEN)):
        if element.get("type") != "application/ld+json":  # The only copy of some pages' text.
            element.clear(keep_tail=True)
    for formula in list(root.iter("math")):
        text = from_mathml(formula)
        formula.clear(keep_tail=True)
        formula.tag, formula.text = "span", text
    shifts = []
    for element in [*root.iter("del", "s", "strike"), *_STYLED(root)]:
        style = _style(element, rules)
        if _is_note_mark(element, style) or (style and _is_left_out(element, style)):
            element.clear(keep_tail=True)
            element.text = CUT
        elif shift := _shift(element, style):
            shifts.append((element, shift))
        elif element.text and (font := style.get("font-family") or element.get("face")):
            element.text = as_drawn(element.text, font)
    for element, shift in shifts:
        if element.find(".//p") is None:
            text = shifted("".join(element.itertext()), shift)
            element.clear(keep_tail=True)
            element.text = text


def _declared(declarations: str) -> Style:
    return {name: value.strip() for name, value in _DECLARATION.findall(declarations.lower())}


def _rules(stylesheet: str) -> dict[str, Style]:
    """The rules for one class or id, by selector. What any other rule can bring into view is not hidden."""
    rules: defaultdict[str, Style] = defaultdict(dict)
    shown: set[str] = set()
    heads: list[str] = []
    for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", _COMMENT.sub("", stylesheet)):
        if brace == "{":
            heads.append(text.rpartition(";")[2])
        elif heads and (selectors := heads.pop()) and (style := _declared(text)):
            for selector in map(str.strip, selectors.split(",")):
                if not heads and _SELECTOR.fullmatch(selector):
                    rules[selector] |= style
                elif style.get("display", "none") != "none" or style.get("visibility") == "visible":
                    shown.update(_LAST_NAME.findall(selector.rpartition(" ")[2]))
    for selector, style in rules.items():
        if shown.intersection(_LAST_NAME.findall(selector)):
            style |= {"display": "block", "visibility": "visible"}
    return _BY_CLASS | rules


def _style(element: HtmlElement, rules: dict[str, Style]) -> Style:
    tag, style = element.tag, dict(_BY_TAG.get(element.tag, ()))
    # React sends the visible page in hidden pieces, with ids such as "S:1", and a script moves them into place.
    if element.get("hidden") not in (None, "until-found") and not element.get("id", "").startswith("S:"):
        style["display"] = "none"
    for name in (*("." + name for name in element.get("class", "").split()), "#" + element.get("id", "")):
        style.update(rules.get(name, ()))
        style.update(rules.get(tag + name, ()))
    if inline := element.get("style"):
        style |= _declared(inline)
    return style


def _shift(element: HtmlElement, style: Style) -> int:
    """1 for a superscript and -1 for a subscript. Converters make them by moving a few small letters off the line."""
    alignment = style.get("vertical-align", "")
    if alignment in ("super", "sub"):
        return 1 if alignment == "super" else -1
    if element.tag not in ("span", "font") or "font-size" not in style or len(element.text_content()) > _SHORT_SCRIPT:
        return 0
    if rise := _DISTANCE.match(alignment):
        return -1 if rise[1] else 1
    drop = _DISTANCE.match(style.get("top", "")) if style.get("position") == "relative" else None
    return 0 if drop is None else 1 if drop[1] else -1


def _is_left_out(element: HtmlElement, style: Style) -> bool:
    if element.tag == "body":  # Hidden only until a script has run.
        return False
    return (
        style.get("display") == "none"
        or style.get("visibility") in ("hidden", "collapse")
        or style.get("mso-hide") == "all"
        or "line-through" in style.get("text-decoration", "")
        # Mail sets a size of nothing on its frames, and the real size on what they hold.
        or (len(element) == 0 and _NO_SIZE.fullmatch(style.get("font-size", "")) is not None)
    )


def _is_note_mark(element: HtmlElement, style: Style) -> bool:
    """Whether an element is a short link to a note. Other marks are told by the text around them."""
    if style.get("vertical-align") == "super":
        links = [*element.iter("a"), *element.iterancestors("a")]
        return any("#" in link.get("href", "") and len(link.text_content().strip()) < 8 for link in links)
    if element.tag != "a":
        return False
    if "noteref" in element.get("epub:type", "") + element.get("role", ""):
        return True
    address = element.get("href", "")
    if "#" not in address:
        return False
    text = element.text_content().strip()
    return bool(_NOTE_NUMBER.fullmatch(text) or (len(text) < 4 and _NOTE_LINK.search(address)))
