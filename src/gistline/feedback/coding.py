"""Applying a codebook. Whether a row has a code depends on that row and the codebook alone."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.feedback import terms, tone
from gistline.feedback.judge import LIKELY, Judge
from gistline.feedback.moves import rows_of
from gistline.feedback.reading import Block, Statements
from gistline.feedback.table import Table
from gistline.grouping.issues_file import Topic
from gistline.meaning.encoder import SPECIFIC, STANDS_ALONE, WELL_PUT
from gistline.support.arrays import Floats, Ints, Mask, ranges

_TERM_CHANCE = 0.6  # a term is sure to count, but a statement that makes one of the theme's points is better evidence
_NEAR_MISS = 0.2  # the chance from which a row that a finding does not count is still evidence of a change
_CLAUSE_MERIT = 0.3  # beside a whole sentence's, as a quote
_LEADING_TERMS = 2  # of a theme. A later term is more often used in another sense, so makes half as good a quote.

MEMBER = np.dtype(
    [
        ("row", np.int32),
        ("chance", np.float32),
        ("cue", np.int32, 2),  # the start and end of the words that put the row here
        ("statement", np.int32, 2),  # and of the statement that has them
        ("merit", np.float32),  # of that statement as a quote; 0 if it cannot be one
        ("tone", np.float32),
    ]
)
Members = NDArray[np.void]
"""A code's rows, as records of MEMBER, the surest first. Offsets count from the start of `table.text_of` the row."""


class Coding(NamedTuple):
    """Rows by codes."""

    members: dict[str, Members]
    """By the id of each theme and finding."""
    tones: Floats
    """Of each row as a whole."""
    bare: Mask
    """Whether each row says nothing specific."""
    near: dict[str, Ints]
    """By the id of each finding: the rows that it has or nearly has."""


def apply(codebook: Sequence[Topic], table: Table, counted: Mask) -> Coding:
    """Code some of a table's rows. Every topic needs an id."""
    coder, wanted = _coder(tuple(codebook)), np.bincount(table.of[counted], minlength=len(table.texts)) > 0
    parts: list[list[Members]] = [[] for _ in coder.codes]
    tones, bare = np.zeros(len(wanted) + 1), np.ones(len(wanted) + 1, np.bool_)
    for numbers, block in table.blocks(fixed_of(codebook), wanted):
        for own, members in zip(parts, coder.members(block), strict=True):
            members["row"] = numbers[members["row"]]
            own.append(members)
        rows, readings = block.statements.rows, block.statements.readings
        tones[numbers] = tone.of_rows(block.statements, len(numbers))
        bare[numbers[rows[readings.qualities[:, SPECIFIC] > LIKELY]]] = False
    spread = _Spread(table, counted)
    found = {
        code.id or "": spread(np.concatenate(own or [np.zeros(0, MEMBER)]))
        for code, own in zip(coder.codes, parts, strict=True)
    }
    near = {code.id or "": found[code.id or ""]["row"].astype(np.int64) for code in coder.codes[len(codebook) :]}
    found, row_tones = {id: own[own["chance"] > LIKELY] for id, own in found.items()}, tones[table.of]
    return Coding(_with_moves(codebook, found, table, counted, row_tones), row_tones, bare[table.of], near)


def fixed_of(codebook: Sequence[Topic]) -> frozenset[str]:
    return frozenset(line for theme in codebook for line in theme.fixed)


def codes_of(codebook: Sequence[Topic]) -> list[Topic]:
    """The themes, and then their findings."""
    return [*codebook, *(point for theme in codebook for point in theme.points)]


class _Coder:
    def __init__(self, codebook: Sequence[Topic]) -> None:
        self.codes = codes_of(codebook)
        self._judge = Judge(self.codes)
        self._least = np.array([_NEAR_MISS if len(code.examples) > 1 and code.kind else LIKELY for code in self.codes])

    def members(self, block: Block) -> list[Members]:
        """Each code's rows in a block, by its own terms, names and examples, and a finding's near misses."""
        statements = block.statements
        chances = self._judge.chances(statements)
        places, codes = (chances > self._least).nonzero()
        found = _records(statements, places, chances[places, codes])
        held = [(*each, *place) for *each, place in terms.holders(block, [code.terms for code in self.codes])]
        rows, themes, ranks, starts, ends = np.array(held, np.int64).reshape(-1, 5).T
        around = _statement_at(statements, rows, starts)
        by_term = _records(statements, around[around >= 0], _TERM_CHANCE)
        by_term["cue"] = np.stack([starts, ends], axis=1)[around >= 0]
        by_term["merit"] /= 1 + ranks[around >= 0] / _LEADING_TERMS
        found, codes = np.concatenate([found, by_term]), np.concatenate([codes, themes[around >= 0]])
        return [best_of_each_row(found[codes == code]) for code in range(len(self.codes))]


_coder = lru_cache(maxsize=1)(_Coder)
"""Reading a codebook's examples can take longer than coding a batch's block of rows."""


def _statement_at(statements: Statements, rows: Ints, offsets: Ints) -> Ints:
    """The shortest statement that holds each of some places in rows, or failing that the row's nearest; or -1."""
    if not len(statements.rows):
        return np.full(len(rows), -1)
    # A sentence's clauses follow it, so the last statement to start before a place is the shortest.
    keys = statements.rows << 32 | statements.starts
    before = np.maximum(keys.searchsorted(rows << 32 | offsets, "right") - 1, statements.rows.searchsorted(rows))
    return np.where(statements.rows.take(before, mode="clip") == rows, before, -1)


def _records(statements: Statements, places: Ints, chances: Floats | float) -> Members:
    found, qualities = np.zeros(len(places), MEMBER), statements.readings.qualities[places]
    found["row"], found["chance"], found["tone"] = statements.rows[places], chances, statements.readings.tones[places]
    found["cue"] = found["statement"] = np.stack([statements.starts[places], statements.ends[places]], axis=1)
    merits = (qualities[:, STANDS_ALONE] + qualities[:, WELL_PUT]) * np.where(
        statements.whole[places], 1, _CLAUSE_MERIT
    )
    found["merit"] = merits * statements.quotable[places]
    return found


def best_of_each_row(members: Members) -> Members:
    order = np.lexsort((-members["merit"], -members["chance"]))
    return members[order[np.sort(np.unique(members["row"][order], return_index=True)[1])]]


class _Spread:
    """From a table's different texts to the counted rows that have them."""

    def __init__(self, table: Table, counted: Mask) -> None:
        rows = counted.nonzero()[0]
        self._rows = rows[table.of[rows].argsort(kind="stable")]
        self._bounds = table.of[self._rows].searchsorted(np.arange(len(table.texts) + 1))

    def __call__(self, members: Members) -> Members:
        starts, ends = self._bounds[members["row"]], self._bounds[members["row"] + 1]
        found = members.repeat(ends - starts)
        found["row"] = self._rows[ranges(starts, ends)]
        return found


def _with_moves(
    codebook: Sequence[Topic], found: dict[str, Members], table: Table, counted: Mask, tones: Floats
) -> dict[str, Members]:
    """Each theme with its findings' rows, after the user's moves. A row moved out of a theme leaves its findings."""
    keys = {key for code in codes_of(codebook) for key in (*code.moved_in, *code.moved_out)}
    places = rows_of(keys, table.documents, counted)

    def rows(keys: Sequence[str]) -> list[int]:
        return [row for key in keys for row in places.get(key, ())]

    def moved(code: Topic, parts: Sequence[Members], out: Sequence[str]) -> Members:
        own = np.concatenate([found[code.id or ""], *parts])
        added = np.zeros(len(joining := np.setdiff1d(np.array(rows(code.moved_in), int), own["row"])), MEMBER)
        added["row"], added["chance"], added["tone"] = joining, 1, tones[joining]
        members = best_of_each_row(np.concatenate([own, added]))
        return members[~np.isin(members["row"], rows(out))]

    members: dict[str, Members] = {}
    for theme in codebook:
        points = {each.id or "": moved(each, [], (*each.moved_out, *theme.moved_out)) for each in theme.points}
        members |= {theme.id or "": moved(theme, list(points.values()), theme.moved_out), **points}
    return members
