"""The flags that several commands share, and their translation into the library's options."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from gistline.budgets.budget import budget_of, is_estimated
from gistline.cli.help_pages import BUDGET, CLASSIC, FILTERS, LANGUAGE, OUTPUT, OWN, TABLES, flag
from gistline.cli.streams import load, overwrite_option, say, title_option, with_sources_option
from gistline.errors import OptionError
from gistline.options import POSITIONS, Options, check
from gistline.rendering import FORMATS, FORMS
from gistline.summarizing.methods import METHODS
from gistline.support import cache

if TYPE_CHECKING:
    from gistline.reading.file import Column

Decorator = Callable[[Any], Any]
_ROLES = "gistline.roles"  # their key in click's context
_WORD_LISTS = ("stop_words", "extra_stop_words", "bonus_words", "stigma_words", "null_words")


def _together(*decorators: Decorator) -> Decorator:
    return lambda function: reduce(lambda inner, decorate: decorate(inner), reversed(decorators), function)


def not_blank(_: click.Context, option: click.Parameter, path: str | None) -> str | None:
    """Refuse the empty name that a script's unset variable gives, which would pass for no flag at all."""
    if path is not None and not path.strip():
        raise OptionError(f"{option.opts[-1]} is empty; name a file, or leave the flag out.")
    return path


def method_option(methods: Iterable[str]) -> Decorator:
    return flag(CLASSIC, "--method", metavar="NAME", help=f"One of {', '.join(methods)}. The default is auto.")


def _role(name: str, role: str, help: str, **settings: Any) -> Decorator:
    """A flag that says more of a table's columns. It reaches the command as a part of `column`."""

    def note(context: click.Context, _: object, value: str | None) -> None:
        if value is not None:
            context.meta.setdefault(_ROLES, {})[role] = value

    return flag(TABLES, name, expose_value=False, is_eager=True, callback=note, help=help, **settings)


def _with_roles(context: click.Context, _: object, names: tuple[str, ...]) -> "Column":
    text = list(names) if len(names) > 1 else next(iter(names), None)
    return {"text": text, **context.meta[_ROLES]} if _ROLES in context.meta else text


def _use_cache(context: click.Context, _: click.Parameter, refused: bool) -> None:
    context.with_resource(cache.keeping(not refused))


column_option = flag(
    TABLES,
    "--column",
    metavar="NAME",
    multiple=True,
    callback=_with_roles,
    help="The column of text, if it is not found by itself. Repeat it for several.",
)
role_options = _together(
    _role("--date-column", "date", "The column that says when each row was written.", metavar="NAME"),
    _role("--date-order", "date_order", "Whether day or month comes first.", type=click.Choice(["dmy", "mdy", "ymd"])),
    _role("--rating-column", "rating", "The column of ratings.", metavar="NAME"),
    _role("--best-rating", "best_rating", "Which end of the scale is best.", type=click.Choice(["high", "low"])),
)
filter_options = _together(
    flag(FILTERS, "--where", multiple=True, metavar="COLUMN=VALUE", help="Keep these rows. Repeat it for more."),
    flag(FILTERS, "--since", metavar="DATE", help="Keep what was written on this day or later, such as 2024-05-01."),
    flag(FILTERS, "--until", metavar="DATE", help="Keep what was written on this day or earlier."),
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
query_option = click.option("--query", metavar="TEXT", help="Focus on a question or keywords.")
cache_option = click.option(
    "--no-cache",
    is_flag=True,
    expose_value=False,
    callback=_use_cache,
    help="Neither use nor keep what was read and encoded, in your cache folder.",
)
model_option = flag(
    LANGUAGE, "--model", metavar="NAME", help="Another sentence model, in ONNX form, by hub name or folder."
)
input_options = _together(click.argument("paths", nargs=-1, metavar="[PATH]..."), column_option)
form_option = flag(
    OUTPUT, "--form", type=click.Choice(FORMS), default=FORMS[0], help="List the sentences, or run them together."
)
output_options = _together(
    flag(
        OUTPUT,
        "-o",
        "--output",
        metavar="FILE",
        callback=not_blank,
        help="Write to a file, in the format that its ending names: .html, .md, .xlsx, .csv, .json or .txt.",
    ),
    flag(
        OUTPUT,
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
    flag(BUDGET, "--words", type=int, metavar="N", help="At most N words."),
    flag(BUDGET, "--sentences", type=int, metavar="N", help="At most N sentences."),
    flag(BUDGET, "--chars", type=int, metavar="N", help="At most N characters."),
    flag(BUDGET, "--ratio", type=float, metavar="X", help="At most this share of the input's words, such as 0.1."),
    flag(BUDGET, "--pages", type=int, metavar="N", help="At most N pages of 250 words."),
    flag(BUDGET, "--tokens", type=int, metavar="N", help="At most N of a language model's tokens, by an estimate."),
    flag(BUDGET, "--tokenizer", metavar="FILE|NAME", help="Count them exactly, by a tokenizer.json or a hub model."),
    flag(BUDGET, "--count-tokens", metavar="MODULE:FUNCTION", help="Count them by your own Python function."),
)
text_options = _together(
    flag(LANGUAGE, "--language", metavar="CODE", help="Such as en or zh. Left out, it is detected per document."),
    flag(LANGUAGE, "--stop-words", metavar="WORDS", help="Replace the stop words, by a file or a list with commas."),
    flag(LANGUAGE, "--extra-stop-words", metavar="WORDS", help="Add to the stop words."),
)
classic_options = _together(
    flag(CLASSIC, "--weighting", metavar="[nbal][nt][nc]", help="relevance, lsa: the term weighting, such as bnn."),
    flag(CLASSIC, "--bonus-words", metavar="WORDS", help="edmundson: words that speak for a sentence."),
    flag(CLASSIC, "--stigma-words", metavar="WORDS", help="edmundson: words that speak against it."),
    flag(CLASSIC, "--null-words", metavar="WORDS", help="edmundson: words that count for nothing."),
)
concept_options = _together(
    flag(CLASSIC, "--max-terms", type=int, metavar="N", help="concept-space: the most terms in one issue."),
    flag(CLASSIC, "--min-frequency", type=int, metavar="N", help="concept-space: the fewest paragraphs for a term."),
    flag(CLASSIC, "--min-weight", type=float, metavar="X", help="concept-space: the least weight that links terms."),
    flag(CLASSIC, "--position", type=click.Choice(POSITIONS), help="concept-space: which places in a text weigh most."),
    flag(CLASSIC, "--net-threshold", type=float, metavar="X", help="concept-space: the Hopfield net's threshold."),
    flag(CLASSIC, "--net-slope", type=float, metavar="X", help="concept-space: the Hopfield net's slope."),
)


def issue_options(section: str = OWN) -> Decorator:
    return _together(
        flag(
            section, "--issues", metavar="FILE", help="Use saved issues, or your own, one a line: 'label: term / term'."
        ),
        flag(section, "--per-issue", type=int, metavar="N", help="The most sentences for one issue."),
        concept_options,
    )


summary_options = _together(budget_options, query_option, method_option(METHODS), text_options, classic_options)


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
