"""Which of a folder's files are input. One walk serves folders on disk and folders that were uploaded."""

import errno
import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from gistline.support import files

_CLUTTER = re.compile(
    r"\.|~\$|(?:thumbs\.db|desktop\.ini|__MACOSX|__pycache__|Icon\r)$"
    r"|_(?:SUCCESS|metadata|common_metadata|delta_log|(?:committed|started)_\d+)$",  # Spark's and Dask's bookkeeping
    re.IGNORECASE,
)
BATCH_TOTALS = "_totals.json"  # Readers of a Parquet folder pass over a name that starts so.
BATCH_PART = re.compile(rf"part-\d{{6}}(?:-\d{{6}})?\.(?:jsonl|parquet)|{re.escape(BATCH_TOTALS)}")
OUTSIDE = "it is a link that leads out of the folders that may be read"
_EDITED = "Gistline wrote it, and it has been changed since; name it by itself to read it"
_LIKE_A_BATCH = "it is named like the output of gistline batch; name its folder by itself to read it"


class Entry(NamedTuple):
    """A file or a folder."""

    name: str
    path: str
    is_folder: bool
    refusal: str | None = None
    """Why it is to be reported as skipped."""


class Folders(Protocol):
    """A tree of files. Each method may raise an `OSError`."""

    def entries(self, folder: str) -> list[Entry]:
        """All that a folder holds, sorted by name."""

    def enter(self, folder: str) -> bool:
        """Whether to go into a folder. Links can lead to the same one again."""

    def size(self, path: str) -> int: ...

    def content(self, path: str) -> bytes: ...


def is_inside(path: str, folders: Iterable[str]) -> bool:
    """Whether a path, with its links followed, lies in one of some folders, which are given by their real paths."""
    real = os.path.realpath(path) + os.sep
    return any(real.startswith(folder.rstrip(os.sep) + os.sep) for folder in folders)


class Disk:
    """The folders under one on disk, for one walk. With `within`, no link is followed out of those folders."""

    def __init__(self, top: str, within: Sequence[str] | None = None) -> None:
        self._within = within
        self._real = {top: os.path.realpath(top)}
        self._visited = set(self._real.values())

    def entries(self, folder: str) -> list[Entry]:
        if self._leads_out(folder):
            raise PermissionError(errno.EACCES, OUTSIDE)
        with os.scandir(folder) as listing:
            entries = sorted(map(self._entry, listing))
        # Resolving every folder's whole path would take time in the square of the depth.
        self._real |= {e.path: os.path.join(self._real[folder], e.name) for e in entries if e.is_folder}  # noqa: PTH118
        return entries

    def _entry(self, entry: os.DirEntry[str]) -> Entry:
        is_link = entry.is_symlink()
        if (is_link or os.name == "nt") and self._leads_out(entry.path):
            return Entry(entry.name, entry.path, False, OUTSIDE)
        return Entry(entry.name, entry.path, os.path.isdir(entry) if is_link else entry.is_dir())  # noqa: PTH112

    def _leads_out(self, path: str) -> bool:
        return self._within is not None and not is_inside(path, self._within)

    def enter(self, folder: str) -> bool:
        if os.name == "nt" or Path(folder).is_symlink():  # Windows has junctions too.
            self._real[folder] = os.path.realpath(folder)
        is_new = self._real[folder] not in self._visited
        self._visited.add(self._real[folder])
        return is_new

    def size(self, path: str) -> int:
        return Path(path).stat().st_size

    def content(self, path: str) -> bytes:
        return Path(path).read_bytes() if Path(path).is_file() else b""  # A pipe would never end.


class Uploads:
    """The folders that uploads' relative paths imply. The outermost is "", and a path may come more than once."""

    def __init__(self, uploads: Iterable[tuple[str, bytes]]) -> None:
        self.files: defaultdict[str, list[bytes]] = defaultdict(list)
        self._entries: defaultdict[str, set[Entry]] = defaultdict(set)
        for path, data in uploads:
            self.files[path].append(data)
            is_folder = False
            while path:
                parent, _, name = path.rpartition("/")
                is_known = parent in self._entries
                self._entries[parent].add(Entry(name, path, is_folder))
                path, is_folder = "" if is_known else parent, True

    def entries(self, folder: str) -> list[Entry]:
        return sorted(self._entries[folder])

    def enter(self, folder: str) -> bool:
        return True

    def size(self, path: str) -> int:
        return len(self.content(path))

    def content(self, path: str) -> bytes:
        return min(self.files[path])


def walk(folders: Folders, top: str) -> Iterator[tuple[str, Entry]]:
    """The files under a folder, each with its path from there, sorted by name within each folder."""
    stack = [("", Entry(Path(top).name, top, True))]
    while stack:
        name, entry = stack.pop()
        if not entry.is_folder:
            yield name, entry
            continue
        try:
            inside = contents_of(folders, entry.path, top=not name) if not name or folders.enter(entry.path) else []
        except OSError:
            # Opening it fails in the same way, and that is reported like any other unreadable file.
            yield name or entry.name, entry
        else:
            stack += [(f"{name}/{inner.name}" if name else inner.name, inner) for inner in reversed(inside)]


def contents_of(folders: Folders, folder: str, *, top: bool) -> list[Entry]:
    """What a folder holds, less clutter and Gistline's own output. `top` says that the user named this very folder."""
    entries = folders.entries(folder)
    by_name = {entry.name: entry for entry in entries}
    # A browser saves a page's scripts and pictures in a folder beside it.
    assets = {name.rpartition(".")[0] + "_files" for name in by_name if name.lower().endswith((".html", ".htm"))}
    entries = [e for e in entries if not _CLUTTER.match(e.name) and not (e.is_folder and e.name in assets)]
    if top and ("_SUCCESS" in by_name or ".gistline" in by_name):  # A batch's parts are read, and not their sums.
        entries = [e for e in entries if e.name != BATCH_TOTALS]
    elif ".gistline" in by_name:
        entries = [e for e in entries if not BATCH_PART.fullmatch(e.name)]
    elif "_SUCCESS" in by_name:  # A finished batch's hidden folder may be deleted.
        entries = [e._replace(refusal=_LIKE_A_BATCH) if BATCH_PART.fullmatch(e.name) else e for e in entries]
    if (receipts := by_name.get(files.RECEIPTS)) and not (receipts.is_folder or receipts.refusal):
        with suppress(OSError):
            entries = list(_less_results(folders, entries, files.receipts_in(folders.content(receipts.path))))
    return entries


def swept_up(folder: str, names: Collection[str]) -> set[str]:
    """Gistline's own output among some of a folder's names, if a pattern such as `*.txt` seems to have chosen them.

    It does if they include all the other files that the folder has with their endings, and there is one.
    """
    disk, endings = Disk(folder), {Path(name).suffix for name in names}
    try:
        entries = [entry for entry in disk.entries(folder) if not _CLUTTER.match(entry.name)]
        receipts = files.receipts_in(disk.content(str(Path(folder, files.RECEIPTS))))
    except OSError:
        return set()
    matching = [entry for entry in entries if entry.name in names or Path(entry.name).suffix in endings]
    sources = {
        entry.name
        for entry in _less_results(disk, matching, receipts)
        if not (entry.refusal or (entry.is_folder and Path(entry.path, ".gistline").exists()))
    }
    chosen = {entry.name for entry in matching}
    return (chosen - sources).intersection(names) if sources and sources.issubset(names) else set()


def _less_results(folders: Folders, entries: list[Entry], receipts: list[files.Receipt]) -> Iterator[Entry]:
    """Results go without a word, even if renamed. One that was edited may hold the user's text, so it is reported."""
    names, sizes = {receipt.name for receipt in receipts}, {receipt.size for receipt in receipts}
    # A plain summary of a short text is that text, so it is known only under its own name.
    written = {(receipt.sha256, receipt.name if receipt.format == "plain" else None) for receipt in receipts}
    for entry in entries:
        with suppress(OSError):
            if not (entry.is_folder or entry.refusal) and sizes and folders.size(entry.path) in sizes:
                sha256 = hashlib.sha256(folders.content(entry.path)).hexdigest()
                if (sha256, None) in written or (sha256, entry.name) in written:
                    continue
        yield entry._replace(refusal=_EDITED) if entry.name in names and not entry.is_folder else entry
