"""What a briefing found, chosen and put into words once for every format."""

import datetime
import re
from collections.abc import Sequence
from itertools import groupby

from gistline.document import Document
from gistline.rendering.listings import Result
from gistline.results import Briefing, Change, Issue, Sentence, Summary, Timeline

MOST_CHANGES = 4
_MOST_OUTLETS = 5
_STEM, _WITH_LABEL = 4, 1.5  # the letters by which a label's word is known; and what a quote with them all counts for
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # whatever the locale, as the other words here
_PERIOD = re.compile(r"(\d{4})-(?:W(\d\d)|(\d\d)(?:-(\d\d))?)")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def percent(share: float) -> str:
    """A share that is never rounded to all or nothing."""
    if 0 < share < 0.001:
        return "under 0.1%"
    if 0.999 < share < 1:
        return "over 99.9%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.99 < share < 1 else f"{share:.0%}"


def noun_of(sources: Sequence[Document]) -> str:
    return "row" if sources and all(document.row is not None for document in sources) else "document"


def problems(briefing: Briefing) -> list[Issue]:
    return [issue for id in briefing.problems for issue in briefing.issues if issue.id == id]


def likes(briefing: Briefing) -> list[Issue]:
    return [issue for id in briefing.likes for issue in briefing.issues if issue.id == id]


def clearest_changes(briefing: Briefing) -> list[Change]:
    """The clearest change of each of a few issues."""
    first = {change.issue.id: change for change in reversed(briefing.changes)}
    return [change for change in briefing.changes if first[change.issue.id] is change][:MOST_CHANGES]


def example(issue: Issue, side: Sequence[str]) -> Sentence | None:
    """The quote from the rows of one side that most of them say, favouring one that bears out the issue's label."""
    rows, words = set(side), [word[:_STEM] for word in issue.label.casefold().split() if word != "and"]

    def worth(sentence: Sentence) -> float:
        at = point_of(issue, sentence)
        saying = 0 if at is None else len(issue.points[at].documents)
        return saying * _WITH_LABEL ** all(word in sentence.text.casefold() for word in words)

    return max((sentence for sentence in issue.sentences if sentence.document in rows), key=worth, default=None)


def point_of(issue: Issue, sentence: Sentence) -> int | None:
    """The place of the issue's point that a sentence states, if it states one."""
    stated = [[(each.document, each.start) for each in point.sentences] for point in issue.points]
    return next((at for at, own in enumerate(stated) if (sentence.document, sentence.start) in own), None)


def tone(issue: Issue) -> str:
    """Such as "71% complain, 12% praise, rated 1.9"."""
    sides = [(len(issue.complaints), "complain"), (len(issue.praise), "praise")]
    parts = [f"{percent(count / len(issue.documents))} {verb}" for count, verb in sides if count]
    return ", ".join([*parts, *([] if issue.rating is None else [f"rated {issue.rating:.1f}"])])


def coverage(issue: Issue, *, status: bool = True) -> str:
    """Such as "New; 4 Aug 2020; example.com, example.org"."""
    outlets = ", ".join(issue.outlets[:_MOST_OUTLETS])
    if len(issue.outlets) > _MOST_OUTLETS:
        outlets += f" and {len(issue.outlets) - _MOST_OUTLETS:,} more"
    renamed = issue.status == "continuing" and issue.headline not in (None, issue.label)
    parts = [(issue.status or "").capitalize() * status, span(issue.dates), outlets]
    return "; ".join(filter(None, [*parts, f"first told as “{issue.label}”" * renamed]))


def change(briefing: Briefing, found: Change) -> str:
    """Such as "Crashes: 0.7% in week 29 of 2023, against 2.3% elsewhere"."""
    label, there, rest = found.issue.label, f"{percent(found.share)} {place_of(briefing, found)}", percent(found.usual)
    periods, rose = [each for each in briefing.totals if _PERIOD.fullmatch(each)], found.share > found.usual
    if found.value in periods[-1:]:
        return f"{label}: {'up' if rose else 'down'} to {there}, from {rest} before"
    if found.value in periods[:1]:
        return f"{label}: {'down' if rose else 'up'} from {there} to {rest} since"
    return f"{label}: {there}, against {rest} elsewhere"


def place_of(briefing: Briefing, found: Change) -> str:
    """Such as "on 4 Aug 2020" or "where version is 2.1"."""
    by, value = briefing.by or "", period(found.value)
    if value != found.value:
        return f"{'on' if value[0].isdigit() else 'in'} {value}"
    return f"in {value}" if by.casefold() in value.casefold() else f"where {by} is {value}"


def by_heading(summary: Summary) -> list[tuple[str | None, list[Sentence]]]:
    """A summary's sentences under their headings, if it is of one document and reaches several. None is shown twice."""
    headings = {sentence.heading for sentence in summary.sentences if sentence.heading}
    if summary.method == "ask" or len(summary.sources) != 1 or len(headings) < 2:
        return [(None, list(summary.sentences))]
    shown = [heading.split() for heading in headings]
    prose = [each for each in summary.sentences if each.kind != "heading" or each.text.split() not in shown]
    return [(heading, list(run)) for heading, run in groupby(prose, lambda sentence: sentence.heading)]


def period(value: str) -> str:
    """An ISO day, week or month in words. Any other value is left as it is."""
    found = _PERIOD.fullmatch(value)
    if not found:
        return value
    year, week, month, day = found.groups()
    if week:
        return f"week {int(week)} of {year}"
    try:
        datetime.date(int(year), int(month), int(day or 1))
    except ValueError:
        return value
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
        kept = f"{result.scope.kept:,} of {counted(result.scope.read, noun_of(result.sources))}"
        return [f"Kept {kept}: {'; '.join(stated)}"]
    return [stated[0][0].upper() + stated[0][1:]] if stated else []


def overview(briefing: Briefing) -> str:
    """When the documents were written, and how they rate on the whole."""
    parts = [span(briefing.dates)]
    if briefing.rating is not None and briefing.scale:
        worst, best = briefing.scale
        scale = f"out of {best:g}" if best > worst else f"where {best:g} is best and {worst:g} worst"
        is_share = briefing.scale == (0, 1)
        parts.append(
            f"rated {percent(briefing.rating)} positive" if is_share else f"mean rating {briefing.rating:.1f} {scale}"
        )
    said = ", ".join(filter(None, parts))
    return said[:1].upper() + said[1:]


def row_details(briefing: Briefing, document: Document) -> list[str]:
    """A quoted row's rating and date."""
    rating = str(document.columns.get(briefing.columns.get("rating", "")) or "").strip()
    date = document.date if briefing.dates else None
    return [*([f"rated {rating.removesuffix('.0')}"] if rating else []), *([period(date[:10])] if date else [])]
