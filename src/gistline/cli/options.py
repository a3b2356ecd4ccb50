"""The flags that several commands share, and their translation into the library's options."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import click

from gistline.budgets.budget import budget_of, is_estimated
from gistline.cli.streams import load, overwrite_option, say, title_option, with_sources_option
from gistline.errors import OptionError
from gistline.options import POSITIONS, Options, check
from gistline.rendering import FORMATS, FORMS
from gistline.summarizing.methods import METHODS
from gistline.support import cache

if TYPE_CHECKING:
    from gistline.reading.file import Column

_F = TypeVar("_F", bound=Callable[..., Any])
_ROLES = "gistline.roles"
_WORD_LISTS = ("stop_words", "extra_stop_words", "bonus_words", "stigma_words", "null_words")


def _together(*decorators: Callable[[Any], Any]) -> Callable[[_F], _F]:
    def decorate(function: _F) -> _F:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _count(flag: str, help: str) -> Callable[[_F], _F]:
    return click.option(flag, type=int, metavar="N", help=help)


def _number(flag: str, help: str) -> Callable[[_F], _F]:
    return click.option(flag, type=float, metavar="X", help=help)


def _words(flag: str, help: str) -> Callable[[_F], _F]:
    return click.option(flag, metavar="WORDS", help=help)


def not_blank(_: click.Context, flag: click.Parameter, path: str | None) -> str | None:
    """Refuse the empty name that a script's unset variable gives, which would pass for no flag at all."""
    if path is not None and not path.strip():
        raise OptionError(f"{flag.opts[-1]} is empty; name a file, or leave the flag out.")
    return path


def method_option(methods: Iterable[str]) -> Callable[[_F], _F]:
    return click.option("--method", metavar="NAME", help=f"One of {', '.join(methods)}. The default is auto.")


def _role(flag: str, role: str, **settings: Any) -> Callable[[_F], _F]:
    """A flag that says more of a table's columns. It reaches the command as a part of `column`."""

    def note(context: click.Context, _: object, value: str | None) -> None:
        if value is not None:
            context.meta.setdefault(_ROLES, {})[role] = value

    return click.option(flag, expose_value=False, is_eager=True, callback=note, **settings)


def _with_roles(context: click.Context, _: object, names: tuple[str, ...]) -> "Column":
    text = list(names) if len(names) > 1 else next(iter(names), None)
    return {"text": text, **context.meta[_ROLES]} if _ROLES in context.meta else text


column_option = click.option(
    "--column",
    metavar="NAME",
    multiple=True,
    callback=_with_roles,
    help="A table's text column, if it is not found by itself. Repeat it for several.",
)
role_options = _together(
    _role("--date-column", "date", metavar="NAME", help="The column that says when each row was written."),
    _role(
        "--date-order", "date_order", type=click.Choice(["dmy", "mdy", "ymd"]), help="Whether day or month comes first."
    ),
    _role("--rating-column", "rating", metavar="NAME", help="The column of ratings."),
    _role("--best-rating", "best_rating", type=click.Choice(["high", "low"]), help="Which end of the scale is best."),
)
filter_options = _together(
    click.option(
        "--where", multiple=True, metavar="COLUMN=VALUE", help="Keep these rows. Repeat it for more values or columns."
    ),
    click.option("--since", metavar="DATE", help="Keep what was written on this day or later, such as 2024-05-01."),
    click.option("--until", metavar="DATE", help="Keep what was written on this day or earlier."),
    role_options,
)
known_option = click.option(
    "--known",
    multiple=True,
    metavar="PATH",
    help="What was read before: news to leave out, or feedback to compare with. Repeat it for more.",
)
watch_option = click.option(
    "--watch",
    multiple=True,
    metavar="SUBJECT",
    help="A name or a subject whose stories come first, even from one article. Repeat it for each.",
)
model_option = click.option(
    "--model", metavar="NAME", help="An ONNX sentence model, by hub name or folder, in place of the built-in vectors."
)
input_options = _together(click.argument("paths", nargs=-1, metavar="[PATH]..."), column_option)
form_option = click.option(
    "--form", type=click.Choice(FORMS), default=FORMS[0], help="List the sentences (the default) or run them together."
)
output_options = _together(
    click.option(
        "-o",
        "--output",
        metavar="FILE",
        callback=not_blank,
        help="Write to a file, in the format that its ending names.",
    ),
    click.option(
        "--format",
        type=click.Choice(list(FORMATS)),
        metavar="NAME",
        help=f"One of {', '.join(FORMATS)}. The default is text; plain has no titles or citations.",
    ),
    overwrite_option,
    with_sources_option,
    title_option,
)
budget_options = _together(
    _count("--words", "Budget in words. Give at most one budget."),
    _count("--sentences", "Budget in sentences."),
    _count("--chars", "Budget in characters."),
    _number("--ratio", "Budget as a share of the input's words, such as 0.1."),
    _count("--pages", "Budget in pages of 250 words."),
    _count("--tokens", "Budget in a language model's tokens, estimated unless --tokenizer is given."),
    click.option(
        "--tokenizer", metavar="FILE|NAME", help="A tokenizer.json, its folder or a hub model, for an exact count."
    ),
    click.option(
        "--count-tokens",
        metavar="MODULE:FUNCTION",
        help="Your own Python function that counts a text's tokens.",
    ),
)
query_option = click.option("--query", metavar="TEXT", help="Focus on a question or keywords.")
text_options = _together(
    click.option("--language", metavar="CODE", help="Such as en or zh. Left out, it is detected per document."),
    _words("--stop-words", "Replace the stop words. WORDS is a file, or words with commas between."),
    _words("--extra-stop-words", "Add to the stop words."),
)
classic_options = _together(
    click.option("--weighting", metavar="[nbal][nt][nc]", help="relevance, lsa: the term weighting, such as bnn."),
    _words("--bonus-words", "edmundson: words that speak for a sentence."),
    _words("--stigma-words", "edmundson: words that speak against it."),
    _words("--null-words", "edmundson: words that count for nothing."),
)
issue_options = _together(
    click.option("--issues", metavar="FILE", help="Use your own issues, one a line: 'label: term / term'."),
    _count("--per-issue", "The most sentences for one issue."),
    _count("--max-terms", "concept-space: the most terms in one issue."),
    _count("--min-frequency", "concept-space: the fewest paragraphs that must hold a term."),
    _number("--min-weight", "concept-space: the least weight that links two terms."),
    click.option("--position", type=click.Choice(POSITIONS), help="concept-space: which places in a text weigh most."),
    _number("--net-threshold", "concept-space: the Hopfield net's threshold."),
    _number("--net-slope", "concept-space: the Hopfield net's slope."),
)
summary_options = _together(
    budget_options, query_option, method_option(METHODS), text_options, classic_options, issue_options
)


def _use_cache(context: click.Context, _: click.Parameter, refused: bool) -> None:
    context.with_resource(cache.keeping(not refused))


cache_option = click.option(
    "--no-cache",
    is_flag=True,
    expose_value=False,
    callback=_use_cache,
    help="Neither use nor keep what was read and encoded, in your cache folder.",
)


def library_options(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The library's options among the flags, checked, with the files that they name read."""
    options = {name: value for name, value in flags.items() if name in Options.__annotations__ and value is not None}
    if conditions := options.pop("where", ()):
        options["where"] = _conditions(conditions)
    if known := options.pop("known", ()):
        options["known"] = load(known, flags.get("column"))
    for name in ("themes", "watch"):
        if values := options.pop(name, ()):
            options[name] = list(values)
    for name in options.keys() & _WORD_LISTS:
        options[name] = _word_list(options[name])
    if "issues" in options:
        from gistline.grouping.issues_file import parse
        from gistline.reading import read_text

        options["issues"] = parse(read_text(options["issues"]))
    if "count_tokens" in options:
        options["count_tokens"] = _NamedCounter(options["count_tokens"], str(Path.cwd()))
    if os.path.exists(options.get("tokenizer", "")):  # noqa: PTH110
        options["tokenizer"] = str(Path(options["tokenizer"]).absolute())  # A batch's workers may run elsewhere.
    check(options)
    budget_of(options, 1)  # Refuses two budgets now, before a long read.
    if is_estimated(options):
        say("Tokens are estimated, with room to spare; give --tokenizer for an exact count.")
    return options


def files_named(flags: Mapping[str, Any]) -> list[str]:
    """The files that flags have the command read."""
    from gistline.reading import find

    named = [flags[name] for name in ("issues", "tokenizer", *_WORD_LISTS) if flags.get(name)]
    return [*named, *(find(*flags["known"]) if flags.get("known") else ())]


def _conditions(conditions: Iterable[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for condition in conditions:
        column, equals, value = condition.partition("=")
        if not equals or not column.strip():
            raise OptionError(f"--where {condition!r} names no column; write it as COLUMN=VALUE, such as country=GB.")
        values.setdefault(column.strip(), []).append(value.removeprefix("=").strip())
    return values


def _word_list(value: str) -> list[str]:
    from gistline.reading import read_text

    if "," not in value and (os.sep in value or value.endswith(".txt") or os.path.isfile(value)):  # noqa: PTH113
        value = re.sub(r"(?m)^\s*#.*", "", read_text(value))
    return re.findall(r"[^\s,;，、]+", value)


class _NamedCounter(NamedTuple):
    """The user's token counter. It is held by name so that another process can find it too."""

    name: str
    folder: str

    def __call__(self, text: str) -> int:
        if self.folder not in sys.path:
            sys.path.append(self.folder)
        try:
            return int(resolve_name(self.name)(text))
        except Exception as error:  # The user's code can raise anything.
            raise OptionError(
                f"--count-tokens {self.name} failed ({type(error).__name__}: {error}); "
                "name a function from text to a number, such as counting:count for count() in counting.py."
            ) from None
