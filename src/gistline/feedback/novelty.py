"""What is new in a period: findings among the statements that the codebook does not cover, and their place in it."""

from collections.abc import Collection, Sequence

import numpy as np

from gistline.feedback import changes, discovery, findings
from gistline.feedback.coding import Coding, best_of_each_row, codes_of, fixed_of
from gistline.feedback.evidence import Comparison
from gistline.feedback.history import Rows
from gistline.feedback.judge import LIKELY, Judge
from gistline.feedback.quoting import QUOTED_FINDINGS
from gistline.feedback.reading import Block, Statements, joined
from gistline.issues_file import Topic
from gistline.text.flags import Mask

_MOST_STATEMENTS = 50_000  # that are searched: those of about 25,000 short reviews
_FIRST_REPORTS = 7  # rows, from which a point that nobody made before joins, even if chance could explain it


def candidates(codebook: Sequence[Topic], rows: Rows) -> list[Topic]:
    """A theme of its own for each point that several rows make, and that no finding of the codebook states."""
    statements, known = _statements(rows, fixed_of(codebook)), codes_of(codebook)[len(codebook) :]
    covered = (Judge(known).chances(statements) > LIKELY).any(axis=1)
    # A sentence is covered where one of its clauses is, or it would be found again.
    sentences = statements.whole.cumsum()
    covered |= statements.whole & np.isin(sentences, sentences[covered])
    found = [each.code for each in findings.findings(statements.at(~covered))]
    holds = Judge(found).chances(statements) > LIKELY
    fresh, taken = [], covered
    for code, own in zip(found, holds.T, strict=True):
        # A twin takes many of the statements that another finding has.
        if not _mostly(own, taken):
            fresh.append(Topic(None, (), points=(code,), fixed=codebook[0].fixed))
            taken = taken | own
    return discovery.identified([*codebook, *fresh])[len(codebook) :]


def joining(codebook: Sequence[Topic], fresh: Sequence[Topic], compared: Comparison, *, given: bool) -> list[Topic]:
    """Of some candidates: those that rose, those that only this period has, and those that would lead the report.

    A codebook that the user gave gains only the first two kinds, so that what they deleted does not come back.
    """
    ids = list(compared.rows.members)
    risen = {ids[each.issue] for each in changes.differences(compared, ids) if each.share > each.usual}
    counts = {id: compared.split.tally(rows[compared.weighed[rows]]) for id, rows in compared.rows.members.items()}
    sizes = sorted(counts[point.id or ""][1] for theme in (*codebook, *fresh) for point in theme.points)

    def joins(finding: Topic) -> bool:
        before, now = counts[finding.id or ""].tolist()
        leads = not given and before > 0 and now >= sizes[-QUOTED_FINDINGS:][0]
        return finding.id in risen or (not before and now >= _FIRST_REPORTS) or leads

    return [theme for theme in fresh if joins(theme.points[0])]


def housed(codebook: Sequence[Topic], fresh: Sequence[Topic], now: Coding) -> list[Topic]:
    """The codebook, with each new finding under the theme that has most of its rows, or else under its own.

    A theme that the user typed, or moved rows out of, gains no finding, and so keeps just the rows that it had.
    """
    themes = list(codebook)
    for theme in fresh:
        rows = now.members[theme.points[0].id or ""]["row"]
        open_to = [place for place, each in enumerate(codebook) if not (each.names or each.moved_out)]
        parts = {place: np.isin(rows, now.members[codebook[place].id or ""]["row"]).mean() for place in open_to}
        if parts and parts[home := max(parts, key=parts.__getitem__)] > LIKELY:
            themes[home] = themes[home]._replace(points=(*themes[home].points, *theme.points))
        else:
            themes.append(theme)
    return themes


def regrouped(coding: Coding, codebook: Sequence[Topic], found: Collection[str | None]) -> Coding:
    """As applying the codebook would give it, from a coding in which the `found` findings had other themes."""
    members = dict(coding.members)
    for theme in codebook:
        gained = [members[point.id or ""] for point in theme.points if point.id in found]
        if gained and theme.id in members:
            members[theme.id or ""] = best_of_each_row(np.concatenate([members[theme.id or ""], *gained]))
    return coding._replace(members=members)


def _statements(rows: Rows, fixed: frozenset[str]) -> Statements:
    """Those of a sample of the rows' different texts."""
    table, blocks = rows.table, list[Block]()
    wanted = np.bincount(table.of[rows.counted], minlength=len(table.texts)) > 0
    for numbers, block in table.blocks(fixed, wanted):
        blocks.append(block._replace(statements=block.statements.at(wanted[numbers][block.statements.rows])))
        if sum(len(each.statements.rows) for each in blocks) >= _MOST_STATEMENTS:
            break
    return joined(blocks).statements


def _mostly(some: Mask, within: Mask) -> bool:
    return bool(3 * np.count_nonzero(some & within) > np.count_nonzero(some))
