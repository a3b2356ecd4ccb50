"""Markdown."""

import re
from collections.abc import Iterator

from lxml.html import defs
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from gistline.document import Document, Skipped
from gistline.reading.decoding import text_of
from gistline.reading.file import File
from gistline.reading.markup import add_html
from gistline.reading.prose import UNSPACED, Prose

_MAX_NESTING = 200
"""The parser recurses, and drops what lies deeper. A list takes two of these for each of its levels."""
_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(\w[\w-]* *[:=].*?)\n(?:\1|\.\.\.) *\n", re.DOTALL)
_FIELD = re.compile(r"^(title|date) *[:=] *[\"']?(.*?)[\"']?$", re.MULTILINE)
# With its label, a footnote of one word would be taken for the address of a link.
_FOOTNOTE = re.compile(r"^\[\^[\w-]{1,30}\]: +", re.MULTILINE)
_CONTENTS = "//li[a[starts-with(@href, '#')]][not(text()[normalize-space()])]"
# What other dialects add to CommonMark, as HTML.
_EXTENSIONS = {
    # Alerts, task boxes and footnote marks.
    r"^\[![A-Z]+\]|^\[[ xX]\] |\[\^[\w-]{1,30}\]:?": "",
    # CriticMarkup's deletions, comments, additions and substitutions.
    r"\{--.{1,2000}?--\}|\{>>.{1,2000}?<<\}": "<del></del>",
    r"\{\+\+(.{1,2000}?)\+\+\}": r"\1",
    r"\{~~.{0,2000}?~>(.{0,2000}?)~~\}": r"\1",
    # Pandoc's superscripts and subscripts.
    r"\^([\w+−-]{1,12})\^": r"<sup>\1</sup>",
    r"(?<=[A-Za-z)])~([A-Za-z\d+-]{1,8})~(?!~)": r"<sub>\1</sub>",
    # GitHub strikes out between single tildes too.
    r"(?<![\w~/])~(?![\s~/])[^~\n]{1,200}(?<![\s(/-])~(?![\w~/])": "<del></del>",
    # CommonMark opens and closes no emphasis between punctuation and a letter, as Chinese and "~~$5~~$7" need.
    r"~~(?![\s~])[^~\n]{1,2000}(?<!\s)~~(?!~)": "<del></del>",
}
_PATTERNS = [(re.compile(pattern, re.DOTALL), html) for pattern, html in _EXTENSIONS.items()]
_STRAY_EMPHASIS = re.compile(rf"\*\*(?=[^*\n<]{{0,200}}[{UNSPACED}])([^\s*<][^*\n<]{{0,200}}?)\*\*")
_BARE_TAG = re.compile(r"<([A-Za-z][\w-]*+)[\w ]*+>")
_END_TAG = re.compile(r"</([\w-]+)")


def _extension(state: StateInline, silent: bool) -> bool:
    """An inline rule, so that code stays as it was typed."""
    if state.src[state.pos] not in "[{^~":
        return False
    for pattern, html in _PATTERNS:
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                state.push("html_inline", "", 0).content = found.expand(html)
            state.pos = found.end()
            return True
    return False


_PARSER = MarkdownIt("commonmark", {"maxNesting": _MAX_NESTING}).enable(["table", "strikethrough"])
_PARSER.inline.ruler.before("strikethrough", "extension", _extension)


def _with_words_in_brackets(markup: str) -> str:
    """CommonMark takes "List<String>" and "<your name>" for HTML, though no such element exists or is ever closed."""
    elements = defs.tags | {"wbr"} | set(_END_TAG.findall(markup.lower()))
    return _BARE_TAG.sub(lambda tag: tag[0] if tag[1].lower() in elements else f"&lt;{tag[0][1:]}", markup)


def read(file: File) -> Iterator[Document | Skipped]:
    # Some keyboards give a no-break space after "#", which would then open no heading.
    text, fields = text_of(file).replace("\xa0", " "), {}
    if front := _FRONT_MATTER.match(text):
        text, fields = text[front.end() :], dict(_FIELD.findall(front[2]))
    prose = Prose(fields.get("title"))
    tokens = _PARSER.parse(_FOOTNOTE.sub("\n", text))
    markup = _with_words_in_brackets(_PARSER.renderer.render(tokens, _PARSER.options, {}))
    add_html(prose, _STRAY_EMPHASIS.sub(r"\1", markup), without=_CONTENTS)
    yield prose.document(date=fields.get("date"))
    if any(token.level >= _MAX_NESTING - 1 for token in tokens):
        yield Skipped("", "a list or quotation is nested 100 levels deep or more, and text was left out; flatten it")
