"""What is new in a period: the findings and themes that the codebook lacks, and their place in it."""

from collections.abc import Collection, Sequence

import numpy as np

from gistline.describing.comparison import FALSE_ALARM_RATE
from gistline.feedback import changes, discovery, findings, themes
from gistline.feedback.coding import Coding, best_of_each_row, codes_of
from gistline.feedback.evidence import Comparison, Evidence
from gistline.feedback.findings import Finding
from gistline.feedback.judge import LIKELY, Judge
from gistline.feedback.quoting import QUOTED_FINDINGS
from gistline.feedback.reading import Block
from gistline.grouping.issues_file import Topic
from gistline.options import TextOptions
from gistline.support.arrays import Ints

_TWIN = 1 / 3  # a finding is a twin if other findings have more of its statements than this
_FIRST_REPORTS = (
    7  # rows, from which a point that nobody made before is new, though it is no change among so many codes
)


def candidates(
    codebook: Sequence[Topic], sample: Block, surged: Sequence[Finding], options: TextOptions
) -> list[Topic]:
    """A sample's own themes, with the points that surged or that several make, unless the codebook states them."""
    statements, known = sample.statements, codes_of(codebook)[len(codebook) :]
    covered = (Judge(known).chances(statements) > LIKELY).any(axis=1)
    # A sentence is covered where one of its clauses is, or it would be found again.
    sentences = statements.whole.cumsum()
    covered |= statements.whole & np.isin(sentences, sentences[covered])
    uncovered = (~covered).nonzero()[0]
    others = (
        each._replace(statements=uncovered[each.statements]) for each in findings.findings(statements.at(uncovered))
    )
    found, fresh = [*surged, *others], []
    for each, holds in zip(found, Judge([each.code for each in found]).chances(statements).T > LIKELY, strict=True):
        if np.count_nonzero(holds & covered) <= _TWIN * np.count_nonzero(holds):
            fresh.append(each)
            covered |= holds
    own = [theme._replace(fixed=codebook[0].fixed) for theme in themes.themes(sample, fresh, options)]
    return discovery.identified([*codebook, *own])[len(codebook) :]


def twins(codebook: Sequence[Topic], fresh: Sequence[Topic], now: Evidence) -> dict[str | None, Topic]:
    """By a candidate theme's id: the codebook's theme that has its label, or most of the rows that either has."""
    found: dict[str | None, Topic] = {}
    for candidate in fresh:
        rows = now.having(candidate.id or "")
        for theme in codebook:
            own = now.members[theme.id or ""]
            is_named = (theme.label or "").casefold() == (candidate.label or "").casefold()
            if is_named or 3 * np.count_nonzero(rows[own]) > len(own) + np.count_nonzero(rows):
                found.setdefault(candidate.id, theme)
    return found


def joining(codebook: Sequence[Topic], fresh: Sequence[Topic], compared: Comparison, *, given: bool) -> set[str]:
    """The ids of the candidates that rose, that only this period has, or that as findings would lead the report.

    A codebook that the user gave gains only the first two kinds, so that what they deleted does not come back.
    """
    ids, totals = list(compared.tested), compared.split.tally(compared.weighed)
    risen = {ids[each.issue] for each in changes.differences(compared, ids) if each.holds and each.share > each.usual}
    counts = {id: compared.split.tally(rows[compared.weighed[rows]]) for id, rows in compared.tested.items()}
    sizes = sorted(counts[point.id or ""][1] for theme in (*codebook, *fresh) for point in theme.points)

    def joins(code: Topic) -> bool:
        before, now = counts[code.id or ""].tolist()
        leads = code.kind is not None and not given and now >= sizes[-QUOTED_FINDINGS:][0]
        is_first = not before and would_have_shown(now, totals)
        return bool(code.id in risen or is_first or leads)

    return {code.id for code in codes_of(fresh) if code.id and code.id in counts and joins(code)}


def would_have_shown(rows: int, totals: Ints) -> bool:
    """Whether some rows are too many to have all fallen in the later period by chance. `totals` has both sizes."""
    return rows >= _FIRST_REPORTS and bool((totals[1] / totals.sum()) ** rows < FALSE_ALARM_RATE)


def grown(
    codebook: Sequence[Topic],
    fresh: Sequence[Topic],
    joiners: Collection[str],
    twinned: dict[str | None, Topic],
    now: Evidence,
    before: Evidence | None,
) -> list[Topic]:
    """The codebook with the candidates that join it. A theme brings its findings.

    A finding goes under its theme's twin, or the theme that has most of its rows, or else brings its own theme. One
    that the user typed, or moved rows out of, gains no finding, and so keeps just the rows that it had. Given the
    rows `before`, nor does one to which the finding would bring one of those.
    """
    kept, unedited = (
        {theme.id: theme for theme in codebook},
        [each for each in codebook if not (each.names or each.moved_out)],
    )

    def home_of(finding: Topic, own: Topic) -> Topic | None:
        open_to = [
            theme
            for theme in unedited
            if not before or before.having(theme.id or "")[before.members[finding.id or ""]].all()
        ]
        rows = now.having(finding.id or "")
        held = [rows[now.members[theme.id or ""]].sum() / rows.sum() for theme in open_to]
        if (twin := twinned.get(own.id)) in open_to:
            return twin
        return open_to[int(np.argmax(held))] if max(held, default=0) > LIKELY else None

    for candidate in fresh:
        homes = [(each, home_of(each, candidate)) for each in candidate.points if each.id in joiners]
        homeless = tuple(each for each, home in homes if home is None)
        if candidate.id in joiners or (homeless and candidate.id not in twinned):
            kept[candidate.id] = candidate
            continue
        for finding, home in homes:
            # Beside its twin, which is closed to it, a finding stands alone under its own words.
            theme = kept[home.id] if home else Topic(None, (), fixed=candidate.fixed)
            kept[theme.id or finding.id] = theme._replace(points=(*theme.points, finding))
    # The candidates that are left out keep their ids, which no new theme may take.
    left_out = (each._replace(points=()) for each in fresh if each.id not in kept)
    return discovery.identified([*kept.values(), *left_out])[: len(kept)]


def regrouped(coding: Coding, codebook: Sequence[Topic]) -> Coding:
    """As applying the codebook would give it, from a coding in which some of its findings had other themes."""
    members = dict(coding.members)
    for theme in codebook:
        parts = [members[id] for code in (theme, *theme.points) if (id := code.id or "") in members]
        members[theme.id or ""] = best_of_each_row(np.concatenate(parts))
    return coding._replace(members=members)
