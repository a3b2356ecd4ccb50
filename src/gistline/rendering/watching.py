"""What a briefing says of its watch list, the same in every format."""

from gistline.rendering import wording
from gistline.rendering.wording import counted
from gistline.results import Briefing, Issue

HEADING = "Watch list"
_MOST_RANKS = 10  # that a subject's line lists; the rest are counted


def ranks(briefing: Briefing, subject: str) -> list[int]:
    """The numbers of a subject's stories, counted from 1."""
    return [rank for rank, issue in enumerate(briefing.issues, 1) if subject in issue.watched]


def status(briefing: Briefing, subject: str) -> str:
    """Such as "3 documents, in nos. 1 and 4", "nothing new (2 documents already seen)" or "nothing found"."""
    about, noun = set(briefing.watch[subject]), wording.noun(briefing)
    seen = about.intersection(briefing.known)
    if own := ranks(briefing, subject):
        listed = about.intersection(id for rank in own for id in briefing.issues[rank - 1].documents)
        return f"{counted(len(listed), noun)}, in {_numbers(own)}"
    if about > seen:
        return f"{counted(len(about - seen), noun)}, not listed here"
    return f"nothing new ({counted(len(seen), noun)} already seen)" if seen else "nothing found"


def subjects(briefing: Briefing, issue: Issue) -> str:
    """Such as "Watched: Acme, port strikes (1 of its 13 documents)"; or "" for an issue that is about none."""
    named, size = [], len(issue.documents)
    for subject in issue.watched:
        count = len(set(briefing.watch[subject]).intersection(issue.documents))
        is_minor = 2 * count <= size
        named.append(f"{subject} ({count:,} of its {counted(size, wording.noun(briefing))})" if is_minor else subject)
    return f"Watched: {', '.join(named)}" if named else ""


def _numbers(ranks: list[int]) -> str:
    listed = [str(rank) for rank in ranks[:_MOST_RANKS]]
    if len(ranks) > _MOST_RANKS:
        listed.append(f"{len(ranks) - _MOST_RANKS} more")
    *first, last = listed
    return f"nos. {', '.join(first)} and {last}" if first else f"no. {last}"
