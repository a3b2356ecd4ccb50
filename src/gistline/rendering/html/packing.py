"""What goes into the file that is shared."""

from collections import defaultdict
from collections.abc import Container

from jinja2.utils import htmlsafe_json_dumps

from gistline.rendering import feedback
from gistline.rendering.html.evidence import Evidence
from gistline.rendering.html.keys import IssueKeys
from gistline.rendering.html.parts import Passage
from gistline.rendering.records import Record, excerpts
from gistline.results import NOW, Briefing

# How many entries a list keeps. More would make the file large, and would give away more of the sources.
_DOCUMENTS = 20  # enough to check a count by eye
_UNQUOTED_DOCUMENTS = 5  # of an issue that the page only names
_PARAGRAPHS = 10  # of a search, whose best results come first
_CHANGED_DOCUMENTS = 8  # behind a change, which a reader is likelier to check than another mark
_LENGTHS = {"complaints": 8, "praise": 8, "neutral": 3, "value": 2, "span": 5, "flood": 3}
"""For the marks of charts, which are many."""
_BESIDE_QUOTE = {"paragraphs": 1, "characters": 600}  # enough to judge a quote in its context
_BESIDE_ENTRY = {"paragraphs": 0, "characters": 200}  # enough to finish the sentences that an entry cuts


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
    keys = IssueKeys(briefing)
    changed = {keys.of(each.issue, each.value) for each in briefing.changes if each.value != NOW}
    quoted = {finding.issue.id for group in feedback.by_kind(briefing).values() for finding in group}
    quoted |= {each.issue.id for each in briefing.changes}
    unquoted = {f"issue-{number}" for number, issue in enumerate(briefing.issues) if not issue.sentences}
    unquoted |= {keys.of(each) for each in briefing.findings if each.id not in quoted and each.status != "new"}
    lengths |= dict.fromkeys(changed & lengths.keys(), _CHANGED_DOCUMENTS)
    return lengths | dict.fromkeys(unquoted & lengths.keys(), _UNQUOTED_DOCUMENTS)


def _read(evidence: Evidence, passages: dict[int, list[Passage]]) -> Record:
    """The list of what was read, which offers only passages that the page holds anyway."""
    held = [(number, min(passages[number])) for number in sorted(passages)[:_DOCUMENTS]]
    entries = [evidence.entry(number, passage.start, passage.end) for number, passage in held]
    return evidence.listing("read", 0, 0) | {"entries": entries}
