"""The options that callers pass by keyword, checked once."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from datetime import date
from difflib import get_close_matches
from numbers import Integral, Real
from os import PathLike
from typing import Any, Protocol, TypedDict

from gistline.errors import OptionError

WEIGHTINGS = tuple(local + wide + norm for local in "nbal" for wide in "nt" for norm in "nc")
KINDS = ("feedback", "stories", "sections", "matters")
POSITIONS = ("top-down", "head-tail")

CONCEPT_OPTIONS = (
    "issues",
    "per_issue",
    "position",
    "min_frequency",
    "min_weight",
    "max_terms",
    "net_threshold",
    "net_slope",
)
"""The options of Tang's method, in a summary or a briefing."""


class TextOptions(TypedDict, total=False):
    """How text is analysed. Here and below, None is the same as leaving an option out."""

    language: str | None
    stop_words: Collection[str] | None
    """Replaces the language's list."""
    extra_stop_words: Collection[str] | None
    """Adds to the list."""


class Encoder(Protocol):
    """A sentence model, such as one of sentence-transformers."""

    def encode(self, texts: list[str], /) -> Any:
        """One vector for each text."""


class Analysis(TextOptions, total=False):
    """What a `Collection` takes."""

    model: str | PathLike[str] | Encoder | None
    """A sentence model in place of the built-in vectors: an ONNX model's hub name or folder, or an encoder."""


class Filters(TypedDict, total=False):
    """Which documents take part."""

    where: Mapping[str, object] | None
    """For each of some columns, a value or a list of them."""
    since: str | date | None
    until: str | date | None


class Limits(Filters, total=False):
    """Filters and a budget."""

    sentences: int | None
    words: int | None
    chars: int | None
    ratio: float | None
    pages: int | None
    tokens: int | None
    count_tokens: Callable[[str], int] | None
    tokenizer: str | PathLike[str] | None
    """A tokenizer.json, a folder that holds one, or a hub model, for an exact count of tokens."""


class Choices(Limits, total=False):
    """Those, a method, and the options that only some methods honour."""

    method: str | None
    query: str | None
    kind: str | None
    """What the collection is. Left out, it is guessed."""
    themes: Sequence[str] | None
    """Names in the user's words, under which the rows are sorted by meaning."""
    watch: Sequence[str] | None
    """Names or subjects whose stories come first, even those of one article."""
    by: str | None
    """A column, or "day", "week" or "month", across which the issues are compared."""
    known: Any
    """What the reader has seen already: a source, or an earlier briefing."""
    weighting: str | None
    bonus_words: Collection[str] | None
    stigma_words: Collection[str] | None
    null_words: Collection[str] | None
    issues: Sequence[Any] | None
    """Each a list of terms, a line of an issues file, or an Issue."""
    per_issue: int | None
    """The most sentences for one issue."""
    position: str | None
    min_frequency: int | None
    """The fewest paragraphs that must hold a concept term."""
    min_weight: float | None
    """The least co-occurrence weight that links two terms."""
    max_terms: int | None
    """The most terms in one issue."""
    net_threshold: float | None
    net_slope: float | None


class Asking(Limits, total=False):
    """Filters, a budget, and how hard to look for an answer."""

    quick: bool | None
    """Rank by words alone, without the encoder and the reranker."""


class AskOptions(Analysis, Asking, total=False):
    """Everything that `ask` takes."""


class Options(Analysis, Choices, total=False):
    """Everything that `summarize` and `brief` take."""


BUDGETS = ("sentences", "words", "chars", "ratio", "pages", "tokens")
_GENERAL = frozenset(
    {*BUDGETS, "count_tokens", "tokenizer", "method", *Analysis.__annotations__, *Filters.__annotations__}
)


def _is_words(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, str) and all(isinstance(w, str) for w in value)


_Rule = tuple[Callable[[Any], bool], str]
_COUNT: _Rule = (
    lambda v: isinstance(v, (int, Integral)) and v is not True and 1 <= int(v) < 1e18,
    "a whole number from 1 up",
)
_POSITIVE: _Rule = (lambda v: isinstance(v, Real) and 0 < float(v) < 1e9, "a number above 0")
_TEXT: _Rule = (lambda v: isinstance(v, str) and bool(v.strip()), "text that is not blank")
_RULES: dict[str, _Rule] = {
    **dict.fromkeys(["sentences", "words", "chars", "pages", "tokens", "count"], _COUNT),
    **dict.fromkeys(["per_issue", "min_frequency", "max_terms"], _COUNT),
    **dict.fromkeys(["net_threshold", "net_slope"], _POSITIVE),
    **dict.fromkeys(["method", "query", "language", "by"], _TEXT),
    **dict.fromkeys(
        ["stop_words", "extra_stop_words", "bonus_words", "stigma_words", "null_words"], (_is_words, "a list of words")
    ),
    "quick": (lambda v: isinstance(v, bool), "True or False"),
    "ratio": (lambda v: isinstance(v, Real) and 0 < float(v) <= 1, "a number above 0 and at most 1"),
    "min_weight": (lambda v: isinstance(v, Real) and 0 <= float(v) <= 1, "a number from 0 to 1"),
    "count_tokens": (callable, "a function from text to a count"),
    "tokenizer": (lambda v: isinstance(v, str | PathLike) and bool(str(v).strip()), "a path or a model's hub name"),
    "weighting": (lambda v: isinstance(v, str) and v.lower() in WEIGHTINGS, "one of " + ", ".join(WEIGHTINGS)),
    **dict.fromkeys(["since", "until"], (lambda v: isinstance(v, str | date), "a date, such as 2024-05-31")),
    "where": (lambda v: isinstance(v, Mapping), "columns and their values, as in {'country': 'GB'}"),
    "model": (
        lambda v: bool(str(v).strip()) if isinstance(v, str | PathLike) else callable(getattr(v, "encode", None)),
        "a model's hub name or folder, or an object with encode(texts)",
    ),
    "themes": (lambda v: _is_words(v) and len(v) > 0 and all(any(map(str.isalnum, n)) for n in v), "a list of names"),
    "watch": (lambda v: _is_words(v) and all(any(map(str.isalnum, n)) for n in v), "a list of names or subjects"),
    "known": (lambda v: not isinstance(v, bytes | PathLike | Real), "text or documents; read() takes files"),
    "kind": (lambda v: v in KINDS, "one of " + ", ".join(KINDS)),
    "position": (lambda v: v in POSITIONS, " or ".join(POSITIONS)),
    "issues": (lambda v: isinstance(v, Sequence) and not isinstance(v, str), "a list of issues"),
}


def check(options: Mapping[str, object], known: Collection[str] = Options.__optional_keys__) -> None:
    """Refuse unknown options and values out of range."""
    for name, value in options.items():
        if name == "column":
            raise OptionError(
                "There is no option 'column' here; name the columns with gistline.read(frame, column=...)."
            )
        if name not in known:
            near = get_close_matches(name, known, 1) or sorted(known)
            raise OptionError(f"There is no option {name!r} here; use {', '.join(near)}.")
        holds, wanted = _RULES[name]
        if value is not None and not holds(value):
            raise OptionError(f"{name} cannot be {value!r:.60}; give {wanted}.")


def conditions_of(where: Mapping[str, object] | None) -> dict[str, tuple[object, ...]]:
    """Each column's values as a tuple, which can be read again where a generator cannot."""
    return {name: _values(wanted) for name, wanted in (where or {}).items()}


def _values(wanted: object) -> tuple[object, ...]:
    if isinstance(wanted, str | bytes) or not isinstance(wanted, Iterable):
        return (wanted,)
    return tuple(sorted(wanted, key=str) if isinstance(wanted, Set) else wanted)


def in_words(conditions: Mapping[str, Sequence[object]]) -> list[str]:
    """Such as "plan is Free or Pro". One value that reads like two is put in quotes."""
    return [
        f"{name} is " + " or ".join(f"“{value}”" if " or " in str(value) else str(value) for value in values)
        for name, values in conditions.items()
    ]


def filters_in_words(conditions: Mapping[str, Sequence[object]], since: object, until: object) -> list[str]:
    days = (f"{name} {day}" for name, day in (("since", since), ("until", until)) if day is not None)
    return [*in_words(conditions), *days]


def method_of(options: Mapping[str, Any], honoured: Mapping[str, Iterable[str]]) -> str:
    """The chosen method's name, given each method's own options. An option that it would ignore is refused."""
    method: str = options.get("method") or "auto"
    if method not in honoured:
        raise OptionError(f"There is no method {method!r} here; choose one of {', '.join(honoured)}.")
    for name, value in options.items():
        if value is not None and name not in _GENERAL and name not in honoured[method]:
            others = " or ".join(other for other, names in honoured.items() if name in names)
            remedy = f"leave it out, or use the method {others}" if others else "leave it out"
            raise OptionError(f"The method {method} cannot honour {name}; {remedy}.")
    return method
