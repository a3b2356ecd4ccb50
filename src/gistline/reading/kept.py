"""What slow files hold, kept in the cache between runs."""

import functools
import hashlib
import json
import sys
import zlib
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import fields
from pathlib import Path
from typing import Any

from gistline.document import Block, Document, Skipped
from gistline.reading.loading import is_slow
from gistline.reading.paths import Found, is_address
from gistline.support import cache

Loaded = list[Document | Skipped]


def loaded(
    load_all: Callable[[Sequence[Found]], Generator[Loaded, None, None]], files: Sequence[Found], settings: str
) -> Generator[Loaded, None, None]:
    """What `load_all` gives for each file under some settings. It gets only the files that are not kept."""
    if not cache.is_on():
        yield from load_all(files)
        return
    keys = [_key(found, settings) for found in files]
    kept = cache.fetch([key for key in keys if key])
    with closing(load_all([found for found, key in zip(files, keys, strict=True) if key not in kept])) as others:
        for found, key in zip(files, keys, strict=True):
            if key in kept:
                yield list(map(_item, json.loads(zlib.decompress(kept[key]))))
                continue
            items = next(others)
            # A failure may pass, and a file may have changed while it was read.
            if key and any(isinstance(item, Document) for item in items) and key == _key(found, settings):
                cache.store({key: zlib.compress(json.dumps(list(map(_record, items))).encode(), 1)})
            yield items


def _key(found: Found, settings: str) -> bytes:
    """It is empty for a file that is not to be kept."""
    if found.refusal or is_address(found.path) or not is_slow(found):
        return b""
    try:
        with Path(found.path).open("rb") as stream:
            return cache.key_of(_readers(), repr(found), settings, hashlib.file_digest(stream, "sha256").digest())
    except OSError:
        return b""


@functools.cache
def _readers() -> bytes:
    """A key for the code that reads: this package's, and the versions of the installed libraries."""
    package = Path(__file__).parent
    sources = sorted([*package.rglob("*.py"), *package.parent.glob("*.py"), *package.parent.glob("support/*.py")])
    libraries = sorted(each.name for folder in sys.path for each in Path(folder).glob("*.dist-info"))
    return cache.key_of(sys.version, *libraries, *(each.read_bytes() for each in sources))


def _record(item: Document | Skipped) -> object:
    if isinstance(item, Skipped):
        return item
    return {each.name: getattr(item, each.name) for each in fields(item)} | {"columns": dict(item.columns)}


def _item(record: Any) -> Document | Skipped:
    if isinstance(record, list):
        return Skipped(*record)
    values: dict[str, Any] = {name: _tuples(value) for name, value in record.items()}
    values["blocks"] = tuple(Block(*each) for each in values["blocks"])
    return Document(**values)


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
