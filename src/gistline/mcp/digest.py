"""What a reply says of a briefing, and which of it matters most."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gistline.mcp.entries import Entry, fitted
from gistline.mcp.replies import DEFAULT_TOKENS, Reply, citation, quote_record
from gistline.rendering import feedback, matters, movement, watching, wording
from gistline.rendering.records import Record, flat
from gistline.rendering.sections import shown
from gistline.rendering.wording import counted, percent
from gistline.results import NOW, Briefing, Change, Issue, Sentence

_DIGITS = 4  # of a share, enough for one row in ten thousand
_LONGEST_VALUE = 80  # characters; a longer value of `by` is a text, and no group
_TOKENS_PER_VALUE = 300  # of the budget, for each value of `by` that is counted
_MOST_NAMES = 5  # terms or outlets
_STEP = 4
"""An issue's next quote ranks with the issue that is this many places further down."""
_LAST = 30
"""The same for its ids and terms, which only a program needs."""
_MAIN = ("findings", "issues")  # the lists whose losses even a terse reply counts
_USUAL_IDS = 5  # for each issue, enough to read a few examples
_IDS_PER_PLACE = 10  # of those that the caller asked for
_TERSE_BELOW = 600  # tokens, in which an entry has room only for its label and its count


def briefing_reply(briefing: Briefing, tokens: int | None, *, most_ids: int | None, by: str | None) -> Reply:
    """`by` is the caller's own. A briefing may have chosen one by itself, whose counts nobody asked for."""
    tokens = tokens or DEFAULT_TOKENS
    values = _values(briefing, max(tokens, DEFAULT_TOKENS) // _TOKENS_PER_VALUE) if by else []
    digest = _Digest(briefing, tokens, most_ids, values)
    entries = list(digest.entries())
    lengths = Counter(each.field for each in entries if each.field and (not digest.is_terse or each.field in _MAIN))
    data = {"read": len(briefing.sources), "issues": []} | ({} if digest.is_terse else {"kind": briefing.kind})
    return fitted(Entry(0, None, data, f"Briefing of {wording.extent(briefing)}", entries, lengths), tokens)


def _values(briefing: Briefing, most: int) -> list[str]:
    """The latest periods, or else the commonest values, in the briefing's order."""
    values = [value for value in briefing.totals if len(value) <= _LONGEST_VALUE]
    is_time = all(map(wording.is_period, values))
    kept = set((values[::-1] if is_time else sorted(values, key=lambda value: -briefing.totals[value]))[:most])
    return [value for value in values if value in kept]


def _stated(**fields: Any) -> Record:
    """The fields that say anything, with numbers rounded."""
    stated = {name: value for name, value in fields.items() if value not in (None, "", (), [], {})}
    return {name: round(value, _DIGITS) if isinstance(value, float) else value for name, value in stated.items()}


class _Digest:
    """A briefing as entries. A rank is a place in a list, so each list's first is kept before the second of any."""

    def __init__(self, briefing: Briefing, tokens: int, most_ids: int | None, values: Sequence[str]) -> None:
        self._briefing, self._values, self.is_terse = briefing, values, tokens < _TERSE_BELOW
        self._most_ids = most_ids and min(most_ids, tokens)
        self._noun = wording.noun(briefing)
        cited = {each.document for issue in (*briefing.issues, *briefing.findings) for each in issue.sentences}
        self._documents = {document.id: document for document in briefing.sources if document.id in cited}

    def entries(self) -> Iterator[Entry]:
        briefing, issues = self._briefing, feedback.themes(self._briefing)
        yield from self._opening()
        yield from self._changes()
        homes = {point.id: theme.id for theme in issues for point in theme.points}
        for place, finding in enumerate(briefing.findings):
            yield self._finding(place, finding, homes.get(finding.id))
        for place, issue in enumerate(issues):
            # The counts of the caller's own themes are what it asked for.
            yield self._issue(-1 if briefing.given else place * (2 if briefing.findings else 1), issue)
        yield from (Entry(place + 1, "notes", note, note) for place, note in enumerate(briefing.notes))
        for place, skip in enumerate(briefing.skipped):
            yield Entry((place + 1) * _STEP, "skipped", skip._asdict(), f"{skip.origin}: {skip.reason}")
        yield Entry(math.inf, None, {"text": briefing.text})

    def _opening(self) -> Iterator[Entry]:
        briefing = self._briefing
        if briefing.reason:
            yield Entry(-2, None, {"reason": briefing.reason}, briefing.reason)
        for subject, documents in briefing.watch.items():
            data = {"subject": subject, "count": len(documents), "stories": len(watching.ranks(briefing, subject))}
            yield Entry(-1, "watch", data, f"{subject}: {watching.status(briefing, subject)}")
        if scope := wording.scope(briefing):
            data = _stated(query=briefing.query, scope=briefing.scope and flat(briefing.scope))
            yield Entry(1, None, data, "; ".join(scope))
        data = _stated(dates=briefing.dates, rating=briefing.rating, scale=briefing.scale)
        yield Entry(1, None, data, wording.overview(briefing))
        if movement.is_compared(briefing):
            periods = [_stated(dates=p.dates, rows=p.rows, rating=p.rating) for p in briefing.periods[-2:]]
            yield Entry(0.5, None, {"periods": periods}, movement.comparison(briefing))
        names = wording.outside_issues(briefing)
        outside = {field: len(getattr(briefing, field)) for field in names}
        said = "; ".join(f"{names[field]}: {count:,}" for field, count in outside.items())
        yield Entry(_STEP, None, {f"{name}_count": count for name, count in outside.items()}, said)
        if self._values:
            totals, lost = self._across(briefing.totals), len(briefing.totals) - len(self._values)
            data = _stated(by=briefing.by, totals=totals, totals_left_out=lost or None)
            more = f"; {lost:,} more" if lost else ""
            yield Entry(1, None, data, f"All by {briefing.by}: {_listed(totals)}{more}")

    def _changes(self) -> Iterator[Entry]:
        briefing = self._briefing
        now = [each for each in briefing.changes if each.value == NOW and each.issue.status != "new"]
        across = [each for each in movement.clearest(briefing) if len(each.value) <= _LONGEST_VALUE]
        new, ratings, mixes = movement.new_issues(briefing), briefing.rating_changes, briefing.mix_changes
        if (movement.is_compared(briefing) or self._values) and not (briefing.changes or new or ratings or mixes):
            yield Entry(-0.5, None, {"changes": []}, "Nothing differs by more than chance would explain.")
        # Changes across a period that nobody named come later than those that were asked for.
        pace = 1 if self._values else _STEP
        yield from (self._change(place - 0.5, "changes", each) for place, each in enumerate(now))
        yield from (self._change((place + 1) * pace - 1, "changes", each) for place, each in enumerate(across))
        for place, issue in enumerate(new):
            usual = movement.share_before(briefing, issue)
            data = _stated(issue=issue.id, label=issue.label, share=issue.share, usual=usual)
            before = "not counted before" if usual is None else f"from {percent(usual)}"
            yield Entry(place - 0.5, "new", data, f"{issue.label}: {percent(issue.share)}, {before}")
        for place, change in enumerate(ratings):
            rank = 0 if change.value == NOW else (place + 1) * _STEP
            causes = [
                Entry(
                    rank + at + 1,
                    "causes",
                    _stated(label=each.issue.label, part=each.part),
                    f"{movement.subject(briefing, each.issue)} {movement.cause(each)}",
                )
                for at, each in enumerate(change.causes)
            ]
            data = _stated(**flat(change) | {"causes": None})
            yield Entry(rank, "rating_changes", data, movement.rating_shift(briefing, change), causes)
        for place, mix in enumerate(mixes):
            rank = 0 if mix.value == NOW else (place + 1) * _STEP
            parts = [self._change(rank + (at + 1) * _STEP, "explains", each) for at, each in enumerate(mix.explains)]
            data = _stated(**flat(mix) | {"explains": None})
            yield Entry(rank, "mix_changes", data, movement.mix_shift(briefing, mix), parts)
        for place, flood in enumerate(briefing.floods):
            data = {"document": flood.documents[0], "count": len(flood.documents)}
            yield Entry((place + 1) * _STEP, "floods", data, movement.flood(briefing, flood))

    def _change(self, rank: float, field: str, change: Change) -> Entry:
        said = f"{movement.subject(self._briefing, change.issue)}: {movement.shift(self._briefing, change)}"
        return Entry(rank, field, _stated(**flat(change), label=change.issue.label), said)

    def _finding(self, rank: float, finding: Issue, theme: str | None) -> Entry:
        about = "; ".join(filter(None, [finding.kind, feedback.rated(self._briefing, finding.rating)]))
        quotes = [
            self._quote(rank + 1, each, finding) for each in finding.sentences[:1] if shown(each) != finding.label
        ]
        entry = self._entry(rank, "findings", finding, about, _stated(kind=finding.kind, theme=theme), quotes)
        if quotes:
            return entry
        own = finding.sentences[0]
        place = {"document": own.document, "start": own.start}
        return entry._replace(data=entry.data | place, line=f"{entry.line} [{self._citation(own)}]")

    def _issue(self, rank: float, issue: Issue) -> Entry:
        data: Record = {"sentences": []}
        if self._briefing.kind == "feedback":
            data |= {"complaints_count": len(issue.complaints), "praise_count": len(issue.praise)}
            about = feedback.tone(self._briefing, issue) if issue.documents else ""
        elif self._briefing.kind == "matters":
            data |= _stated(watched=issue.watched, dates=issue.dates)
            about = wording.span(issue.dates)
        else:
            data |= _stated(watched=issue.watched, dates=issue.dates, outlets=issue.outlets[:_MOST_NAMES])
            about = wording.coverage(issue) if issue.outlets or issue.status else ""
        # Findings are a theme's best quotes, so its others can wait.
        first = max(rank, 0) + (2 * _STEP if issue.points else 0.5)
        quotes = [self._quote(first + at * _STEP, each, issue) for at, each in enumerate(feedback.other_quotes(issue))]
        return self._entry(rank, "issues", issue, about, data, quotes)

    def _entry(self, rank: float, field: str, issue: Issue, about: str, more: Record, parts: list[Entry]) -> Entry:
        """What findings and issues have in common."""
        briefing, count = self._briefing, len(issue.documents)
        data, said = {"label": issue.label, "count": count}, counted(count, self._noun)
        if not self.is_terse:
            usual = movement.share_before(briefing, issue) if movement.is_compared(briefing) else None
            rating = issue.rating and round(issue.rating, 2)
            data |= _stated(id=issue.id, share=issue.share, usual=usual, rating=rating, status=issue.status) | more
            said += f", {wording.share(briefing, issue)}" + ("" if usual is None else f", from {percent(usual)}")
            said += f"; {about}" if about else ""
        if self._values and count:
            counts = self._across(issue.counts)
            parts.append(Entry(max(rank, 1), None, {"counts": counts}, f"By {briefing.by}: {_listed(counts)}"))
        if self._most_ids is None:
            parts += [Entry(rank + _LAST, "documents", id) for id in issue.documents[:_USUAL_IDS]]
        else:
            ids = enumerate(issue.documents[: self._most_ids])
            parts += [Entry(max(rank, 0) + at / _IDS_PER_PLACE, "documents", id) for at, id in ids]
        parts.append(Entry(rank + _LAST, None, _stated(terms=issue.terms[:_MOST_NAMES])))
        lengths = {"documents": count} if self._most_ids else {}
        return Entry(rank, field, data, f"{issue.label} ({said})", parts, lengths)

    def _across(self, counts: Mapping[str, int]) -> dict[str, int]:
        return {value: counts.get(value, 0) for value in self._values}

    def _quote(self, rank: float, quote: Sentence, issue: Issue) -> Entry:
        data, said = quote_record(quote), shown(quote)
        if self._briefing.kind == "matters":
            meeting = self._documents[quote.document]
            data, said = data | _stated(role=quote.role, date=meeting.date), matters.stated(quote, meeting, issue)
        return Entry(rank, "sentences", data, f"• {said} [{self._citation(quote)}]")

    def _citation(self, quote: Sentence) -> str:
        return citation(quote, self._documents[quote.document])


def _listed(counts: Mapping[str, int]) -> str:
    return "; ".join(f"{value}: {count:,}" for value, count in counts.items())
