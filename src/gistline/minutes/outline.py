"""Dividing minutes into items of business, by the titles that the judge finds and the styles that they are set in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gistline.minutes.judges import CONTAINER, FORMALITY, NO_TITLE, OUTCOME, PART, PROCEDURE, SUBJECT, TITLES
from gistline.minutes.lines import Head, Text
from gistline.support.arrays import Floats
from gistline.text.corpus import Corpus

_LIKELY = 0.5
"""The chance from which a head is a title."""
_SURE = 0.85
"""The chance that a subject needs to break into an item whose title is set in another style."""
_PEERS = 0.4
"""What the other heads that are numbered alike count for in the chance that a head is a title."""
_STANDING = 3
"""A heading with nothing under it in this many meetings belongs to the agenda's template, and names no matter."""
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


def in_series(corpus: Corpus, heads: Sequence[Head], chances: Floats) -> Floats:
    """Some heads' chances of each kind, put right by how the other meetings use the same words."""
    sections = corpus.outline.sections if corpus.outline else []
    unused = Counter(section.text for section in sections if section.end == section.heading + 1)
    standing = {section.heading for section in sections if unused[section.text] >= _STANDING}
    sure = {head.text: own for head, own in zip(heads, chances, strict=True) if own[SUBJECT] > _SURE}
    corrected = chances.copy()
    for place, head in enumerate(heads):
        if head.sentence in standing:
            corrected[place] = np.eye(len(TITLES))[CONTAINER]
        elif head.text in sure and len(head.text.split()) > 1 and "nested" not in head.features:
            corrected[place] = sure[head.text]
    return corrected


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
        is_person = len(words) <= _LONGEST_NAME and people.issuperset(words) and "numbered" not in head.features
        if is_person and kind != FORMALITY:
            # A name on a line of its own heads that person's news. Before a colon, it only says who spoke.
            if not head.run_in and "nested" not in head.features:
                titles[head.sentence] = Title(head, CONTAINER, 1.0)
        # In a table of numbered items, the cell after the number is the title.
        elif titled[place] > _LIKELY or {"row", "numbered"} <= {*head.features}:
            titles[head.sentence] = Title(head, kind, chances.item(place, kind))
    return titles


def divided(texts: Sequence[Text], titles: dict[int, Title], roles: Floats, people: set[str]) -> list[Stretch]:
    """One document's items. What stands under a formality is in none. `roles` has a row for each sentence."""
    itemized = {title.head.style for title in titles.values() if title.kind == SUBJECT and not title.head.run_in}
    has_nesting = any("nested" in text.features for text in texts)
    stretches: list[Stretch] = []
    above: list[Title] = []
    current = None
    for sentence, text, features in texts:
        title, role = titles.get(sentence), roles[sentence].argmax()
        if title and (depth := _depth(title, above)) is not None:
            above[depth:] = [title]
            current = Stretch(title.head, []) if title.kind == SUBJECT else None
            stretches += [current] if current else []
        elif "opens line" in features and "nested" not in features:
            follows_on = title is not None or (role in (OUTCOME, PROCEDURE) and "bullet" not in features)
            # A remark that lost its indent still opens with its speaker's name.
            is_outdented = has_nesting and "cue:speaker" not in features and text.partition(" ")[0] not in people
            if above and _is_over(above[-1], features, is_outdented=is_outdented, follows_on=follows_on):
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


def _is_over(title: Title, line: list[str], *, is_outdented: bool, follows_on: bool) -> bool:
    """Whether a new line ends the item of a title that covers only its own row, entry of a list, or paragraph."""
    own = title.head.features
    if "row" in own or (is_outdented and "bullet" in own and "bullet" in line):
        return True
    is_listed = "bullet" in line and "bullet" not in own
    return title.head.run_in and "numbered" not in own and not (follows_on or is_listed)
