"""Quoting feedback within a budget: first the findings' statements, and then further remarks for each theme."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from gistline.budgets.budget import Budget
from gistline.budgets.sharing import QUOTED_ISSUES
from gistline.document import Document
from gistline.feedback.coding import Members
from gistline.feedback.table import text_of
from gistline.grouping.issues_file import Topic
from gistline.results import Sentence
from gistline.text.scripts import flatten, join

QUOTED_FINDINGS = 15
"""So many are quoted before any theme has a remark."""
_MOST_QUOTED_FINDINGS = 30  # the tables and JSON list them all
_CANDIDATES = 30  # for each code
_LEAST_MERIT = 0.3  # beside a theme's best quote; a worse one is padding
_PARAGRAPH_BREAK = re.compile(r"\S\s*\n\s*\n")


def statement_of(documents: Sequence[Document], finding: Topic, members: Members) -> Sentence | None:
    """The words that state a finding: its label where a row has that, and otherwise its rows' best."""
    for member in members[members["merit"] > 0] if finding.label else ():
        sentence = _sentence(documents[member["row"]], member)
        if flatten(sentence.text).casefold() == (finding.label or "").casefold():
            return sentence
    return next(_candidates(documents, members), None)


def quotes(
    documents: Sequence[Document],
    themes: Sequence[Topic],
    members: Mapping[str, Members],
    stated: Mapping[str, Sentence],
    budget: Budget,
    per_issue: int | None,
) -> tuple[dict[str, tuple[Sentence, ...]], str]:
    """Each theme's quotes by its id, and their joined text. `stated` has each finding's statement, in order of rank."""
    homes = {point.id: theme.id or "" for theme in themes for point in theme.points}
    statements = [(homes[id], sentence) for id, sentence in stated.items()]
    remarks = {theme.id or "": _remarks(documents, theme, members) for theme in themes}
    heard = {home for home, _ in statements[:QUOTED_FINDINGS]}
    firsts = [(id, own.pop(0)) for id, own in remarks.items() if own and id not in heard]
    # The user's own themes are quoted wherever they stand.
    leading = {theme.id for place, theme in enumerate(themes) if place < QUOTED_ISSUES or not theme.points}
    turns = zip_longest(*([(id, each) for each in own] for id, own in remarks.items() if id in leading))
    offers = [
        *statements[:QUOTED_FINDINGS],
        *(each for each in firsts if each[0] in leading),
        *statements[QUOTED_FINDINGS:_MOST_QUOTED_FINDINGS],
        *(each for turn in turns for each in turn if each),
    ]
    return _fitting(offers, {id: [] for id in remarks}, budget, per_issue)


def _fitting(
    offers: Sequence[tuple[str, Sentence]], taken: dict[str, list[Sentence]], budget: Budget, per_issue: int | None
) -> tuple[dict[str, tuple[Sentence, ...]], str]:
    seen: set[str] = set()

    def joined() -> str:
        return join([flatten(each.text) for own in taken.values() for each in own])

    for id, sentence in offers:
        if (text := flatten(sentence.text).casefold()) in seen or len(taken[id]) == per_issue:
            continue
        taken[id].append(sentence)
        if (len(seen) + 1 if budget.unit == "sentences" else budget.measure(joined())) > budget.limit:
            taken[id].pop()
        else:
            seen.add(text)
    if offers and not seen:
        id, best = offers[0]
        keep = budget.start_of(best.text)
        taken[id].append(replace(best, text=best.text[:keep], end=best.start + keep, cut=True))
    return {id: tuple(own) for id, own in taken.items()}, joined()


def _remarks(documents: Sequence[Document], theme: Topic, members: Mapping[str, Members]) -> list[Sentence]:
    """The best quotes of a theme's rows that make none of its findings, with those on its usual side first."""
    own = members[theme.id or ""]
    for point in theme.points:
        own = own[~np.isin(own["row"], members[point.id or ""]["row"])]
    own = own.copy()
    own["merit"] *= 2 + own["tone"] * np.sign(own["tone"].sum())
    return list(_candidates(documents, own[own["merit"] >= _LEAST_MERIT * own["merit"].max(initial=0)]))


def _candidates(documents: Sequence[Document], members: Members) -> Iterator[Sentence]:
    members = members[members["merit"] > 0]
    for member in members[np.argsort(-members["merit"] * members["chance"], kind="stable")[:_CANDIDATES]]:
        yield _sentence(documents[member["row"]], member)


def _sentence(document: Document, member: np.void) -> Sentence:
    start, end = span_in(document, member["statement"].tolist())
    paragraph = 1 + bool(document.title) + len(_PARAGRAPH_BREAK.findall(document.text, 0, start))
    place = document.page_at(start), document.time_at(start)
    score, column = float(member["chance"]), document.column_at(start)
    return Sentence(document.text[start:end], document.id, start, end, score, paragraph, *place, column=column)


def span_in(document: Document, span: Sequence[int]) -> tuple[int, int]:
    """From offsets in all that a row says to those in its text. In its title they are negative."""
    title = len(text_of(document)) - len(document.text) if document.title else 0
    return span[0] - title, span[1] - title
