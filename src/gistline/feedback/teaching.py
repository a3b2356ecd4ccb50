"""Learning from the user's moves, so that rows like the moved ones follow."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gistline.feedback import coding
from gistline.feedback.moves import rows_of
from gistline.feedback.table import Table
from gistline.feedback.typed import taught
from gistline.grouping.issues_file import Topic

_FEWEST_MOVES = 3  # into or out of one code. Fewer are more likely exceptions than a pattern.
_ANCHORS = 3  # of a typed theme's surest rows, which become examples beside the moved ones


class Lesson(NamedTuple):
    """What some moves teach. Nothing changes until `issues` is used in a briefing."""

    issues: tuple[Topic, ...]
    """The codebook, with examples and counterexamples from the moved rows."""
    joining: Mapping[str, tuple[str, ...]]
    """By the id of each theme and finding that would gain other rows, their ids."""
    leaving: Mapping[str, tuple[str, ...]]


def lesson(codebook: Sequence[Topic], table: Table) -> Lesson:
    """What the moves of a table's rows teach a codebook, and which of its other rows would follow."""
    counted, fixed = table.of >= 0, tuple(coding.fixed_of(codebook))
    moved = {key for code in coding.codes_of(codebook) for key in (*code.moved_in, *code.moved_out)}
    rows = rows_of(moved, table.documents, counted)

    def texts(keys: Sequence[str]) -> list[str]:
        return [table.texts[table.of[rows[key][0]]] for key in keys if key in rows]

    def is_taught(code: Topic) -> bool:
        return len(texts(code.moved_in + code.moved_out)) >= _FEWEST_MOVES

    if not any(map(is_taught, coding.codes_of(codebook))):
        return Lesson(tuple(codebook), {}, {})
    before = coding.apply(codebook, table, counted).members

    def learnt(code: Topic) -> Topic:
        if is_taught(code):
            into, out_of = texts(code.moved_in), texts(code.moved_out)
            if code.names and not (code.kind or code.examples):
                # Moved rows lie at a name's edge, and alone would draw it away from the rows that were right.
                own = (table.texts[text] for text in table.of[before[code.id or ""]["row"]].tolist())
                into += [text for text in dict.fromkeys(own) if text not in into][:_ANCHORS]
            code = taught(code._replace(fixed=fixed), into, out_of)._replace(fixed=code.fixed)
        return code._replace(points=tuple(map(learnt, code.points)))

    issues = tuple(map(learnt, codebook))
    after = coding.apply(issues, table, counted).members

    def gained(one: Mapping[str, coding.Members], other: Mapping[str, coding.Members]) -> dict[str, tuple[str, ...]]:
        found = {id: np.setdiff1d(other[id]["row"], one[id]["row"]).tolist() for id in one}
        return {id: tuple(table.documents[row].id for row in own) for id, own in found.items() if own}

    return Lesson(issues, gained(before, after), gained(after, before))
