"""From the paths that a user names, or the files that they upload, to files with short names of their own."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from gistline.errors import InputError, ReadError
from gistline.reading.addresses import without_tokens
from gistline.reading.file import Column
from gistline.reading.folders import Disk, Folders, Uploads, contents_of, swept_up, walk

StrPath = str | os.PathLike[str]

_NEAR_NAME = 0.85  # difflib's ratio for a slip of one or two letters, which a shared ending alone does not reach
_SWEPT_UP = "it is Gistline's own output, named along with all its neighbours; name it by itself to read it"


class Found(NamedTuple):
    """A file to read, or an address, or "-"."""

    path: str
    name: str
    """What citations call it."""
    named: bool = True
    """False for a file that was met in a folder."""
    refusal: str | None = None
    """Why it is not to be read."""
    data: bytes | None = None
    """An upload's content. Its path is never opened."""
    column: Column = None
    """Its own text column, in place of the one named for all the files."""
    is_feed: bool = False
    """A list of feeds names it."""

    @property
    def origin(self) -> str:
        """The path, less any password or key that an address holds."""
        return without_tokens(self.path) if is_address(self.path) else self.path


def is_address(path: str) -> bool:
    return path[:8].lower().startswith(("http://", "https://"))


def printable(name: str) -> str:
    """A name without the surrogates that stand for bytes which the locale could not decode."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "replace")


def found_under(paths: Iterable[StrPath], within: Sequence[str] | None = None) -> list[Found]:
    """Each file once: paths in the order given, and a folder's files sorted by name.

    With `within`, the real paths of some folders, each path is taken as a folder, and nothing outside them is found.
    """
    given = list(map(_as_text, paths))
    swept = _swept_up(given) if within is None else set()
    files: dict[str, Found] = {}
    for path in given:
        if path in swept:
            expanded: Iterable[Found] = [Found(path, printable(Path(path).name), refusal=_SWEPT_UP)]
        else:
            expanded = _expanded(path) if within is None else _inside(Disk(path, within), path)
        for found in expanded:
            local = found.path != "-" and not is_address(found.path)
            key = os.path.abspath(found.path) if local else found.path  # noqa: PTH100
            if key not in files or (found.named and files[key].refusal):
                files[key] = found
    return _told_apart(files)


def _as_text(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"A path is a str or a Path, not {type(path).__name__}; pass several as read(*paths).")
    return os.fsdecode(path)


def _swept_up(paths: Iterable[str]) -> set[str]:
    """Gistline's own output among paths that a shell's pattern gave."""
    folders: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for path in paths:
        if path != "-" and not is_address(path):
            folder, name = os.path.split(path)
            folders[folder or os.curdir][name] = path
    return {named[name] for folder, named in folders.items() if len(named) > 1 for name in swept_up(folder, named)}


def found_among(uploads: Iterable[tuple[str, bytes]]) -> list[Found]:
    """Uploads, each a relative path and a content, as `found_under` would give the same files and folders on disk."""
    dropped = Uploads((_relative(path), data) for path, data in uploads)
    files: dict[str, Found] = {}
    # Selecting all that a folder holds brings its clutter along. A file that is dropped alone is surely meant.
    for entry in contents_of(dropped, "", top=True) or dropped.entries(""):
        inside = _inside(dropped, entry.path) if entry.is_folder else [Found(entry.path, entry.name)]
        files |= {f"/{found.path}": found for found in inside}
    return [found._replace(data=data) for found in _told_apart(files) for data in sorted(dropped.files[found.path])]


def _relative(path: str) -> str:
    """An upload's path with forward slashes. Of an absolute one, only the file's name is the user's to show."""
    parts = [part for part in PurePosixPath(printable(path).replace("\\", "/")).parts if part.strip("/.")]
    return "/".join(parts[-1:] if PureWindowsPath(path).root else parts) or "upload"


def _expanded(path: str) -> Iterator[Found]:
    if path == "-":
        yield Found(path, "stdin")
    elif is_address(path):
        yield Found(path, Found(path, "").origin.partition("://")[2].partition("#")[0].rstrip("/"))
    elif os.path.isdir(path):  # noqa: PTH112
        yield from _inside(Disk(path), path)
    elif feeds := _feeds_listed_in(path):
        for address in feeds:
            yield from (found._replace(is_feed=True) for found in _expanded(address))
    elif os.path.lexists(path):
        yield Found(path, printable(Path(path).name))
    else:
        shown = repr(path) if len(path) < 200 else f"{path[:60]!r}..."
        remedy = "check the path, or pipe text in" if path.count(" ") > 3 else "check the path"
        if near := _spelled_like(Path(path)):
            remedy += f", which may be {near!r}"
        raise ReadError(f"There is no file or folder {shown}; {remedy}.")


def _spelled_like(path: Path) -> str | None:
    """The neighbour of a missing file whose name is nearly the same."""
    with suppress(OSError, ValueError):
        for name in get_close_matches(path.name, [each.name for each in path.parent.iterdir()], 1, _NEAR_NAME):
            return str(path.with_name(name))
    return None


def _feeds_listed_in(path: str) -> list[str]:
    """The addresses in an OPML file. Only one that the user names is followed, never one met in a folder."""
    if not (path.lower().endswith((".opml", ".xml")) and os.path.isfile(path)):  # noqa: PTH113
        return []
    from gistline.reading.formats.opml import listed_feeds

    return listed_feeds(path)


def _inside(folders: Folders, folder: str) -> Iterator[Found]:
    for name, entry in walk(folders, folder):
        yield Found(entry.path, printable(name), named=False, refusal=entry.refusal)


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
