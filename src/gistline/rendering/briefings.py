"""A briefing's part of an outline: what moved, the findings, and then each issue."""

from collections.abc import Sequence
from itertools import takewhile

from gistline.rendering import feedback, matters, movement, trends, watching, wording
from gistline.rendering.feedback import Finding
from gistline.rendering.safety import line
from gistline.rendering.sections import DETAIL, Citer, Quote, Section, shown
from gistline.rendering.wording import counted, percent
from gistline.results import Briefing, Issue

_MOST_TERMS = 8  # as many as fit on one line
_MOST_UNQUOTED = 25  # issues that are listed without quotes; the rest are only counted


def _issues_counted(briefing: Briefing, count: int, adjectives: str = "") -> str:
    """Such as "3 more stories"."""
    one, several = wording.issue_nouns(briefing)
    return " ".join(filter(None, [f"{count:,}", adjectives, one if count == 1 else several]))


def contents(briefing: Briefing) -> str:
    """Such as "12 findings in 8 themes"."""
    issues = _issues_counted(briefing, len(feedback.themes(briefing)))
    return f"{counted(len(briefing.findings), 'finding')} in {issues}" if briefing.findings else issues


def sections(briefing: Briefing, cite: Citer) -> list[Section]:
    groups, noun = feedback.by_kind(briefing), wording.noun(briefing)
    stated = [finding for group in groups.values() for finding in group]
    opening = [Section(kind, quotes=[_finding(briefing, each, cite) for each in own]) for kind, own in groups.items()]
    return [
        _watch_list(briefing),
        *_moved(briefing, movement.since_last_period(briefing)),
        Section("Trend", table=[list(map(line, row)) for row in trends.table(briefing)]),
        *(opening or _verdicts(briefing)),
        Section(f"Said in no {noun}", notes=[line(each.label) for each in feedback.empty_findings(briefing)]),
        *_moved(briefing, movement.across_values(briefing)),
        *_issues(briefing, stated, cite),
    ]


def _finding(briefing: Briefing, finding: Finding, cite: Citer) -> Quote:
    issue, said = finding.issue, shown(finding.statement)
    figures = [counted(len(issue.documents), wording.noun(briefing)), percent(issue.share)]
    size = ", ".join(filter(None, [*figures, feedback.rated(briefing, issue.rating)]))
    quote = Quote(said, cite.cite(finding.statement), number=finding.number, size=size)
    if finding.is_quote:
        # A clause is shown with the capital that its label has.
        return quote._replace(text=said[:1].upper() + said[1:]) if issue.label[:1].isupper() else quote
    return quote._replace(text=line(issue.label), example=said)


def _verdicts(briefing: Briefing) -> list[Section]:
    """Where there are no findings, the themes that most rows complain of, and that most praise."""

    def verdict(theme: Issue, side: str) -> str:
        rows = getattr(theme, side)
        size = f"{counted(len(rows), wording.noun(briefing))} ({percent(feedback.share_of(theme, rows))} of all)"
        said = f", as in “{shown(example)}”" if (example := feedback.example(theme, rows)) else ""
        return line(f"{theme.label}: {side} in {size}{said}")

    return [
        Section(heading, notes=[verdict(theme, side) for theme in feedback.leading_themes(briefing, side)])
        for side, heading in feedback.SIDES.items()
    ]


def _moved(briefing: Briefing, blocks: Sequence[movement.Block]) -> list[Section]:
    return [
        Section(line(heading), notes=[DETAIL * item.is_detail + movement.sentence(briefing, item) for item in items])
        for heading, items in blocks
    ]


def _watch_list(briefing: Briefing) -> Section:
    notes = [line(f"{subject}: {watching.status(briefing, subject)}") for subject in briefing.watch]
    return Section(watching.HEADING, notes=notes)


def _issues(briefing: Briefing, stated: Sequence[Finding], cite: Citer) -> list[Section]:
    """A section for each issue that is quoted, and one that lists the others. Leading watched ones are set apart."""
    ranked = list(enumerate(feedback.themes(briefing), 1))
    watched = list(takewhile(lambda each: each[1].watched, ranked))
    rest = ranked[len(watched) :]
    told = [_told(briefing, rank, issue, stated, cite) for rank, issue in rest if issue.sentences]
    return [
        *(_told(briefing, rank, issue, stated, cite) for rank, issue in watched if issue.sentences),
        _untold(briefing, watched, "more watched", cite),
        *([Section("Themes", parts=told)] if stated else told),
        _untold(briefing, rest, "more", cite),
    ]


def _told(briefing: Briefing, rank: int, issue: Issue, stated: Sequence[Finding], cite: Citer) -> Section:
    heading, size = f"{rank}. {line(issue.label)}", _size(briefing, issue, cite)
    if briefing.kind == "matters":
        quotes = [
            Quote(matters.stated(each, cite.documents[each.document], issue), cite.cite(each))
            for each in issue.sentences
        ]
        return Section(heading, size, line(watching.subjects(briefing, issue)), quotes)
    is_news = briefing.kind != "feedback" and (issue.outlets or issue.status)
    about = wording.coverage(issue) if is_news else ", ".join(issue.terms[:_MOST_TERMS])
    details = [watching.subjects(briefing, issue), "" if about.casefold() == issue.label.casefold() else about]
    return Section(
        heading,
        size,
        terms=line("; ".join(filter(None, details))),
        quotes=[Quote(shown(each), cite.cite(each)) for each in feedback.other_quotes(issue)],
        notes=list(filter(None, [feedback.findings_note(issue, stated)])),
    )


def _untold(briefing: Briefing, ranked: Sequence[tuple[int, Issue]], adjectives: str, cite: Citer) -> Section:
    untold = [(rank, issue) for rank, issue in ranked if not issue.sentences]
    listed = []
    for rank, issue in untold[:_MOST_UNQUOTED]:
        details = "; ".join(filter(None, [_size(briefing, issue, cite), watching.subjects(briefing, issue)]))
        listed.append(line(f"{rank}. {issue.label} ({details})"))
    if len(untold) > len(listed):
        listed.append(f"and {len(untold) - len(listed):,} more, which the JSON and CSV formats list")
    return Section(f"{_issues_counted(briefing, len(untold), adjectives)}, not quoted", notes=listed)


def _size(briefing: Briefing, issue: Issue, cite: Citer) -> str:
    if briefing.kind == "matters":
        return matters.size(issue)
    share = wording.share(briefing, issue)
    extent = share if cite.alone else f"{counted(len(issue.documents), wording.noun(briefing))}, {share}"
    return "; ".join(filter(None, [extent, feedback.tone(briefing, issue)]))
