"""Which sources go into the file that is shared."""

from itertools import chain, zip_longest

from gistline.rendering.html.evidence import Evidence
from gistline.rendering.records import Record, excerpts
from gistline.results import Briefing

_TOP = 50
_PARAGRAPHS = 15
_ALLOWANCE = 3_000_000
"""Bytes of documents. The cited ones go in whatever their size."""
_OVERHEAD = 600
"""About the bytes that a document's name and its line in a list add."""


def pack(evidence: Evidence) -> Record:
    """The documents and lists that a page embeds."""
    held = _held(evidence)
    lists = {}
    for key in evidence.lists:
        searched = key.startswith(("sentence-", "term-", "search-"))
        lists[key] = evidence.listing(key, 0, _PARAGRAPHS if searched else _TOP, held)
    return {"documents": evidence.documents(list(held)), "lists": lists}


def _held(evidence: Evidence) -> dict[str, None]:
    """The cited documents, then each issue's best, each issue's second best, and so on."""
    result = evidence.result

    def size(id: str) -> int:
        return len(result.sources[evidence.numbers[id]].text.encode(errors="replace")) + _OVERHEAD

    held = dict.fromkeys(sentence.document for sentence in excerpts(result))
    room = _ALLOWANCE - sum(map(size, held))
    issues = result.issues if isinstance(result, Briefing) else ()
    for id in chain.from_iterable(zip_longest(*(issue.documents[:_TOP] for issue in issues))):
        if id is not None and id not in held and size(id) <= room:
            held[id] = None
            room -= size(id)
    return held
