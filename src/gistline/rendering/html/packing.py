"""Which sources go into the file that is shared."""

from itertools import chain, zip_longest

from jinja2.utils import htmlsafe_json_dumps

from gistline.rendering.html.evidence import Evidence
from gistline.rendering.records import excerpts
from gistline.results import Briefing

_TOP = 50
_PARAGRAPHS = 15
_MOST_BYTES = 4_500_000
"""Leaves half a megabyte for the page itself. The cited documents go in whatever their size."""


def pack(evidence: Evidence) -> tuple[str, int]:
    """The documents and lists that a page embeds, as JSON that cannot end its element, and how many documents."""
    cited = list(dict.fromkeys(sentence.document for sentence in excerpts(evidence.result)))
    others = _others(evidence, set(cited))
    while True:
        packed = _packed(evidence, cited + others)
        size = len(packed.encode(errors="replace"))
        if size <= _MOST_BYTES or not others:
            return packed, len(cited + others)
        del others[int(0.8 * len(others) * _MOST_BYTES / size) :]


def _others(evidence: Evidence, cited: set[str]) -> list[str]:
    """Each issue's best document, then each issue's second best, and so on, while their text alone would fit."""
    result = evidence.result

    def size(id: str) -> int:
        return len(result.sources[evidence.numbers[id]].text.encode(errors="replace"))

    issues = result.issues if isinstance(result, Briefing) else ()
    others, room = [], _MOST_BYTES - sum(map(size, cited))
    for id in dict.fromkeys(chain.from_iterable(zip_longest(*(issue.documents[:_TOP] for issue in issues)))):
        if id is not None and id not in cited and size(id) <= room:
            others.append(id)
            room -= size(id)
    return others


def _packed(evidence: Evidence, ids: list[str]) -> str:
    held, lists = set(ids), {}
    for key in evidence.lists:
        searched = key.startswith(("sentence-", "term-", "search-"))
        lists[key] = evidence.listing(key, 0, _PARAGRAPHS if searched else _TOP, held)
    content = {"documents": evidence.documents(ids), "lists": lists}
    return htmlsafe_json_dumps(content, ensure_ascii=False, separators=(",", ":"))
