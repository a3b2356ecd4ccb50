"""Results as CSV that a spreadsheet opens without running any of it."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from gistline.document import Document
from gistline.rendering.citations import citation, title
from gistline.rendering.listings import Matches, Phrases, Result
from gistline.rendering.records import FIELDS, excerpts, flat
from gistline.rendering.safety import lines
from gistline.results import Briefing, Keyphrase, Paragraph, Sentence

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"\s*[+-](\d[\d.,]*([eE][+-]?\d+)?%?)?\s*")


def render(result: Result, form: str) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([_cell(value) for value in row] for row in _rows(result))
    return out.getvalue()


def _cell(value: object) -> str:
    text = "" if value is None else "; ".join(value) if isinstance(value, tuple) else str(value)
    if not text.isprintable():
        text = lines(text)
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


def _rows(result: Result) -> Iterator[Sequence[object]]:
    if isinstance(result, Briefing):
        yield from _documents(result)
    elif isinstance(result, Phrases):
        yield FIELDS[Keyphrase]
        yield from (list(flat(phrase).values()) for phrase in result.phrases)
    else:
        documents = {document.id: document for document in result.sources}
        yield [*FIELDS[Paragraph if isinstance(result, Matches) else Sentence], "citation"]
        yield from ([*flat(e).values(), citation(e, documents[e.document])] for e in excerpts(result))


def _documents(briefing: Briefing) -> Iterator[Sequence[object]]:
    """Each row as it was read, or each document's id and title, then its issues and why it has none."""
    labels: defaultdict[str, list[str]] = defaultdict(list)
    for issue in briefing.issues:
        for id in issue.documents:
            labels[id].append(issue.label)
    notes = (
        dict.fromkeys(briefing.unassigned, "in no issue")
        | dict.fromkeys(briefing.reprints, "reprint")
        | dict.fromkeys(briefing.set_aside, "set aside")
    )
    header = list(dict.fromkeys(name for document in briefing.sources for name in _columns(document)))
    yield [*header, _unused("issue", header), _unused("issue_note", header)]
    for document in briefing.sources:
        columns = _columns(document)
        yield [*(columns.get(name) for name in header), "; ".join(labels.get(document.id, ())), notes.get(document.id)]


def _columns(document: Document) -> dict[str, str | None]:
    if document.columns:
        return dict(document.columns)
    return {"id": document.id, **({"title": title(document)} if document.row is None else {"text": document.text})}


def _unused(name: str, header: Sequence[str]) -> str:
    taken = {column.casefold() for column in header}
    while name in taken:
        name = f"gistline_{name}"
    return name
