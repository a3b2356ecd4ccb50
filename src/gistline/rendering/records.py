"""Results as JSON, under the field names of the Python results. The sources' full text is never included."""

import datetime
import json
from collections.abc import Callable, Iterable
from functools import cache
from operator import attrgetter
from typing import Any

from gistline.document import Document
from gistline.rendering.citations import Excerpt, headline
from gistline.rendering.listings import Matches, Phrases, Result
from gistline.rendering.safety import UNSAFE
from gistline.rendering.schema import fields_of, shape_of
from gistline.results import Briefing, Summary, Timeline

Record = dict[str, Any]
_DERIVED: dict[str, Callable[[Any], object]] = {
    "count": lambda issue: len(issue.documents),
    "issue": attrgetter("issue.id"),
    "findings": lambda briefing: [finding.id for finding in briefing.findings],
}


def render(result: Result, form: str) -> str:
    return dumps(record(result), indent=2) + "\n"


def dumps(value: object, indent: int | None = None) -> str:
    """JSON that is safe to print and loses nothing: what a terminal would obey is escaped."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    if text.isascii():
        return text.replace("\x7f", "\\u007f")
    text = text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")
    return UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def record(result: Result) -> Record:
    """A result's own fields, then the documents that it cites and an account of what was read."""
    cited = {excerpt.document for excerpt in excerpts(result)}
    return own_fields(result) | {
        "sources": [_source(document) for document in result.sources if document.id in cited],
        "read": len(result.sources),
        "skipped": [skip._asdict() for skip in result.skipped],
    }


def own_fields(result: Result) -> Record:
    """What a result says, apart from its sources."""
    if isinstance(result, Phrases):
        return {"keyphrases": [flat(phrase) for phrase in result.phrases]}
    if isinstance(result, Matches):
        return {"subject": result.subject, "paragraphs": [flat(p) for p in result.paragraphs], "more": result.more}
    return flat(result)


def excerpts(result: Result) -> Iterable[Excerpt]:
    """Every sentence or paragraph that a result quotes."""
    if isinstance(result, Briefing):
        return [sentence for issue in result.issues for each in (issue, *issue.points) for sentence in each.sentences]
    if isinstance(result, Timeline):
        return [sentence for day in result.days for sentence in day.sentences]
    if isinstance(result, Phrases):
        return ()
    return result.sentences if isinstance(result, Summary) else result.paragraphs


def flat(item: object) -> Record:
    """Any part of a result, as plain data."""
    kind: type = type(item)
    written: Record = _writer(kind)(item)
    return written


@cache
def _writer(hint: Any) -> Callable[[Any], Any]:
    """The function that turns a value of some type into plain data."""
    form, inner, _ = shape_of(hint)
    if form == "record":
        parts = [(name, _DERIVED.get(name, attrgetter(name)), _writer(each)) for name, each in fields_of(inner).items()]
        return lambda item: None if item is None else {name: write(get(item)) for name, get, write in parts}
    if form == "mapping":
        return lambda items: {str(key): value for key, value in items.items()}
    if form == "list":
        each = _writer(inner)
        return lambda items: None if items is None else list(items if each is _same else map(each, items))
    return str if inner is datetime.date else _same


def _same(value: object) -> object:
    return value


def _source(document: Document) -> Record:
    described = {name: getattr(document, name) for name in ("id", "title", "origin", "link", "date", "outlet", "row")}
    return described | {"title": document.title or headline(document) or None}
