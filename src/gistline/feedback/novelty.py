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

_TWIN = 1 / 3  # a finding is a twin if other findings have more of its statements than this
_FIRST_REPORTS = 7  # rows, from which a point that nobody made before is new, even if too few to be a change
_UNHEARD = 1 / 4  # of its share now, which is the most that its near misses may have had before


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
    ids = list(compared.tested)
    risen = {ids[each.issue] for each in changes.differences(compared, ids) if each.holds and each.share > each.usual}
    counts = {id: compared.tally(compared.rows.members[id])[1] for id in ids}
    sizes = sorted(counts[point.id or ""] for theme in (*codebook, *fresh) for point in theme.points)

    def joins(code: Topic, id: str) -> bool:
        leads = code.kind is not None and not given and counts[id] >= sizes[-QUOTED_FINDINGS:][0]
        return id in risen or leads or is_first_report(compared, id)

    return {code.id for code in codes_of(fresh) if code.id and code.id in counts and joins(code, code.id)}


def is_first_report(compared: Comparison, id: str) -> bool:
    """Whether several rows have a code and none did before, when the earlier period was large enough to show it.

    Few earlier rows may even come near it, or it is an old point in new words.
    """
    totals, near = compared.split.tally(compared.weighed), compared.tally(compared.tested[id])
    before, now = compared.tally(compared.rows.members[id]).tolist()
    is_chance = now < _FIRST_REPORTS or (totals[1] / totals.sum()) ** now >= FALSE_ALARM_RATE
    return not (before or is_chance or near[0] * totals[1] > _UNHEARD * near[1] * totals[0])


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
