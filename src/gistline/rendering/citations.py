"""Where a sentence or paragraph comes from, in words."""

import re

from gistline.document import Document
from gistline.rendering.safety import line
from gistline.rendering.wording import period
from gistline.results import Paragraph, Sentence

Excerpt = Sentence | Paragraph

_ISO_DAY = len("2024-05-31")
_LONGEST_ROW_ID = 16  # characters; a longer id, such as a UUID, would crowd the quote
_LONGEST_COLUMN = 60  # A survey names its columns by whole questions.
_HEADLINE = re.compile(r"[^\n]{1,120}(?<![.,;:。\s])(?=\n\n)")  # a short first paragraph that ends as no sentence does


def citation(excerpt: Excerpt, document: Document) -> str:
    """The whole citation, such as "Annual report, report.pdf, p. 3, ¶12"."""
    return ", ".join(filter(None, [title(document), name(document), place(excerpt, document)]))


def title(document: Document) -> str:
    return line(document.title or headline(document))


def headline(document: Document) -> str:
    """The line that heads a plain text in place of a title, if there is one."""
    found = None if document.title or document.row is not None else _HEADLINE.match(document.text)
    return found[0] if found else ""


def day(document: Document) -> str:
    """When a document was written, in words; or ""."""
    date = document.date or ""
    return line(period(date[:_ISO_DAY]) if date[:4].isdigit() else date)


def name(document: Document) -> str:
    """A document's id. A row's id that is a bare number says whether it is the row's own number."""
    if document.row is not None and document.id.isdecimal():
        return f"{'row' if document.id == str(document.row) else 'id'} {document.id}"
    return line(document.id)


def has_long_id(document: Document) -> bool:
    """Whether a row is better cited by its number, as one with a UUID is."""
    return document.row is not None and len(name(document)) > _LONGEST_ROW_ID


def place(excerpt: Excerpt, document: Document) -> str:
    """The speaker, if there is one, and the position."""
    return ", ".join(filter(None, [line(document.turn_at(excerpt.start)), position(excerpt, document)]))


def position(excerpt: Excerpt, document: Document) -> str:
    """The time, the column, or the page and paragraph. A row of one paragraph needs none."""
    if column := document.column_at(excerpt.start):
        return line(column if len(column) <= _LONGEST_COLUMN else f"{column[:_LONGEST_COLUMN].rstrip()}…")
    if excerpt.time is not None:
        minutes, seconds = divmod(int(excerpt.time), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
    if document.row is not None and "\n\n" not in document.text:
        return ""
    return f"¶{excerpt.paragraph}" if excerpt.page is None else f"p. {excerpt.page}, ¶{excerpt.paragraph}"
