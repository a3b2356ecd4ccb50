"""Results as tables, for CSV, workbooks and data frames."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations

from gistline.document import Document
from gistline.errors import OptionError
from gistline.rendering import comparisons, directions, feedback, matters
from gistline.rendering.citations import Excerpt, citation, title
from gistline.rendering.comparisons import Rows, unused
from gistline.rendering.listings import Matches, Phrases, Result
from gistline.rendering.records import excerpts, flat
from gistline.rendering.safety import line
from gistline.rendering.schema import fields_of
from gistline.results import Briefing, Issue, Keyphrase, Paragraph, Sentence, Summary, Timeline

Cells = Callable[[Document], Mapping[str, str | None]]
_SOURCE_FIELDS = ("date", "link", "outlet")
_BETWEEN_SENTENCES = " | "  # in one cell; a sentence may hold a semicolon


def tables(result: Result, cells: Cells | None = None) -> dict[str, Callable[[], Rows]]:
    """A result's tables by name. Each is made only when called. `cells` gives what "rows" shows of a document."""
    if isinstance(result, Briefing):
        makers: dict[str, Callable[[Briefing], Rows]] = {
            "issues": _issues,
            "findings": _findings,
            "points": _points,
            "changes": comparisons.changes,
            "rating_changes": comparisons.rating_changes,
            "mix_changes": comparisons.mix_changes,
            "floods": comparisons.floods,
            "periods": comparisons.periods,
            "breakdown": comparisons.breakdown,
            "rows": partial(_rows, cells_of=cells or all_cells),
            "mentions": _mentions,
            "sentences": _quotes,
        }
        return {name: partial(make, result) for name, make in makers.items()}
    if isinstance(result, Phrases):
        return {"keyphrases": partial(_phrases, result)}
    return {"paragraphs" if isinstance(result, Matches) else "sentences": partial(_quotes, result)}


def table(result: Result, name: str | None) -> Callable[[], Rows]:
    """One of a result's tables, by default its first."""
    made = tables(result)
    if name is not None and name not in made:
        raise OptionError(f"There is no table {name!r} in this result; choose one of {', '.join(made)}.")
    return made[name or next(iter(made))]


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
    doubt = {"caveat": result.caveat} if isinstance(result, Summary) and result.caveat else {}
    labels = _quoted_for(result) if isinstance(result, Briefing) else None
    yield [
        *([] if days is None else ["day"]),
        *fields_of(Paragraph if isinstance(result, Matches) else Sentence),
        "citation",
        *extra,
        *doubt,
        *([] if labels is None else ["issue"]),
    ]
    for each in quoted:
        document = documents[each.document]
        day = [] if days is None or not isinstance(each, Sentence) else [days[each]]
        cited = [citation(each, document), *(getattr(document, name) for name in extra)]
        yield [*day, *flat(each).values(), *cited, *doubt.values(), *([] if labels is None else [labels[each]])]


def _quoted_for(briefing: Briefing) -> dict[Excerpt, str]:
    """The label of each quote's issue."""
    issues = reversed(briefing.issues)
    return {quote: issue.label for issue in issues for each in (issue, *issue.points) for quote in each.sentences}


def _cited(result: Result) -> dict[str, Document]:
    cited = {excerpt.document for excerpt in excerpts(result)}
    return {document.id: document for document in result.sources if document.id in cited}


def _figures(issue: Issue, briefing: Briefing, documents: Mapping[str, Document]) -> dict[str, object]:
    watched = {"watched": issue.watched} if briefing.watch else {}
    if briefing.kind == "matters":
        return matters.cells(issue, documents) | watched
    figures: dict[str, object] = {"count": len(issue.documents), "share": issue.share}
    if briefing.kind == "feedback":
        figures |= {"complaints": len(issue.complaints), "praise": len(issue.praise), "rating": issue.rating}
    else:
        first, last = issue.dates or (None, None)
        figures |= {"first_day": first, "last_day": last, "outlets": issue.outlets, "status": issue.status} | watched
    quote = next(iter(issue.sentences), None)
    return figures | {"quote": quote and quote.text, "citation": quote and citation(quote, documents[quote.document])}


_NO_ISSUE = Issue("", (), (), (), 0.0)


def _issues(briefing: Briefing) -> Rows:
    documents = _cited(briefing)
    yield ["issue", *_figures(_NO_ISSUE, briefing, documents), "terms", "id"]
    for issue in feedback.themes(briefing):
        yield [issue.label, *_figures(issue, briefing, documents).values(), issue.terms, issue.id]


def _points(briefing: Briefing) -> Rows:
    documents = _cited(briefing)
    yield ["issue", "point", *_figures(_NO_ISSUE, briefing, documents)]
    for issue in briefing.issues:
        yield from (
            [issue.label, point.label, *_figures(point, briefing, documents).values()]
            for point in issue.points
            if feedback.is_listed(briefing, point)
        )


def _findings(briefing: Briefing) -> Rows:
    """All of them, in the report's order. One that the report leaves out has no number."""
    documents, themes = _cited(briefing), {point.id: theme.label for theme in briefing.issues for point in theme.points}
    numbers = {each.issue.id: each.number for group in feedback.by_kind(briefing).values() for each in group}
    figures = ["count", "share", "moving", "rating", "rating_effect"]
    yield ["number", "kind", "finding", *figures, "theme", "quote", "citation", "id"]
    for each in [*feedback.in_order(briefing), *feedback.empty_findings(briefing)]:
        direction, quote = directions.of(briefing, each), next(iter(each.sentences), None)
        size = [len(each.documents), each.share, direction and str(direction)]
        rating = [each.rating, feedback.rating_effect(briefing, each)]
        cited = [quote and quote.text, quote and citation(quote, documents[quote.document])]
        yield [numbers.get(each.id), each.kind, each.label, *size, *rating, themes[each.id], *cited, each.id]


def _mentions(briefing: Briefing) -> Rows:
    """A row for each finding of each row, with the words that say it."""
    yield ["finding", "kind", "document", "row", "words", "finding_id"]
    for finding, document, words in _said(briefing, feedback.in_order(briefing)):
        yield [finding.label, finding.kind, document.id, document.row, words, finding.id]


def _said(briefing: Briefing, issues: Sequence[Issue]) -> Iterator[tuple[Issue, Document, str]]:
    """Each issue's rows, with the words that put them there. A row with no cue said it in its title, or was moved."""
    documents = {document.id: document for document in briefing.sources}
    for issue in issues:
        cues = briefing.cues(issue)
        for document in map(documents.__getitem__, issue.documents):
            cue = cues.get(document.id)
            yield issue, document, line(document.text[slice(*cue)] if cue else document.title or "")


def _rows(briefing: Briefing, cells_of: Cells) -> Rows:
    """Each row as it was read, or each document's id and title, then its issues and why it has none."""
    issues = _labels(briefing, lambda issue: issue.documents)
    notes = dict.fromkeys(briefing.unassigned, "in no issue") | dict.fromkeys(briefing.general, "no subject")
    notes |= dict.fromkeys(briefing.known, "already seen")
    notes |= dict.fromkeys(briefing.reprints, "reprint") | dict.fromkeys(briefing.set_aside, "set aside")
    added: dict[str, Mapping[str, str]] = {"issue": issues, "issue_note": notes}
    if briefing.watch:
        added["watched"] = _by_row(((id, subject) for subject, ids in briefing.watch.items() for id in ids), "; ")
    if any(issue.praise or issue.complaints for issue in briefing.issues):
        added["complains_of"] = _labels(briefing, lambda issue: issue.complaints)
        added["praises"] = _labels(briefing, lambda issue: issue.praise)
    if briefing.kind == "feedback":
        added["issue_words"] = _by_row(((each.id, words) for _, each, words in _said(briefing, briefing.issues)), "; ")
    if said := list(_said(briefing, feedback.in_order(briefing))):
        added["findings"] = _by_row(((each.id, line(finding.label)) for finding, each, _ in said), _BETWEEN_SENTENCES)
        added["finding_words"] = _by_row(((each.id, words) for _, each, words in said), _BETWEEN_SENTENCES)
    header = list(dict.fromkeys(name for document in briefing.sources for name in cells_of(document)))
    yield [*header, *(unused(name, header) for name in added)]
    for document in briefing.sources:
        yield [*map(cells_of(document).get, header), *(cells.get(document.id) for cells in added.values())]


def _labels(briefing: Briefing, documents_of: Callable[[Issue], Sequence[str]]) -> dict[str, str]:
    return _by_row(((id, issue.label) for issue in briefing.issues for id in documents_of(issue)), "; ")


def _by_row(texts: Iterable[tuple[str, str]], between: str) -> dict[str, str]:
    """Each row's texts, joined in order."""
    own = defaultdict(list)
    for id, text in texts:
        own[id].append(text)
    return {id: between.join(parts) for id, parts in own.items() if any(parts)}


def all_cells(document: Document) -> Mapping[str, str | None]:
    """A row as it was read, or what is known of any other document."""
    if document.columns:
        return document.columns
    own = {"title": title(document)} if document.row is None else {"text": document.text}
    return {"id": document.id, **own, **{name: value for name in _SOURCE_FIELDS if (value := getattr(document, name))}}
