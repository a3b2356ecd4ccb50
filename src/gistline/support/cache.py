"""Work that is kept between runs, in the user's cache folder. Only the command and the MCP server turn it on.

A key is a digest of all that its value depends on, and a value carries a checksum. So an entry is right or absent, and
whatever goes wrong with the file only costs time.
"""

import hashlib
import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

FOLDER_VARIABLE = "GISTLINE_CACHE"
MOST_BYTES = 512 * 2**20
"""Past this, the entries that have gone unused for longest are dropped."""
_KEPT_SHARE = 0.75  # of the entries, at each round of dropping
_DIGEST_BYTES = 16  # enough that two keys never meet by chance
_PATIENCE = 2  # seconds to wait for another process that is writing
_HOUR = 3600  # seconds; an entry's last use is noted no more finely, so that most reads write nothing
_SETUP = """
PRAGMA auto_vacuum = FULL; PRAGMA secure_delete = ON; PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, used INTEGER, checksum BLOB, value BLOB);
"""
_path: Path | None = None


@contextmanager
def keeping(wanted: bool = True) -> Iterator[None]:
    """Use the cache, on every thread, while the block runs."""
    from platformdirs import user_cache_dir

    global _path
    earlier, folder = _path, os.environ.get(FOLDER_VARIABLE) or user_cache_dir("gistline", appauthor=False)
    _path = Path(folder, "cache.sqlite") if wanted else None
    try:
        yield
    finally:
        _path = earlier


def is_on() -> bool:
    return _path is not None


def key_of(*parts: str | bytes) -> bytes:
    digest = hashlib.sha256()
    for part in parts:
        data = part.encode(errors="surrogatepass") if isinstance(part, str) else part
        digest.update(len(data).to_bytes(8) + data)
    return digest.digest()[:_DIGEST_BYTES]


@cache
def key_of_installed(path: Path) -> bytes:
    """A key for a file of the package, such as a network's weights."""
    return key_of(path.read_bytes())


def remembered(keys: Sequence[bytes], make: Callable[[list[int]], Sequence[bytes]]) -> list[bytes]:
    """A value for each key. `make` gives those that are not kept yet, by their places among the keys."""
    values = fetch(keys)
    if missing := {key: place for place, key in enumerate(keys) if key not in values}:
        made = dict(zip(missing, make(list(missing.values())), strict=True))
        store(made)
        values |= made
    return [values[key] for key in keys]


def fetch(keys: Sequence[bytes]) -> dict[bytes, bytes]:
    """Those of the keys that have a sound entry, with their values."""
    values, hour = {}, int(time.time() // _HOUR)
    if _path is None:
        return {}
    with _forgiven(_path), _opened(_path) as database:
        for key in keys:
            for checksum, value in database.execute("SELECT checksum, value FROM entries WHERE key = ?", [key]):
                if isinstance(value, bytes) and checksum == key_of(key, value):
                    values[key] = value
        database.executemany("UPDATE entries SET used = ?1 WHERE key = ?2 AND used < ?1", [(hour, k) for k in values])
    return values


def store(values: Mapping[bytes, bytes]) -> None:
    """Keep some values, and make room for them. One that would push out most of the others is not kept."""
    if _path is None:
        return
    hour, most = int(time.time() // _HOUR), MOST_BYTES * (1 - _KEPT_SHARE)
    rows = [(key, hour, key_of(key, value), value) for key, value in values.items() if len(value) <= most]
    with _forgiven(_path), _opened(_path) as database:
        database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)
        while _size(database) > MOST_BYTES and (count := database.execute("SELECT count() FROM entries").fetchone()[0]):
            oldest = "SELECT rowid FROM entries ORDER BY used, rowid LIMIT ?"
            database.execute(f"DELETE FROM entries WHERE rowid IN ({oldest})", [count - int(count * _KEPT_SHARE)])


def _size(database: sqlite3.Connection) -> int:
    pages = "pragma_page_count, pragma_freelist_count, pragma_page_size"
    return int(database.execute(f"SELECT (page_count - freelist_count) * page_size FROM {pages}").fetchone()[0])


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """One transaction. SQLite gives its journal the permissions of the file."""
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(0o600)
    with closing(sqlite3.connect(path, _PATIENCE)) as database, database:
        database.executescript(_SETUP)
        yield database


@contextmanager
def _forgiven(path: Path) -> Iterator[None]:
    """A cache that is busy, full or out of reach is done without. A damaged one is begun again."""
    try:
        yield
    except OSError:
        pass
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorcode", None) not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL):
            with suppress(OSError):
                path.unlink()
