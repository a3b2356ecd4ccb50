"""Leaving one out. A finding fits the rows that it was found in best, which would pass for a change."""

from collections.abc import Mapping, Sequence

import numpy as np

from gistline.feedback.coding import codes_of
from gistline.feedback.judge import LIKELY, Exemplars, vectors_of
from gistline.feedback.reading import read_texts
from gistline.feedback.report import Report
from gistline.grouping.issues_file import Topic
from gistline.support.arrays import Ints
from gistline.text.scripts import flatten


def unsupported(codebook: Sequence[Topic]) -> dict[str | None, set[str]]:
    """By a finding's id: each example that the finding would not take if it had only its other examples."""
    findings = [each for each in codes_of(codebook) if each.kind and len(each.examples) > 1]
    texts = [text for each in findings for text in (*each.examples, *each.counterexamples)]
    readings, start, found = read_texts(texts), 0, dict[str | None, set[str]]()
    for finding in findings:
        own = start + np.arange(len(finding.examples))
        start += len(finding.examples) + len(finding.counterexamples)
        against, found[finding.id] = readings.at(np.arange(own[-1] + 1, start)), set()
        for place, text in zip(own.tolist(), finding.examples, strict=True):
            # A sentence and its own clause are no support for each other.
            others = own[[text not in other and other not in text for other in finding.examples]]
            one = readings.at([place])
            if len(others) and Exemplars(readings.at(others), against).chances(one, vectors_of(one)) <= LIKELY:
                found[finding.id].add(text)
    return found


def tested(report: Report, doubtful: Mapping[str | None, set[str]]) -> dict[str, Ints]:
    """Each code's rows, without those that it has only for being one of its `doubtful` examples."""
    table, rows = report.table, {}
    texts = dict(doubtful)
    # A theme with terms has most such rows in its own right, and to drop them would make the other period seem higher.
    for theme in (each for each in report.codebook if not (each.terms or each.names)):
        texts[theme.id] = {text for each in theme.points for text in doubtful.get(each.id, ())}
    for id, members in report.coding.members.items():
        own, kept = texts.get(id, set()), np.ones(len(members), np.bool_)
        if own:
            places = zip(table.of[members["row"]].tolist(), members["statement"].tolist(), strict=True)
            kept[:] = [flatten(table.texts[text][start:end]) not in own for text, (start, end) in places]
        rows[id] = members["row"][kept].astype(np.int64)
    return rows
