"""Results as tables, for CSV, workbooks and data frames."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations

from gistline.document import Document
from gistline.rendering import movement
from gistline.rendering.citations import citation, title
from gistline.rendering.listings import Matches, Phrases, Result
from gistline.rendering.records import excerpts, flat
from gistline.rendering.schema import fields_of
from gistline.results import Briefing, Issue, Keyphrase, Paragraph, Sentence, Timeline

Rows = Iterator[Sequence[object]]
"""A header, and then the rows."""
Cells = Callable[[Document], Mapping[str, str | None]]
_SOURCE_FIELDS = ("date", "link", "outlet")


def tables(result: Result, cells: Cells | None = None) -> dict[str, Callable[[], Rows]]:
    """A result's tables by name. Each is made only when called. `cells` gives what "rows" shows of a document."""
    if isinstance(result, Briefing):
        makers = {"issues": _issues, "points": _points, "changes": _changes, "breakdown": _breakdown}
        rest = {"rows": partial(_rows, result, cells or all_cells), "sentences": partial(_quotes, result)}
        return {**{name: partial(make, result) for name, make in makers.items()}, **rest}
    if isinstance(result, Phrases):
        return {"keyphrases": partial(_phrases, result)}
    return {"paragraphs" if isinstance(result, Matches) else "sentences": partial(_quotes, result)}


def columns_for(result: Result, *roles: str) -> set[str]:
    """The names of the columns that a briefing used in some roles. Several files may each have their own."""
    used = [result.columns.get(role, "") for role in roles] if isinstance(result, Briefing) else []
    # The names are joined by commas, and a survey's questions have commas of their own.
    lists = [names.split(", ") for names in used if names]
    return {", ".join(parts[start:end]) for parts in lists for start, end in combinations(range(len(parts) + 1), 2)}


def _phrases(result: Phrases) -> Rows:
    yield list(fields_of(Keyphrase))
    yield from (list(flat(phrase).values()) for phrase in result.phrases)


def _quotes(result: Result) -> Rows:
    documents, quoted = _cited(result), list(dict.fromkeys(excerpts(result)))
    extra = [name for name in _SOURCE_FIELDS if any(getattr(document, name) for document in documents.values())]
    days = {each: day.date for day in result.days for each in day.sentences} if isinstance(result, Timeline) else None
    yield [
        *([] if days is None else ["day"]),
        *fields_of(Paragraph if isinstance(result, Matches) else Sentence),
        "citation",
        *extra,
    ]
    for each in quoted:
        document = documents[each.document]
        day = [] if days is None or not isinstance(each, Sentence) else [days[each]]
        yield [*day, *flat(each).values(), citation(each, document), *(getattr(document, name) for name in extra)]


def _cited(result: Result) -> dict[str, Document]:
    cited = {excerpt.document for excerpt in excerpts(result)}
    return {document.id: document for document in result.sources if document.id in cited}


def _figures(issue: Issue, briefing: Briefing, documents: Mapping[str, Document]) -> dict[str, object]:
    figures: dict[str, object] = {"count": len(issue.documents), "share": issue.share}
    if briefing.kind == "feedback":
        figures |= {"complaints": len(issue.complaints), "praise": len(issue.praise), "rating": issue.rating}
    else:
        first, last = issue.dates or (None, None)
        figures |= {"first_day": first, "last_day": last, "outlets": issue.outlets, "status": issue.status}
    quote = next(iter(issue.sentences), None)
    return figures | {"quote": quote and quote.text, "citation": quote and citation(quote, documents[quote.document])}


_NO_ISSUE = Issue("", (), (), (), 0.0)


def _issues(briefing: Briefing) -> Rows:
    documents = _cited(briefing)
    yield ["issue", *_figures(_NO_ISSUE, briefing, documents), "terms", "id"]
    for issue in briefing.issues:
        yield [issue.label, *_figures(issue, briefing, documents).values(), issue.terms, issue.id]


def _points(briefing: Briefing) -> Rows:
    documents = _cited(briefing)
    yield ["issue", "point", *_figures(_NO_ISSUE, briefing, documents)]
    for issue in briefing.issues:
        yield from (
            [issue.label, point.label, *_figures(point, briefing, documents).values()] for point in issue.points
        )


def _changes(briefing: Briefing) -> Rows:
    yield ["issue", "value", "count", "share", "usual", "finding"]
    for change in briefing.changes:
        count = change.issue.counts.get(change.value, len(change.issue.documents))
        words = f"{change.issue.label}: {movement.shift(briefing, change)}"
        yield [change.issue.label, change.value, count, change.share, change.usual, words]


def _breakdown(briefing: Briefing) -> Rows:
    """A row for each value of `by`, and a column for each issue."""
    header = [briefing.by or "value"]
    for name in ("all", *(issue.label for issue in briefing.issues)):
        header.append(_unused(name, header))
    yield header
    for value, total in briefing.totals.items():
        yield [value, total, *(issue.counts.get(value, 0) for issue in briefing.issues)]


def _rows(briefing: Briefing, cells_of: Cells) -> Rows:
    """Each row as it was read, or each document's id and title, then its issues and why it has none."""
    issues = _labels(briefing, lambda issue: issue.documents)
    notes = dict.fromkeys(briefing.unassigned, "in no issue") | dict.fromkeys(briefing.general, "no subject")
    notes |= dict.fromkeys(briefing.known, "already seen")
    notes |= dict.fromkeys(briefing.reprints, "reprint") | dict.fromkeys(briefing.set_aside, "set aside")
    added: dict[str, Mapping[str, str]] = {"issue": issues, "issue_note": notes}
    if any(issue.praise or issue.complaints for issue in briefing.issues):
        added["complains_of"] = _labels(briefing, lambda issue: issue.complaints)
        added["praises"] = _labels(briefing, lambda issue: issue.praise)
    if words := _cue_words(briefing):
        added["issue_words"] = words
    header = list(dict.fromkeys(name for document in briefing.sources for name in cells_of(document)))
    yield [*header, *(_unused(name, header) for name in added)]
    for document in briefing.sources:
        yield [*map(cells_of(document).get, header), *(cells.get(document.id) for cells in added.values())]


def _labels(briefing: Briefing, documents_of: Callable[[Issue], Sequence[str]]) -> dict[str, str]:
    labels: defaultdict[str, list[str]] = defaultdict(list)
    for issue in briefing.issues:
        for id in documents_of(issue):
            labels[id].append(issue.label)
    return {id: "; ".join(own) for id, own in labels.items()}


def _cue_words(briefing: Briefing) -> dict[str, str]:
    """For each row, the word that put it in each of its themes."""
    texts, words = {document.id: document.text for document in briefing.sources}, defaultdict(list)
    for issue in briefing.issues:
        for id, (start, end) in briefing.cues(issue).items():
            words[id].append(texts[id][start:end])
    return {id: "; ".join(own) for id, own in words.items()}


def all_cells(document: Document) -> Mapping[str, str | None]:
    """A row as it was read, or what is known of any other document."""
    if document.columns:
        return document.columns
    own = {"title": title(document)} if document.row is None else {"text": document.text}
    return {"id": document.id, **own, **{name: value for name in _SOURCE_FIELDS if (value := getattr(document, name))}}


def _unused(name: str, header: Sequence[str]) -> str:
    taken = {str(column).casefold() for column in header}
    while name.casefold() in taken:
        name = f"gistline_{name}"
    return name
