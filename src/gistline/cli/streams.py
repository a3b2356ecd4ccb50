"""What a command reads and where it writes: results to standard output or a file, messages to standard error."""

import gc
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from gistline import rendering
from gistline.cli import help_pages
from gistline.document import Reading
from gistline.errors import InputError, OptionError
from gistline.rendering import safety
from gistline.rendering.listings import Result
from gistline.support import files, progress

if TYPE_CHECKING:
    from gistline.reading.file import Column
    from gistline.reading.paths import Found

_CLOSED_PIPE = 141  # the shell's status for SIGPIPE
_MOST_SKIPS = 100  # messages about skipped files; more would bury the result
_NEVER = 1 << 30  # a threshold that the oldest generation does not reach
_ASCII = str.maketrans(
    {"•": "*", "¶": "para. ", "…": "...", "“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "--", "→": "->"}
)


def _own_option(flag: str, help: str, **kind: Any) -> Callable[[Any], Any]:
    """An option that only this module heeds, so that no command has to pass it on."""

    def note(context: click.Context, _: object, given: object) -> None:
        context.meta[f"{__name__} {flag}"] = given

    return help_pages.flag(help_pages.OUTPUT, flag, expose_value=False, callback=note, help=help, **kind)


def _given(flag: str) -> Any:
    context = click.get_current_context(silent=True)
    return context and context.meta.get(f"{__name__} {flag}")


overwrite_option = _own_option(
    "--overwrite", "Let -o replace a file that you wrote or edited, but never an input.", is_flag=True
)
with_sources_option = _own_option(
    "--with-sources",
    "Leave personal details unmasked; give a page whole documents, and a workbook all columns.",
    is_flag=True,
)
title_option = _own_option("--title", "Head the text, Markdown, page or workbook with this.", metavar="TEXT")
table_option = _own_option(
    "--table",
    f"The table that a CSV file holds: {', '.join(rendering.TABLES)}. The default is rows, or for minutes issues.",
    type=click.Choice(rendering.TABLES),
    metavar="NAME",
)


class Output(NamedTuple):
    """Where a result goes, and how it looks."""

    path: str | None
    format: str
    form: str

    @classmethod
    def of(cls, path: str | None, format: str | None, form: str = "point") -> "Output":
        """Without a format, the file's ending chooses it."""
        suffix = Path(path or "").suffix.lower()
        endings = {ending: name for name, kind in rendering.FORMATS.items() for ending in kind.suffixes}
        if suffix and suffix not in endings and not format:
            pdf = " For a PDF, write .html and print it from a browser." if suffix == ".pdf" else ""
            raise OptionError(
                f"No format is known for {suffix}; end the name in {', '.join(endings)} or give --format.{pdf}"
            )
        format = format or endings.get(suffix, "text")
        rendering.check_extras(format, _given("--title"), _given("--table"))
        return cls(None if path == "-" else path, format, form)

    def show(self, result: Result) -> None:
        with_sources, title, table = bool(_given("--with-sources")), _given("--title"), _given("--table")
        if self.format == "text" and not self.path and sys.stdout and sys.stdout.isatty():
            from gistline.rendering import terminal

            emit(terminal.render(result, self.form, with_sources=with_sources, title=title))
        else:
            rendered = rendering.render(
                result, self.format, self.form, with_sources=with_sources, title=title, table=table
            )
            if self.path and self.format == "csv":
                rendered = f"\ufeff{rendered!s}"  # Excel reads a CSV file as UTF-8 only after this mark.
            emit(rendered, self.path, self.format)
            if self.path and sys.stderr and sys.stderr.isatty():
                say(f"Wrote {self.path}.")


def say(message: str) -> None:
    """Print a message as one line."""
    with suppress(OSError):
        click.echo(f"gistline: {safety.line(message)}", err=True)


def emit(content: str | bytes, path: str | None = None, format: str = "text") -> None:
    """Write a result. Files and pipes get UTF-8; a terminal gets what it can show."""
    if path and path != "-":
        files.save(path, content, format, overwrite=bool(_given("--overwrite")))
        return
    if sys.stdout is None:
        raise files.WriteError("Standard output is closed; name a file with -o.")
    if isinstance(content, str):
        encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
        shown = content if encoding.lower().startswith("utf") else content.translate(_ASCII)
        content = shown.encode(encoding, "replace")
    elif sys.stdout.isatty():
        raise files.WriteError(f"A terminal cannot show {format}; name a file with -o.")
    with files.writing("standard output"):
        try:
            data = memoryview(content)
            while data:  # An unbuffered stream may take only a part.
                data = data[sys.stdout.buffer.write(data) :]
            sys.stdout.buffer.flush()
        except OSError as error:
            # Python flushes once more at exit, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                sys.exit(_CLOSED_PIPE)
            raise


def protect(output: str | None, inputs: Iterable[str], format: str = "") -> None:
    """Before any work, refuse an output that cannot be written or that would destroy a file."""
    if output and output != "-":
        files.protect(output, inputs, format=format, overwrite=bool(_given("--overwrite")))


def load(
    paths: Sequence[str],
    column: "Column" = None,
    *,
    outputs: Sequence[str | None] = (),
    issues_output: str | None = None,
    also_read: Sequence[str] = (),
) -> Reading:
    """The documents to work on, once it is sure that no output would destroy a file. Reports what was skipped.

    `also_read` names the files that options read, such as word lists. Lying in an input folder makes them no documents.
    """
    from gistline import reading

    if not paths and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("There is nothing to read; name a file, a folder or an address, or pipe text in.")
    paths = paths or ["-"]
    found = _without_own_files(reading.files_to_read(paths), [*outputs, issues_output], also_read)
    inputs = [*(one.path for one in found if not one.refusal), *also_read]
    # A list of feeds is an input too, though only its addresses are among those found.
    inputs += [path for path in paths if path.lower().endswith((".opml", ".xml"))]
    for output in outputs:
        protect(output, inputs)
    protect(issues_output, inputs, files.ISSUES)
    typed = "-" in paths and sys.stdin is not None and sys.stdin.isatty()
    with progress.showing("Reading", hidden=typed) as bar, _without_full_collections():
        documents = reading.read_found(found, column, bar.update)
    for origin, reason in documents.skipped[:_MOST_SKIPS]:
        say(f"Skipped {origin}: {reason}.")
    if len(documents.skipped) > _MOST_SKIPS:
        say(f"Skipped {len(documents.skipped) - _MOST_SKIPS:,} more; --format json lists them all.")
    return documents


@contextmanager
def _without_full_collections() -> Iterator[None]:
    """Keep the garbage collector from walking the documents again and again. They last as long as the command."""
    thresholds = gc.get_threshold()
    gc.set_threshold(*thresholds[:2], _NEVER)  # Young garbage, such as a parser's trees, is still collected.
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(*thresholds)


def _without_own_files(found: list["Found"], outputs: Iterable[str | None], also_read: Iterable[str]) -> list["Found"]:
    """The files found, less those that are there only on this command's account."""
    option_files = {os.path.abspath(path) for path in also_read}  # noqa: PTH100
    # On a rerun, `*.txt` names the last run's output too.
    earlier = {os.path.abspath(path) for path in outputs if path and files.is_untouched(path)}  # noqa: PTH100
    unasked = earlier | option_files
    kept = [
        one
        for one in found
        if os.path.abspath(one.path) not in (earlier if one.named and not one.refusal else unasked)  # noqa: PTH100
        and not _is_new_standard_output(one.path)
    ]
    return kept or found


def _is_new_standard_output(path: str) -> bool:
    """Whether this is the empty file that the shell has just made for `>`."""
    try:
        status = Path(path).stat()
        return not status.st_size and os.path.samestat(status, os.fstat(1))
    except (OSError, ValueError):
        return False
