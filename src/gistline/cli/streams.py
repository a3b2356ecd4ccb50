"""What a command reads and where it writes: results to standard output or a file, messages to standard error."""

import os
import sys
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click

from gistline import files, progress, rendering
from gistline.document import Reading
from gistline.errors import InputError, OptionError
from gistline.rendering import safety
from gistline.rendering.listings import Result

_CLOSED_PIPE = 141
_MOST_SKIPS = 100
_ASCII = str.maketrans(
    {"•": "*", "¶": "para. ", "…": "...", "“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "--"}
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
            raise OptionError(
                f"No format is known for {suffix}; end the name in {', '.join(endings)} or give --format."
            )
        return cls(None if path == "-" else path, format or endings.get(suffix, "text"), form)

    def show(self, result: Result) -> None:
        if self.format == "text" and not self.path and sys.stdout and sys.stdout.isatty():
            from gistline.rendering import terminal

            emit(terminal.render(result, self.form))
        else:
            # Excel reads a CSV file as UTF-8 only after this mark.
            mark = "\ufeff" if self.path and self.format == "csv" else ""
            emit(mark + rendering.render(result, self.format, self.form), self.path)


def say(message: str) -> None:
    """Print a message as one line."""
    with suppress(OSError):
        click.echo(f"gistline: {safety.line(message)}", err=True)


def emit(text: str, path: str | None = None) -> None:
    """Write a result. Files and pipes get UTF-8; a terminal gets what it can show."""
    if path and path != "-":
        files.write(path, text)
        return
    if sys.stdout is None:
        raise files.WriteError("Standard output is closed; name a file with -o.")
    encoding = sys.stdout.encoding if sys.stdout.isatty() else "utf-8"
    if not encoding.lower().startswith("utf"):
        text = text.translate(_ASCII)
    with files.writing("standard output"):
        try:
            data = memoryview(text.encode(encoding, "replace"))
            while data:  # An unbuffered stream may take only a part.
                data = data[sys.stdout.buffer.write(data) :]
            sys.stdout.buffer.flush()
        except OSError as error:
            # Python flushes once more at exit, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):
                sys.exit(_CLOSED_PIPE)
            raise


def load(
    paths: Sequence[str],
    column: str | None = None,
    *,
    outputs: Iterable[str | None] = (),
    also_read: Iterable[str] = (),
) -> Reading:
    """The documents to work on, once it is sure that no output would replace an input. Reports what was skipped."""
    from gistline import reading

    if not paths and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("There is nothing to read; name a file, a folder or an address, or pipe text in.")
    paths = paths or ["-"]
    for output in filter(None, outputs):
        files.protect(output, [*reading.find(*paths), *also_read] if Path(output).exists() else ())
    typed = "-" in paths and sys.stdin is not None and sys.stdin.isatty()
    with warnings.catch_warnings(), progress.showing("Reading", hidden=typed) as bar:
        warnings.simplefilter("ignore", reading.SkippedWarning)
        documents = reading.read(*paths, column=column, progress=bar.update)
    for origin, reason in documents.skipped[:_MOST_SKIPS]:
        say(f"Skipped {origin}: {reason}.")
    if len(documents.skipped) > _MOST_SKIPS:
        say(f"Skipped {len(documents.skipped) - _MOST_SKIPS:,} more; --format json lists them all.")
    return documents
