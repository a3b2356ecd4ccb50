r"""The issues file: one issue a line, as `[id] label: term / term`, with the id and the label optional.

A plain term stands for exactly the documents that hold it. A marked one, `~term`, stands for the part of a found issue
that goes with it. An issue's documents are the union of its terms', so any edit to a line does just what it says.
`+[id]` and `-[id]` move one document in or out.

A backslash makes the next character plain text, as in `24\/7` and `10\:30`. A line that starts with `#` is a comment.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gistline.errors import OptionError
from gistline.results import Issue, IssueTerm

MARK = re.compile(r"~(?:([0-9a-f]{6})~)?")
"""Starts a found issue's term. Where several have that term, it gives the id of any but the first."""

# Chinese and Japanese keyboards type the full-width forms.
_COLONS, _SLASHES = ":：", "/／"
_SPECIAL = re.compile(rf"[\\{_COLONS}{_SLASHES}]|^[#[]|^[+-](?=\[)")
_ID = re.compile(r"\[([0-9a-f]{6})\]\s*")
_MOVE = re.compile(r"\s*([+-])\[(.+)\]\s*")
_FORM = "write it as 'label: term / term'"
_HEADER = """\
# One issue a line, as "[id] label: term / term". Rename, reorder, join or delete lines, and add or remove terms.
# ~term keeps the documents that were found with that term. A plain term matches exactly, as do "bag AND lost"
# and "screen NOT protector".
"""


class Topic(NamedTuple):
    """An issue as a user states it, in plain data. Without a label, it is named after its terms."""

    label: str | None
    terms: tuple[str, ...]
    """Each with its mark, if it has one."""
    id: str | None = None
    """None for a bare list of terms, which is taken for a found story if it has enough of that story's terms."""
    moved_in: tuple[str, ...] = ()
    moved_out: tuple[str, ...] = ()
    kind: str | None = None
    """Of a finding, as `Issue.kind`. A theme or a story has none."""
    examples: tuple[str, ...] = ()
    """Statements of feedback that belong here, as do those that say the same."""
    counterexamples: tuple[str, ...] = ()
    """Statements that come close and do not belong."""
    names: tuple[str, ...] = ()
    """What the user typed as a theme, under which rows are sorted by meaning."""
    points: tuple["Topic", ...] = ()
    """A theme's findings."""
    fixed: tuple[str, ...] = ()
    """A form's own text, which is not read. What any topic lists holds for them all."""


def parse(text: str) -> list[Topic]:
    """The topics of an issues file."""
    lines = enumerate(map(str.strip, text.removeprefix("\ufeff").splitlines()), 1)
    topics = [_from_line(line, f"Line {n} of the issues file") for n, line in lines if line and line[0] != "#"]
    if not topics:
        raise OptionError("The issues file holds no issue; write one a line, as 'label: term / term'.")
    if any(topic.id is not None for topic in topics):
        return [topic._replace(id=topic.id or "") for topic in topics]
    return topics


def dump(issues: Iterable[Issue | Topic]) -> str:
    """The text of an issues file, which `parse` reads back."""
    return _HEADER + "".join(_line(topic_of(each) if isinstance(each, Issue) else each) + "\n" for each in issues)


def topic_of(issue: Issue) -> Topic:
    """What gives an issue again."""
    shown = Topic(issue.label, _stated(issue.terms), issue.id, issue.moved_in, issue.moved_out, issue.kind)
    return shown._replace(points=tuple(map(topic_of, issue.points)), **issue._meaning)


def topics_of(issues: Iterable[object]) -> list[Topic]:
    """The `issues=` option as topics. Each is a list of terms, a line of an issues file, a Topic or an Issue."""
    topics = [_from_item(item, f"Issue {n}") for n, item in enumerate(issues, 1)]
    if not topics:
        raise OptionError("The list of issues is empty; give at least one, or leave the option out.")
    return topics


def unmarked(term: str) -> str:
    """A term as a reader sees it."""
    return term[mark.end() :].lstrip() if (mark := MARK.match(term)) else term


def _stated(terms: Iterable[str]) -> tuple[str, ...]:
    return tuple(form for term in terms for form in (term.forms if isinstance(term, IssueTerm) else [term]))


def _line(topic: Topic) -> str:
    moves = (f"{sign}[{_escaped(id)}]" for sign, ids in (("+", topic.moved_in), ("-", topic.moved_out)) for id in ids)
    opening = (f"[{topic.id}] " if topic.id else "") + (f"{_escaped(_tidied(topic.label))}: " if topic.label else "")
    return opening + " / ".join([*(_escaped(_tidied(term)) for term in topic.terms), *moves])


def _from_item(item: object, place: str) -> Topic:
    if isinstance(item, Topic | Issue):
        return _checked(topic_of(item) if isinstance(item, Issue) else item, place)
    if isinstance(item, str):
        return _from_line(item, place)
    if isinstance(item, list | tuple) and all(isinstance(term, str) for term in item):
        from_issue = any(isinstance(term, IssueTerm) for term in item)
        return _checked(Topic(None, _stated(item), "" if from_issue else None), place)
    raise OptionError(f"{place} cannot be {item!r:.60}; give a list of terms, such as ['merger', 'shares'].")


def _from_line(line: str, place: str) -> Topic:
    id = _ID.match(line)
    *labels, rest = _split(line[id.end() :] if id else line, _COLONS)
    if len(labels) > 1:
        raise OptionError(f"{place} has more than one colon; {_FORM}, with \\: for a colon inside either.")
    parts: dict[str, list[str]] = {"": [], "+": [], "-": []}
    for part in _split(rest, _SLASHES):
        sign, text = move.groups() if (move := _MOVE.fullmatch(part)) else ("", part)
        parts[sign].append(_unescaped(text))
    label = _unescaped(labels[0]) if labels else None
    return _checked(Topic(label, tuple(parts[""]), id[1] if id else None, tuple(parts["+"]), tuple(parts["-"])), place)


def _checked(topic: Topic, place: str) -> Topic:
    terms = tuple(dict.fromkeys(_tidied(term) for term in topic.terms if any(map(str.isalnum, unmarked(term)))))
    if not (terms or topic.examples or topic.names or topic.points):
        raise OptionError(f"{place} has no term; {_FORM}.")
    if topic.id and not _ID.fullmatch(f"[{topic.id}]"):
        raise OptionError(f"{place} has the id {topic.id!r:.60}; keep the one that it was given, or leave it out.")
    id = "" if topic.id is None and any(map(MARK.match, terms)) else topic.id
    return topic._replace(label=_tidied(topic.label or "") or None, terms=terms, id=id)


def _split(text: str, marks: str) -> list[str]:
    cuts = [found.start() for found in re.finditer(rf"\\.|[{marks}]", text) if found[0] in marks]
    return [text[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)]


def _tidied(text: str) -> str:
    return " ".join(text.split())


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)
