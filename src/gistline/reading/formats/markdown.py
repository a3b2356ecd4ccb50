"""Markdown."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from gistline.document import Document
from gistline.reading.decoding import text_of
from gistline.reading.file import File
from gistline.reading.markup import add_html
from gistline.reading.prose import Prose

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(\w[\w-]* *[:=].*?)\n(?:\1|\.\.\.) *\n", re.DOTALL)
_FIELD = re.compile(r"^(title|date) *[:=] *[\"']?(.*?)[\"']?$", re.MULTILINE)
# Alerts, task boxes and footnote marks, which CommonMark leaves as text.
_EXTENSIONS = re.compile(r"(?<=> )\[![A-Z]+\]|(?<=[-*] )\[[ xX]\] |\[\^[\w-]{1,30}\]:?")
# CommonMark doesn't close emphasis between Chinese punctuation and a letter.
_STRAY_EMPHASIS = re.compile(r"\*\*([^\s*<][^*\n<]{0,200}?)\*\*")
_CONTENTS = "//li[a[starts-with(@href, '#')]][not(text()[normalize-space()])]"


def read(file: File) -> Iterator[Document]:
    text, fields = text_of(file), {}
    if front := _FRONT_MATTER.match(text):
        text, fields = text[front.end() :], dict(_FIELD.findall(front[2]))
    prose = Prose(fields.get("title"))
    add_html(prose, _STRAY_EMPHASIS.sub(r"\1", _PARSER.render(_EXTENSIONS.sub("", text))), without=_CONTENTS)
    yield prose.document(date=fields.get("date"))
