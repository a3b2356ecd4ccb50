"""The evaluation data: cases with what people made of them, and the outputs of other systems."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from gistline.document import Document
from gistline.errors import GistlineError, InputError
from gistline.reading import read_text
from gistline.reading.sources import documents_of

Records = str | os.PathLike[str] | Iterable[Mapping[str, Any]]
"""A JSON Lines file, or the objects that its lines would hold."""


@dataclass(frozen=True, slots=True)
class Case:
    """A source to summarize, and what people made of it."""

    id: str
    place: str
    """Where it stands in the data, for messages."""
    documents: tuple[Document, ...]
    language: str | None
    query: str | None
    references: tuple[str, ...]
    sentences: tuple[str, ...]
    extracts: tuple[frozenset[int], ...]
    """For each person, numbers of `sentences`, from 0."""
    keyphrases: tuple[tuple[str, ...], ...]
    """The spellings of each phrase."""


@dataclass(frozen=True, slots=True)
class Output:
    """What another system made of a case."""

    id: str
    place: str
    summary: str | None
    extract: tuple[int, ...] | None
    """Numbers of the case's sentences, best first."""
    keyphrases: tuple[str, ...] | None


_Item = TypeVar("_Item", Case, Output)


def read_cases(records: Records) -> list[Case]:
    """The cases of a JSON Lines file. A malformed line is an error that gives its number."""
    return _read(records, _case)


def read_outputs(records: Records) -> dict[str, Output]:
    """Another system's outputs, by the id of their case."""
    return {output.id: output for output in _read(records, _output)}


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Begin the message of any error that bad input causes with a place in the data."""
    try:
        yield
    except GistlineError as error:
        raise type(error)(f"{place}: {error}") from None


def _read(records: Records, build: Callable[[Mapping[str, Any], str, str], _Item]) -> list[_Item]:
    items: dict[str, _Item] = {}
    for place, record in _numbered(records):
        with blaming(place):
            if not isinstance(record, Mapping):
                raise InputError("This is not a JSON object; write one {...} on each line.")
            given = _field(record, "id", lambda value: type(value) in (str, int), "text or a whole number")
            id = str(len(items) + 1 if given is None else given)
            if id in items:
                raise InputError(f"The id {id!r:.60} is already used by {items[id].place}; give each its own.")
            items[id] = build(record, id, place)
    if not items:
        name = os.fspath(records) if isinstance(records, str | os.PathLike) else "The data"
        raise InputError(f"{name} is empty; write one JSON object on each line.")
    return list(items.values())


def _numbered(records: Records) -> Iterator[tuple[str, object]]:
    if not isinstance(records, str | os.PathLike):
        yield from ((f"record {number}", record) for number, record in enumerate(records, 1))
        return
    # Not splitlines(): JSON strings may hold other line separators as they are.
    for number, line in enumerate(read_text(records).split("\n"), 1):
        if line.strip():
            place = f"{os.fspath(records)}, line {number}"
            try:
                yield place, json.loads(line, strict=False)
            except (ValueError, RecursionError) as error:
                cause = f" at column {error.colno}" if isinstance(error, json.JSONDecodeError) else ""
                raise InputError(f"{place}: The JSON is broken{cause}; write one whole object on each line.") from None


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_index(value: object) -> bool:
    return type(value) is int and value >= 0


def _list_of(holds: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list | tuple) and all(map(holds, value))


def _is_texts(value: object) -> bool:
    return _is_text(value) or _list_of(_is_text)(value)


def _is_document(value: object) -> bool:
    return isinstance(value, str | Document) or (isinstance(value, Mapping) and _is_text(value.get("text")))


def _field(record: Mapping[str, Any], name: str, holds: Callable[[Any], bool], wanted: str) -> Any:
    value = record.get(name)
    if value is not None and not holds(value):
        raise InputError(f'"{name}" cannot be {value!r:.60}; give {wanted}.')
    return value


def _filled(texts: str | Iterable[str] | None) -> tuple[str, ...]:
    return tuple(filter(str.strip, [texts] if isinstance(texts, str) else texts or ()))


def _case(record: Mapping[str, Any], id: str, place: str) -> Case:
    documents = _field(record, "documents", _list_of(_is_document), 'a list of texts or of {"text": ...}') or ()
    sentences = tuple(_field(record, "sentences", _list_of(_is_text), "a list of texts") or ())
    extracts = _field(record, "extracts", _list_of(_list_of(_is_index)), "a list of sentence numbers a person") or ()
    phrases = _field(record, "keyphrases", _list_of(_is_texts), "a list of phrases or of lists of spellings") or ()
    for extract in extracts:
        check_extract(extract, sentences)
    if not documents and sentences:
        documents = [" ".join(sentences)]
    return Case(
        id=id,
        place=place,
        documents=documents_of(
            Document(each["text"], each.get("id", ""), each.get("title")) if isinstance(each, Mapping) else each
            for each in documents
        ),
        language=_field(record, "language", _is_text, 'a code such as "en"'),
        query=(_field(record, "query", _is_text, "text") or "").strip() or None,
        references=_filled(_field(record, "references", _is_texts, "a list of texts")),
        sentences=sentences,
        extracts=tuple(map(frozenset, extracts)),
        keyphrases=tuple(filter(None, map(_filled, phrases))),
    )


def check_extract(extract: Iterable[int], sentences: tuple[str, ...]) -> None:
    """Refuse numbers that name no sentence."""
    if (last := max(extract, default=-1)) >= len(sentences):
        raise InputError(
            f'An extract names sentence {last}, but "sentences" holds {len(sentences)}; list them all and count from 0.'
        )


def _output(record: Mapping[str, Any], id: str, place: str) -> Output:
    summary = _field(record, "summary", _is_texts, "text or a list of sentences")
    extract = _field(record, "extract", _list_of(_is_index), "a list of sentence numbers")
    phrases = _field(record, "phrases", _list_of(_is_text), "a list of phrases")
    if summary is None and extract is None and phrases is None:
        raise InputError('There is nothing to score; give a "summary", an "extract" or "phrases".')
    return Output(
        id=id,
        place=place,
        summary=None if summary is None else "\n".join(_filled(summary)),
        extract=None if extract is None else tuple(dict.fromkeys(extract)),
        keyphrases=None if phrases is None else _filled(phrases),
    )
