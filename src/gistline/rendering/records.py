"""Results as JSON, under the field names of the Python results. The sources' full text is never included."""

import json
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from gistline.document import Document
from gistline.rendering.citations import Excerpt, headline
from gistline.rendering.listings import Matches, Phrases, Result
from gistline.rendering.safety import UNSAFE
from gistline.results import Briefing, Issue, Keyphrase, Paragraph, Sentence, Summary

Record = dict[str, Any]
FIELDS = {kind: tuple(field.name for field in fields(kind)) for kind in (Sentence, Paragraph, Keyphrase)}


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
    if isinstance(result, Summary):
        return {"text": result.text, "method": result.method, "sentences": [flat(s) for s in result.sentences]}
    return {
        "text": result.text,
        "method": result.method,
        "issues": [_issue(issue) for issue in result.issues],
        "compression_ratio": result.compression_ratio,
        "information_loss": result.information_loss,
        "reprints": list(result.reprints),
        "set_aside": list(result.set_aside),
        "unassigned": list(result.unassigned),
    }


def excerpts(result: Result) -> Iterable[Excerpt]:
    """Every sentence or paragraph that a result quotes."""
    if isinstance(result, Briefing):
        return [sentence for issue in result.issues for sentence in issue.sentences]
    if isinstance(result, Phrases):
        return ()
    return result.sentences if isinstance(result, Summary) else result.paragraphs


def flat(item: Excerpt | Keyphrase) -> Record:
    """The fields of a sentence, a paragraph or a key phrase."""
    return {name: getattr(item, name) for name in FIELDS[type(item)]}


def _issue(issue: Issue) -> Record:
    return {
        "label": issue.label,
        "terms": list(issue.terms),
        "count": len(issue.documents),
        "share": issue.share,
        "sentences": [flat(sentence) for sentence in issue.sentences],
        "documents": list(issue.documents),
    }


def _source(document: Document) -> Record:
    described = {name: getattr(document, name) for name in ("id", "title", "origin", "link", "date", "row")}
    return described | {"title": document.title or headline(document) or None}
