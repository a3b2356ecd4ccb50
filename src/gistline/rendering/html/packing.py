"""What goes into the file that is shared."""

from collections import defaultdict
from collections.abc import Container

from jinja2.utils import htmlsafe_json_dumps

from gistline.rendering.html.evidence import Evidence
from gistline.rendering.html.parts import Passage
from gistline.rendering.records import Record, excerpts
from gistline.results import Briefing

_DOCUMENTS = 20
_UNQUOTED_DOCUMENTS = 5
_PARAGRAPHS = 10
_LENGTHS = {"complaints": 8, "praise": 8, "point": 5, "neutral": 3, "value": 2, "span": 5}
"""For the marks of charts, which are many."""
_BESIDE_QUOTE = {"paragraphs": 1, "characters": 600}
_BESIDE_ENTRY = {"paragraphs": 0, "characters": 200}


def pack(evidence: Evidence, opened: Container[str], *, whole: bool) -> tuple[str, int]:
    """The lists and passages that a page embeds, as JSON that cannot end its element, and from how many documents.

    Only the lists that something on the page has `opened` go in.
    """
    lists = {key: evidence.listing(key, 0, length) for key, length in _lengths(evidence, opened).items()}
    passages: defaultdict[int, list[Passage]] = defaultdict(list)
    for quote in excerpts(evidence.result):
        passages[evidence.numbers[quote.document]].append(Passage(quote.start, quote.end, **_BESIDE_QUOTE))
    for listing in lists.values():
        for entry in listing["entries"]:
            start, end = entry["span"]
            passages[entry["document"]].append(Passage(start, end, **_BESIDE_ENTRY))
    documents = evidence.documents(list(passages), None if whole else passages)
    content = {"documents": documents, "lists": lists | {"read": _read(evidence, passages)}}
    return htmlsafe_json_dumps(content, ensure_ascii=False, separators=(",", ":")), len(documents)


def _lengths(evidence: Evidence, opened: Container[str]) -> dict[str, int]:
    """How many entries each list keeps. To have been read is no reason for a document's text to go in."""
    searches = ("sentence-", "term-", "search-")
    lengths = {}
    for key in evidence.lists:
        if (key in opened and key != "read") or key.startswith("search-"):
            lengths[key] = _PARAGRAPHS if key.startswith(searches) else _LENGTHS.get(key.partition("-")[0], _DOCUMENTS)
    if not isinstance(briefing := evidence.result, Briefing):
        return lengths
    issues = briefing.issues
    numbers, values = {issue.id: number for number, issue in enumerate(issues)}, list(briefing.totals)
    changed = {
        f"value-{numbers[change.issue.id]}-{values.index(change.value)}"
        for change in briefing.changes
        if change.issue.id in numbers and change.value in values
    }
    lengths |= dict.fromkeys(changed & lengths.keys(), _LENGTHS["complaints"])
    return lengths | {f"issue-{n}": _UNQUOTED_DOCUMENTS for n, issue in enumerate(issues) if not issue.sentences}


def _read(evidence: Evidence, passages: dict[int, list[Passage]]) -> Record:
    """The list of what was read, which offers only passages that the page holds anyway."""
    held = [(number, min(passages[number])) for number in sorted(passages)[:_DOCUMENTS]]
    entries = [evidence.entry(number, passage.start, passage.end) for number, passage in held]
    return evidence.listing("read", 0, 0) | {"entries": entries}
