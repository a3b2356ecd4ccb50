"""From the paths that a user names to files, each with a short name of its own."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from gistline.errors import InputError, ReadError

StrPath = str | os.PathLike[str]

_CLUTTER = re.compile(r"\.|~\$|(?:thumbs\.db|desktop\.ini|__MACOSX|__pycache__)$", re.IGNORECASE)


class Found(NamedTuple):
    """A file to read, or an address, or "-"."""

    path: str
    name: str
    """What citations call it."""
    named: bool = True
    """False for a file that was met in a folder."""

    @property
    def origin(self) -> str:
        """The path, less any password that an address holds."""
        return re.sub(r"(?<=://)[^/?#]*@", "", self.path, count=1) if is_address(self.path) else self.path


def is_address(path: str) -> bool:
    return path[:8].lower().startswith(("http://", "https://"))


def printable(name: str) -> str:
    """A name without the surrogates that stand for bytes which the locale could not decode."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def found_under(paths: Iterable[StrPath]) -> list[Found]:
    """Each file once: paths in the order given, and a folder's files sorted by name."""
    files: dict[str, Found] = {}
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"A path is a str or a Path, not {type(path).__name__}; pass several as read(*paths).")
        for found in _expanded(os.fspath(path)):
            local = found.path != "-" and not is_address(found.path)
            files.setdefault(os.path.abspath(found.path) if local else found.path, found)  # noqa: PTH100
    return _told_apart(files)


def _expanded(path: str) -> Iterator[Found]:
    if path == "-":
        yield Found(path, "stdin")
    elif is_address(path):
        yield Found(path, Found(path, "").origin.partition("://")[2].partition("#")[0].rstrip("/"))
    elif os.path.isdir(path):  # noqa: PTH112
        yield from _walk(path, "", {os.path.realpath(path)})
    elif os.path.lexists(path):
        yield Found(path, printable(Path(path).name))
    else:
        shown = repr(path) if len(path) < 200 else f"{path[:60]!r}..."
        remedy = "check the path, or pipe text in" if path.count(" ") > 3 else "check the path"
        raise ReadError(f"There is no file or folder {shown}; {remedy}.")


def _walk(folder: str, prefix: str, visited: set[str]) -> Iterator[Found]:
    try:
        with os.scandir(folder) as listing:
            entries = sorted((e for e in listing if not _CLUTTER.match(e.name)), key=lambda entry: entry.name)
    except OSError:
        # Opening it fails in the same way, and that is reported like any other unreadable file.
        yield Found(folder, prefix.rstrip("/") or printable(Path(folder).name))
        return
    # A browser saves a page's scripts and pictures in a folder beside it.
    assets = {e.name.rpartition(".")[0] + "_files" for e in entries if e.name.endswith((".html", ".htm"))}
    for entry in entries:
        name = prefix + printable(entry.name)
        if not os.path.isdir(entry):  # noqa: PTH112
            yield Found(entry.path, name, named=False)
        elif entry.name not in assets and (real := os.path.realpath(entry)) not in visited:
            visited.add(real)
            yield from _walk(entry.path, name + "/", visited)


def _told_apart(files: dict[str, Found]) -> list[Found]:
    """Names that clash take on their parent folders, one at a time, until they differ."""
    names = {key: found.name for key, found in files.items()}
    while True:
        counts = Counter(names.values())
        longer = {
            key: printable("/".join(parts[-depth:]))
            for key, name in names.items()
            if counts[name] > 1 and not is_address(key)
            if (depth := name.count("/") + 2) < len(parts := Path(key).parts)
        }
        if not longer:
            return [found._replace(name=names[key]) for key, found in files.items()]
        names |= longer
