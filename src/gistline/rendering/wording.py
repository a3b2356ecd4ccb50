"""Counts, dates and the scope of a result, put into words once for every format."""

import datetime
import re
from collections.abc import Sequence
from itertools import groupby

from gistline.document import Document
from gistline.rendering.listings import Result
from gistline.results import Briefing, Issue, Sentence, Summary, Timeline

_MOST_OUTLETS = 5  # as many as fit on one line beside a story’s dates
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # whatever the locale, as the other words here
_PERIOD = re.compile(r"(\d{4})-(?:W(\d\d)|(\d\d)(?:-(\d\d))?)")
_ISSUE_NOUNS = {"feedback": ("theme", "themes"), "stories": ("story", "stories"), "matters": ("matter", "matters")}
_TEXT_NAMES = {"answer": r"\?|answer|response", "review": r"\breview", "ticket": r"ticket"}
"""What a row is called, by the name of its column of text. A survey names that by its question."""
_OTHER_NAMES = {
    "ticket": r"ticket|\b(?:issue|case|incident) ?(?:id|key|number|type)\b|\b(?:assignee|priority|severity)\b",
    "review": r"\breview(?!ed)",
    "answer": r"respondent|response ?id|survey|\bnps\b",
}
"""Failing that, by the name of any column."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters be."""
    return text[:1].upper() + text[1:]


def percent(share: float) -> str:
    """A share that is never rounded to all or nothing."""
    if 0 < share < 0.001:
        return "under 0.1%"
    if 0.999 < share < 1:
        return "over 99.9%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.99 < share < 1 else f"{share:.0%}"


def share(briefing: Briefing, issue: Issue) -> str:
    return f"{percent(issue.share)} of the text" if briefing.kind == "sections" else percent(issue.share)


def noun_of(sources: Sequence[Document]) -> str:
    return "row" if sources and all(document.row is not None for document in sources) else "document"


def noun(result: Result) -> str:
    """What one of a result's sources is called. Feedback is reviews, tickets or answers where its table shows which."""
    if isinstance(result, Briefing) and result.kind == "matters":
        return "meeting"
    if not isinstance(result, Briefing) or result.kind != "feedback":
        return noun_of(result.sources)
    if not (names := " | ".join(str(name) for row in result.sources[:1] for name in row.columns)):
        return noun_of(result.sources) if result.sources else "row"
    for named, patterns in ((result.columns.get("text", ""), _TEXT_NAMES), (names, _OTHER_NAMES)):
        for called, pattern in patterns.items():
            if re.search(pattern, named.replace("_", " "), re.IGNORECASE):
                return called
    if result.scale:
        return "review"
    has_state = re.search(r"\b(?:state|status)\b", names, re.IGNORECASE)
    return "ticket" if has_state and "title" in result.columns else "row"


def extent(result: Result) -> str:
    """How many sources a result is of, such as "212 reviews". Feedback's sources are only the rows that it kept."""
    scope = result.scope if isinstance(result, Briefing) and result.kind != "feedback" else None
    return counted(scope.kept if scope else len(result.sources), noun(result))


def issue_nouns(result: Result) -> tuple[str, str]:
    """What one issue is called, and several."""
    return _ISSUE_NOUNS.get(result.kind if isinstance(result, Briefing) else "", ("issue", "issues"))


def outside_issues(briefing: Briefing) -> dict[str, str]:
    """What to call the documents that are not told, by the name of each field that lists any."""
    in_none = f"In no {issue_nouns(briefing)[0]}"
    names = {
        "reprints": "Reprints",
        "known": "Already seen",
        "set_aside": "Set aside as blank or no answer",
        "general": "Praise or blame with no subject",
        "unassigned": f"{in_none}, or not about the query" if briefing.query else in_none,
    }
    return {field: name for field, name in names.items() if getattr(briefing, field)}


def is_good_or_bad(briefing: Briefing) -> bool:
    """Whether the ratings have two values, so that their mean is the share of good ones."""
    return briefing.scale == (0, 1)


def is_period(value: str) -> bool:
    return period(value) != value


def coverage(issue: Issue, *, status: bool = True) -> str:
    """Such as "New; 4 Aug 2020; example.com, example.org"."""
    outlets = ", ".join(issue.outlets[:_MOST_OUTLETS])
    if len(issue.outlets) > _MOST_OUTLETS:
        outlets += f" and {len(issue.outlets) - _MOST_OUTLETS:,} more"
    return "; ".join(filter(None, [(issue.status or "").capitalize() * status, span(issue.dates), outlets]))


def by_heading(summary: Summary) -> list[tuple[str | None, list[Sentence]]]:
    """A summary's sentences under their headings, if it is of one document and reaches several. None is shown twice."""
    headings = {sentence.heading for sentence in summary.sentences if sentence.heading}
    if summary.method == "ask" or len(summary.sources) != 1 or len(headings) < 2:
        return [(None, list(summary.sentences))]
    shown = [heading.split() for heading in headings]
    prose = [each for each in summary.sentences if each.kind != "heading" or each.text.split() not in shown]
    return [(heading, list(run)) for heading, run in groupby(prose, lambda sentence: sentence.heading)]


def period(value: str) -> str:
    """An ISO day, week or month in words, a week by its Monday. Any other value is left as it is."""
    found = _PERIOD.fullmatch(value)
    if not found:
        return value
    year, week, month, day = found.groups()
    try:
        first = datetime.date.fromisoformat(value if week else f"{year}-{month}-{day or '01'}")
    except ValueError:
        return value
    if week:
        return f"week of {period(first.isoformat())}"
    return f"{int(day) if day else ''} {_MONTHS[int(month) - 1]} {year}".lstrip()


def span(dates: Sequence[str]) -> str:
    """From a first day to a last, such as "30 Jul to 4 Aug 2020"."""
    if not dates or dates[0] == dates[-1]:
        return period(dates[0]) if dates else ""
    first, last = period(dates[0]).split(), period(dates[-1]).split()
    while first[-1] == last[len(first) - 1]:
        first.pop()
    return f"{' '.join(first)} to {' '.join(last)}"


def scope(result: Result) -> list[str]:
    """The query and the filters that a result rests on, and how much they kept."""
    if not isinstance(result, Summary | Briefing | Timeline):
        return []
    is_answer = isinstance(result, Summary) and result.method == "ask"
    stated = [f"about “{result.query}”"] if result.query and not is_answer else []
    stated += result.scope.filters if result.scope else ()
    if result.scope:
        kept = f"{result.scope.kept:,} of {counted(result.scope.read, noun(result))}"
        return [f"Kept {kept}: {'; '.join(stated)}" if stated else f"Kept {kept}"]
    return [capitalized(stated[0])] if stated else []


def overview(briefing: Briefing) -> str:
    """When the documents were written, how they rate on the whole, and what shares are taken of."""
    rating = ""
    if briefing.rating is not None and briefing.scale:
        mean = f"mean rating {briefing.rating:.1f} {scale(briefing.scale)}"
        rating = f"{percent(briefing.rating)} of ratings positive" if is_good_or_bad(briefing) else mean
    facts = ", ".join(filter(None, [span(briefing.dates), rating]))
    return capitalized("; ".join(filter(None, [facts, *basis(briefing)])))


def scale(ends: tuple[float, float]) -> str:
    """What follows a mean rating, such as "out of 5"."""
    worst, best = ends
    return f"out of {best:g}" if best > worst else f"where {best:g} is best and {worst:g} worst"


def basis(briefing: Briefing) -> list[str]:
    """What a reader must know to check the shares and the counts."""
    said = []
    if briefing.kind == "feedback" and briefing.set_aside and briefing.issues:
        answered = len(briefing.sources) - len(briefing.set_aside)
        said.append(f"shares are of the {counted(answered, noun(briefing))} with something to say")
    if briefing.findings:
        said.append(f"a finding counts only the {noun(briefing)}s that plainly say it")
    return said


def row_details(briefing: Briefing, document: Document) -> list[str]:
    """A quoted row's rating and date."""
    rating = str(document.columns.get(briefing.columns.get("rating", "")) or "").strip().removesuffix(".0")
    if is_good_or_bad(briefing):
        rating = {"0": "bad", "1": "good"}.get(rating, rating)
    date = document.date if briefing.dates else None
    return [*([f"rated {rating}"] if rating else []), *([period(date[:10])] if date else [])]
