"""Dividing minutes into items of business, by the titles that the judge finds and the styles that they are set in."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from gistline.minutes.judges import CONTAINER, FORMALITY, NO_TITLE, OUTCOME, PART, PROCEDURE, SUBJECT
from gistline.minutes.lines import Head, Text
from gistline.support.arrays import Floats

_LIKELY = 0.5
_SURE = 0.85
"""The chance that a subject needs to break into an item whose title is set in another style."""
_PEERS = 0.4
"""What the other heads that are numbered alike count for in the chance that a head is a title."""
_LONGEST_NAME = 3  # words


class Title(NamedTuple):
    head: Head
    kind: int
    chance: float
    """That it is of that kind."""


class Stretch(NamedTuple):
    """The sentences of one item. One that has no title is a paragraph."""

    title: Head | None
    body: list[int]


def titles_of(heads: Sequence[Head], chances: Floats, people: set[str]) -> dict[int, Title]:
    """By sentence, the titles among one document's heads. `people` holds the words of the attendees' names."""
    titled, numbered = 1 - chances[:, NO_TITLE], defaultdict(list)
    for place, head in enumerate(heads):
        if "numbered" in head.features and not head.run_in:
            numbered[head.style].append(place)
    for places in numbered.values():
        titled[places] += _PEERS * (titled[places].mean() - titled[places])
    titles = {}
    # Of two heads on one line, the likelier comes last and stays.
    for place in titled.argsort(kind="stable").tolist():
        head, kind = heads[place], int(chances[place, :NO_TITLE].argmax())
        words = head.text.split()
        is_person = len(words) <= _LONGEST_NAME and people.issuperset(words) and "heading" not in head.features
        if titled[place] > _LIKELY and not (is_person and kind == SUBJECT and "numbered" not in head.features):
            titles[head.sentence] = Title(head, kind, chances.item(place, kind))
    return titles


def divided(texts: Sequence[Text], titles: dict[int, Title], roles: Floats) -> list[Stretch]:
    """One document's items. What stands under a formality is in none. `roles` has a row for each sentence."""
    itemized = {title.head.style for title in titles.values() if title.kind == SUBJECT and not title.head.run_in}
    has_nesting = any("nested" in text.features for text in texts)
    stretches: list[Stretch] = []
    above: list[Title] = []
    current = None
    for sentence, _, features in texts:
        title, role = titles.get(sentence), roles[sentence].argmax()
        if title and (depth := _depth(title, above)) is not None:
            above[depth:] = [title]
            current = Stretch(title.head, []) if title.kind == SUBJECT else None
            stretches += [current] if current else []
        elif "opens line" in features and "nested" not in features:
            follows_on = title is not None or (role in (OUTCOME, PROCEDURE) and "bullet" not in features)
            if above and _is_over(above[-1], features, has_nesting=has_nesting, follows_on=follows_on):
                above.pop()
                current = None
            elif current and not (current.title or follows_on):
                current = None
        if title and not title.head.run_in and ("alone" in title.head.features or title in above):
            continue
        # Under a letterhead or the attendance, the business may start with no title of its own.
        is_formal = above and above[-1].kind == FORMALITY
        if is_formal and (above[-1].head.style in itemized or roles[sentence, PROCEDURE] > 1 - _SURE):
            continue
        if current is None:
            stretches.append(current := Stretch(None, []))
        current.body.append(sentence)
    return [stretch for stretch in stretches if stretch.body]


def _depth(title: Title, above: list[Title]) -> int | None:
    """How many of the open titles stay open under a new one. None if it only names a part of the current item."""
    head, kind, chance = title
    if kind == PART:
        return None
    for depth, (other, _, _) in enumerate(above):
        if other.style == head.style or (head.level < other.level and chance > _LIKELY):
            return depth
    if not above or above[-1].kind == CONTAINER:
        return len(above)
    if above[-1].kind == FORMALITY:
        return None if head.run_in and kind == FORMALITY else len(above) - 1
    is_marked = "heading" in head.features or "numbered" in head.features
    needed = _LIKELY if is_marked else _SURE
    is_remark = "nested" in head.features and "bullet" in above[-1].head.features
    return len(above) if kind == SUBJECT and chance > needed and not is_remark else None


def _is_over(title: Title, line: list[str], *, has_nesting: bool, follows_on: bool) -> bool:
    """Whether a new line ends the item of a title that covers only its own row, entry of a list, or paragraph."""
    own = title.head.features
    if "row" in own or (has_nesting and "bullet" in own and "bullet" in line):
        return True
    is_listed = "bullet" in line and "bullet" not in own
    return title.head.run_in and "numbered" not in own and not (follows_on or is_listed)
