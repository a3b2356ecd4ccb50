r"""The issues file: one issue a line, as `[id] label: term / term`, with the id and the label optional.

A plain term stands for exactly the documents that hold it. A marked one, `~term`, stands for the part of a found issue
that goes with it. An issue's documents are the union of its terms', so any edit to a line does just what it says.
`+[id]` and `-[id]` move one document in or out.

For feedback it is the whole codebook. Under a theme's line stand indented ones, each `keyword: text`: its names,
examples and moves, and its findings, under which stand theirs. Such a text is plain, or if it is in double
quotes as a JSON string. A form's own text is listed under the line `[fixed text]`.

In an issue's line, a backslash makes the next character plain text, as in `24\/7` and `10\:30`. A line that starts with
`#` is a comment.
"""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from gistline.errors import OptionError
from gistline.results import Issue, IssueTerm
from gistline.text.masking import masked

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
_CODEBOOK_HEADER = """\
# A theme is "[id] label: term / term". Its rows hold one of its terms, go with one of its names or examples by
# meaning, or make one of its findings. Each finding counts the rows that say what its examples say.
# Rename, reorder or delete anything. To merge two themes, delete the second one's line and add its terms to the first.
# Indented under a theme, you can add "name: Price", "problem: Parcels arrive damaged", "request: ...", "praise: ..."
# or "question: ...". Indented under a theme or a finding, you can add "example: ..." or "not: ...".
"""
_FIXED = "[fixed text]"
_INDENT = "    "
_ANY_KIND = "finding"
FINDING_KINDS = ("problem", "request", "praise", "question")
_FIELDS = {
    "name": "names",
    "term": "terms",
    "example": "examples",
    "not": "counterexamples",
    "rival": "rivals",
    "moved in": "moved_in",
    "moved out": "moved_out",
}
"""The field of `Topic` that each keyword adds to."""
_KEYWORDS = (*_FIELDS, *FINDING_KINDS, _ANY_KIND)
_DETAIL = re.compile(rf"(?:{_ID.pattern})?(?ai:({'|'.join(_KEYWORDS)}))\s*[{_COLONS}]\s*(.*)")
_UNWRITABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffd]")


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
    rivals: tuple[str, ...] = ()
    """The nearest of the names that were typed with its own. It leaves them the statements that are more theirs."""


class _Line(NamedTuple):
    place: str
    depth: int
    text: str


def parse(text: str) -> list[Topic]:
    """The topics of an issues file."""
    lines = [
        _Line(f"Line {n} of the issues file", len(line[: -len(line.lstrip())].expandtabs(len(_INDENT))), line.strip())
        for n, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1)
        if line.strip()[:1] not in ("", "#")
    ]
    outline = list(_outline(lines))
    # Where no line says more about the one above it, indentation means nothing.
    if not any(head.text == _FIXED or _DETAIL.fullmatch(line.text) for head, body in outline for line in body):
        outline = [(line, []) for line in lines]
    fixed = tuple(_unquoted(line.text) for head, body in outline if head.text == _FIXED for line in body)
    topics = [
        _checked(_detailed(_from_line(head.text, head.place), body)._replace(fixed=fixed), head.place)
        for head, body in outline
        if head.text != _FIXED
    ]
    if not topics:
        raise OptionError("The issues file holds no issue; write one a line, as 'label: term / term'.")
    if any(topic.id is not None for topic in topics):
        return [topic._replace(id=topic.id or "") for topic in topics]
    return topics


def dump(issues: Iterable[Issue | Topic]) -> str:
    """The text of an issues file, which `parse` reads back. Personal details in people's words are masked."""
    topics = [_masked(topic_of(each) if isinstance(each, Issue) else each) for each in issues]
    if not is_codebook(topics):
        return _HEADER + "".join(_line(topic) + "\n" for topic in topics)
    parts = [
        [_line(topic._replace(moved_in=(), moved_out=())), *_details(topic._replace(terms=()), _INDENT)]
        for topic in topics
    ]
    if fixed := dict.fromkeys(line for topic in topics for line in topic.fixed):
        parts.append([_FIXED, *(_INDENT + _quoted(line) for line in fixed)])
    return _CODEBOOK_HEADER + "".join("\n" + "\n".join(part) + "\n" for part in parts)


def is_codebook(topics: Iterable[Topic]) -> bool:
    """Whether some topics say more than terms and moves, as only those of feedback can."""
    return any(each != Topic(each.label, each.terms, each.id, each.moved_in, each.moved_out) for each in topics)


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
    return (opening + " / ".join([*(_escaped(_tidied(term)) for term in topic.terms), *moves])).rstrip() or ":"


def _details(topic: Topic, indent: str) -> Iterator[str]:
    for keyword, name in _FIELDS.items():
        yield from (f"{indent}{keyword}: {_quoted(text)}" for text in getattr(topic, name))
    for point in topic.points:
        id = f"[{point.id}] " if point.id else ""
        yield f"{indent}{id}{point.kind or _ANY_KIND}: {_quoted(point.label or '')}"
        yield from _details(point, indent + _INDENT)


def _outline(lines: Sequence[_Line]) -> Iterator[tuple[_Line, list[_Line]]]:
    """Each outermost line, with the deeper ones that follow it."""
    start = 0
    for end in range(1, len(lines) + 1):
        if end == len(lines) or lines[end].depth <= lines[start].depth:
            yield lines[start], list(lines[start + 1 : end])
            start = end


def _detailed(topic: Topic, body: Sequence[_Line], *, is_finding: bool = False) -> Topic:
    """A theme or a finding, with what the lines under it say."""
    fields: dict[str, Any] = {name: list(getattr(topic, name)) for name in (*_FIELDS.values(), "points")}
    for line, under in _outline(body):
        if not (detail := _DETAIL.fullmatch(line.text)):
            raise OptionError(
                f"{line.place} is indented, so it must start with one of {', '.join(_KEYWORDS)}, and a colon; "
                "a theme starts at the margin."
            )
        id, keyword, text = detail[1], detail[2].lower(), _unquoted(detail[3])
        if keyword in _FIELDS:
            if under or not text.strip():
                cause = "has lines indented under it, as only a theme or a finding can" if under else "has no text"
                raise OptionError(f"{line.place} {cause}.")
            fields[_FIELDS[keyword]].append(text)
        elif is_finding:
            raise OptionError(f"{line.place} puts a finding under a finding; indent it as far as the one above.")
        else:
            finding = Topic(text, (), id, kind=None if keyword == _ANY_KIND else keyword)
            fields["points"].append(_checked_finding(_detailed(finding, under, is_finding=True), line.place))
    lists: dict[str, Any] = {name: tuple(values) for name, values in fields.items()}
    return topic._replace(**lists)


def _from_item(item: object, place: str) -> Topic:
    if isinstance(item, Topic | Issue):
        return _checked(topic_of(item) if isinstance(item, Issue) else item, place)
    if isinstance(item, str):
        return _checked(_from_line(item, place), place)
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
    return Topic(label, tuple(parts[""]), id[1] if id else None, tuple(parts["+"]), tuple(parts["-"]))


def _checked(topic: Topic, place: str) -> Topic:
    terms = tuple(dict.fromkeys(_tidied(term) for term in topic.terms if any(map(str.isalnum, unmarked(term)))))
    if not (terms or topic.examples or topic.names or topic.points):
        raise OptionError(f"{place} has no term; {_FORM}.")
    if topic.id and not _ID.fullmatch(f"[{topic.id}]"):
        raise OptionError(f"{place} has the id {topic.id!r:.60}; keep the one that it was given, or leave it out.")
    id = "" if topic.id is None and any(map(MARK.match, terms)) else topic.id
    points = tuple(_checked_finding(point, place) for point in topic.points)
    # Examples are masked on the way in too, so that a codebook counts the same once it has been saved.
    return _masked(topic._replace(label=_tidied(topic.label or "") or None, terms=terms, id=id, points=points))


def _checked_finding(finding: Topic, place: str) -> Topic:
    if finding.kind not in (None, *FINDING_KINDS):
        raise OptionError(f"{place} has a finding of kind {finding.kind!r:.60}; use {', '.join(FINDING_KINDS)}.")
    examples = finding.examples or (_tidied(finding.label or ""),)
    if finding.points or not any(examples):
        raise OptionError(f"{place} has a finding that is not one sentence, as in 'problem: Parcels arrive damaged'.")
    return _checked(finding._replace(examples=examples, fixed=()), place)


def _masked(topic: Topic) -> Topic:
    return topic._replace(
        examples=tuple(map(masked, topic.examples)),
        counterexamples=tuple(map(masked, topic.counterexamples)),
        points=tuple(_masked(point)._replace(label=point.label and masked(point.label)) for point in topic.points),
    )


def _split(text: str, marks: str) -> list[str]:
    cuts = [found.start() for found in re.finditer(rf"\\.|[{marks}]", text) if found[0] in marks]
    return [text[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)]


def _tidied(text: str) -> str:
    return " ".join(text.split())


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def _quoted(text: str) -> str:
    if text == _plain(text) and text[:1] not in ("", '"', "#") and not _UNWRITABLE.search(text):
        return text
    return _UNWRITABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))


def _unquoted(text: str) -> str:
    try:
        return str(json.loads(text)) if text.startswith('"') else _plain(text)
    except ValueError:
        return _plain(text)


def _plain(text: str) -> str:
    """Without what an editor may change unseen: the kinds of spaces, and how accents are composed."""
    return unicodedata.normalize("NFC", _tidied(text))
