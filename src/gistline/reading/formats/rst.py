"""reStructuredText, with Sphinx's directives and roles.

Docutils parses it, and the tree is written as HTML for the reader that Markdown uses too. Docutils reports a directive
or a role that it does not know as an error that holds the source, so the text is taken from there. Registering them
instead would change Docutils for the whole process.
"""

import re
from collections.abc import Iterable, Iterator
from html import escape
from textwrap import dedent

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser

from gistline.document import Document
from gistline.reading.decoding import text_of
from gistline.reading.file import File, Unreadable
from gistline.reading.markup import add_html
from gistline.reading.prose import Prose

_LONGEST_LINE = 10_000  # characters; the parser's time grows with the square of a line's length
_SILENT = 5  # above the level of any message, so that none is printed or stops the parser
_DEEPEST_HEADING = 6  # that HTML has
_TAGS = {
    **dict.fromkeys(["paragraph", "line", "attribution"], "p"),
    **dict.fromkeys(["literal_block", "doctest_block", "math_block"], "pre"),
    **dict.fromkeys(["term", "rubric", "subtitle"], "dt"),
    **{name: name for name in ("table", "thead", "tbody", "caption")},
    "bullet_list": "ul",
    "list_item": "li",
    "row": "tr",
    "superscript": "sup",
    "subscript": "sub",
}
_UNSEEN = frozenset(
    "comment substitution_definition footnote_reference label image colspec pending meta decoration raw".split()
)
_DIRECTIVE = re.compile(r"\.\. +(?:\w+:)?(?P<name>[\w.+-]+) ?::(?P<head>.*(?:\n.*\S.*)*)(?P<body>(?s:.*))")
_OPTION = re.compile(r"^ +:[\w -]+:(?: |$)", re.MULTILINE)
_ROLE = re.compile(r":(?P<name>[\w.+:-]+):`(?P<text>.*)`", re.DOTALL)
_TARGET = re.compile(r"(?<=\S)\s+<[^<>]*>$")
_CODE = frozenset("code code-block sourcecode doctest testcode testoutput ipython math productionlist prompt".split())
_NO_TEXT = frozenset(
    """toctree contents index include literalinclude raw image highlight currentmodule default-domain autosummary
    tabularcolumns testsetup testcleanup graphviz mermaid uml role meta sectionauthor moduleauthor codeauthor""".split()
)
_NO_TITLE = frozenset("only ifconfig module automodule figure container rst-class cssclass grid".split())
"""Directives whose argument is for the program that builds the pages."""
_OPENINGS = {
    "versionadded": "Added in version",
    "versionchanged": "Changed in version",
    "versionremoved": "Removed in version",
    "deprecated": "Deprecated since version",
    "seealso": "See also:",
    "todo": "To do:",
}


def read(file: File) -> Iterator[Document]:
    text = text_of(file)
    if any(len(line.expandtabs()) > _LONGEST_LINE for line in text.splitlines()):
        raise Unreadable(f"it has a line of over {_LONGEST_LINE:,} characters, which is the limit; wrap it")
    try:
        tree = _parsed(text)
        fields = _front_matter(tree)
        markup = _Writer(tree).html(tree)
    except RecursionError:
        raise Unreadable("its lists or quotations are nested too deeply; flatten them") from None
    prose = Prose(fields.get("title"))
    add_html(prose, markup)
    yield prose.document(date=fields.get("date"))


def _parsed(text: str) -> nodes.document:
    settings = frontend.get_default_settings(Parser)
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.report_level = settings.halt_level = _SILENT
    settings.line_length_limit, settings.syntax_highlight = _LONGEST_LINE, "none"
    tree = utils.new_document("", settings)
    Parser().parse(text, tree)
    return tree


def _front_matter(tree: nodes.document) -> dict[str, str]:
    """The fields that open a document or follow its title. Those before the title are taken out, as Sphinx does."""
    for node in tree.findall(lambda node: isinstance(node, nodes.field_list | nodes.paragraph)):
        if not isinstance(node, nodes.field_list):
            break
        if node.parent is tree and tree.next_node(nodes.section):
            tree.remove(node)
        return {field.children[0].astext().lower(): field.children[1].astext() for field in node.children}
    return {}


class _Writer:
    """Writes what a reader of the built page would see."""

    def __init__(self, tree: nodes.document) -> None:
        # A substitution is made once, so that a few lines cannot expand to gigabytes. A date would differ every day.
        self._substitutions = {
            name.lower(): node.astext()[:_LONGEST_LINE]
            for name, node in tree.substitution_defs.items()
            if "| date::" not in node.rawsource
        }

    def html(self, node: nodes.Node) -> str:
        if not isinstance(node, nodes.Element):
            return escape(node.astext())
        if node.tagname in _UNSEEN:
            return ""
        if own := getattr(self, f"_{node.tagname}", None):
            return str(own(node))
        tag = _TAGS.get(node.tagname) or ("span" if isinstance(node, nodes.Inline) else "div")
        return f"<{tag}>{self._all(node.children)}</{tag}>"

    def _all(self, children: Iterable[nodes.Node]) -> str:
        return "".join(map(self.html, children))

    def _title(self, node: nodes.Element) -> str:
        depth, above = 0, node.parent
        while isinstance(above, nodes.section):
            depth, above = depth + 1, above.parent
        tag = f"h{min(depth, _DEEPEST_HEADING)}" if depth else "caption" if isinstance(above, nodes.table) else "dt"
        return f"<{tag}>{self._all(node.children)}</{tag}>"

    def _topic(self, node: nodes.Element) -> str:
        return "" if "contents" in node["classes"] else self._all(node.children)

    def _tgroup(self, node: nodes.Element) -> str:
        return self._all(node.children)

    def _entry(self, node: nodes.Element) -> str:
        spans = f'colspan="{node.get("morecols", 0) + 1}" rowspan="{node.get("morerows", 0) + 1}"'
        return f"<td {spans}>{self._all(node.children)}</td>"

    def _enumerated_list(self, node: nodes.Element) -> str:
        style = {"loweralpha": "a", "upperalpha": "A", "lowerroman": "i", "upperroman": "I"}.get(node["enumtype"], "1")
        return f'<ol start="{node.get("start", 1)}" type="{style}">{self._all(node.children)}</ol>'

    def _field(self, node: nodes.Element) -> str:
        """A field's name, or a command's option, opens the first paragraph of what is said of it."""
        name, body = escape(node.children[0].astext()), self._all(node.children[1].children)
        return f"<p>{name}: {body[3:]}" if body.startswith("<p>") else f"<p>{name}</p>{body}"

    _option_list_item = _field

    def _classifier(self, node: nodes.Element) -> str:
        return f"<p>{self._all(node.children)}</p>"

    def _citation_reference(self, node: nodes.Element) -> str:
        return f"[{escape(node.astext())}]"

    def _substitution_reference(self, node: nodes.Element) -> str:
        return escape(self._substitutions.get(node["refname"].lower(), node.astext()))

    def _problematic(self, node: nodes.Element) -> str:
        """A role gives its words without their target. A stray asterisk or backquote stays as it was typed."""
        if not (role := _ROLE.fullmatch(node.astext())):
            return escape(node.astext())
        text = _TARGET.sub("", role["text"])
        return escape(text.rpartition(".")[2].lstrip("~") if text.startswith("~") else text.removeprefix("!"))

    def _system_message(self, node: nodes.Element) -> str:
        """The source that the parser could not place. That of a mere warning is in the tree as well."""
        source = "".join(each.astext() for each in node.children if isinstance(each, nodes.literal_block))
        if directive := _DIRECTIVE.match(source):
            return self._directive(directive["name"].lower(), directive["head"], dedent(directive["body"]))
        if node["type"] in ("INFO", "WARNING") or source.startswith(".. "):
            return ""
        if "title" in node.children[0].astext().lower():
            return f"<dt>{escape(' '.join(filter(lambda line: any(map(str.isalnum, line)), source.splitlines())))}</dt>"
        return f"<pre>{escape(source)}</pre>"

    def _directive(self, name: str, head: str, body: str) -> str:
        argument, *options = _OPTION.split(head)
        first, _, rest = argument.strip(" ").partition("\n")
        if name in _NO_TEXT:
            return ""
        if name in _CODE:
            # Code often follows its directive with no blank line.
            code = f"{first * (name == 'math')}\n{'' if options else dedent(rest)}{body}"
            return f"<pre>{escape(code)}</pre>"
        content = f"{dedent(rest)}\n{body}"
        if name in _OPENINGS:
            return self._text(f"{_OPENINGS[name]} {first}{'.' * (' ' not in first and first[:1].isdigit())}", content)
        title = "" if name in _NO_TITLE else first
        # An argument heads its content, as a function's signature does. Alone, it is a line of text.
        return f"<dt>{escape(title)}</dt>{self._text(content)}" if body.strip() else self._text(title, content)

    def _text(self, *lines: str) -> str:
        return self.html(_parsed("\n".join(lines)))
