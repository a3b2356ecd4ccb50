r"""The issues file: one issue a line, as `label: term / term`, with the label optional.

A backslash makes the next character plain text, as in `24\/7` and `10\:30`. A line that starts with `#` is a comment.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gistline.errors import OptionError
from gistline.results import Issue

# Chinese and Japanese keyboards type the full-width forms.
_COLONS, _SLASHES = ":：", "/／"
_MARK = re.compile(rf"[\\{_COLONS}{_SLASHES}]|^#")
_FORM = "write it as 'label: term / term'"


class Topic(NamedTuple):
    """An issue as a user states it. Without a label, it is named after its terms."""

    label: str | None
    terms: tuple[str, ...]


def parse(text: str) -> list[Topic]:
    """The topics of an issues file."""
    lines = enumerate(map(str.strip, text.removeprefix("\ufeff").splitlines()), 1)
    topics = [_from_line(line, f"Line {n} of the issues file") for n, line in lines if line and line[0] != "#"]
    if not topics:
        raise OptionError("The issues file holds no issue; write one a line, as 'label: term / term'.")
    return topics


def dump(issues: Iterable[Issue | Topic]) -> str:
    """The text of an issues file, which `parse` reads back."""
    return "".join(
        (f"{_escaped(issue.label)}: " if issue.label else "") + " / ".join(map(_escaped, issue.terms)) + "\n"
        for issue in issues
    )


def topics_of(issues: Iterable[object]) -> list[Topic]:
    """The `issues=` option as topics. Each is a list of terms, a line of an issues file, a Topic or an Issue."""
    topics = [_from_item(item, f"Issue {n}") for n, item in enumerate(issues, 1)]
    if not topics:
        raise OptionError("The list of issues is empty; give at least one, or leave the option out.")
    return topics


def _from_item(item: object, place: str) -> Topic:
    if isinstance(item, Topic | Issue):
        return _topic(item.label, item.terms, place)
    if isinstance(item, str):
        return _from_line(item, place)
    if isinstance(item, list | tuple) and all(isinstance(term, str) for term in item):
        return _topic(None, item, place)
    raise OptionError(f"{place} cannot be {item!r:.60}; give a list of terms, such as ['merger', 'shares'].")


def _from_line(line: str, place: str) -> Topic:
    *labels, terms = _split(line, _COLONS)
    if len(labels) > 1:
        raise OptionError(f"{place} has more than one colon; {_FORM}, with \\: for a colon inside either.")
    label = _unescaped(labels[0]) if labels else None
    return _topic(label, map(_unescaped, _split(terms, _SLASHES)), place)


def _topic(label: str | None, terms: Iterable[str], place: str) -> Topic:
    kept = tuple(dict.fromkeys(_tidied(term) for term in terms if any(map(str.isalnum, term))))
    if not kept:
        raise OptionError(f"{place} has no term; {_FORM}.")
    return Topic(_tidied(label or "") or None, kept)


def _split(text: str, marks: str) -> list[str]:
    cuts = [found.start() for found in re.finditer(rf"\\.|[{marks}]", text) if found[0] in marks]
    return [text[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)]


def _tidied(text: str) -> str:
    return " ".join(text.split())


def _escaped(text: str) -> str:
    return _MARK.sub(r"\\\g<0>", _tidied(text))


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)
