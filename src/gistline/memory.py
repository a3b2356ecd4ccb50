"""The memory file of a scheduled briefing: what earlier runs have read, and the stories that they told."""

import json
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple

from gistline import files
from gistline.document import Document
from gistline.errors import ReadError
from gistline.known import Knowledge, Story, fingerprint
from gistline.results import Briefing

FORMAT, VERSION = "gistline-memory", 1
MOST_ITEMS, MOST_CHARACTERS, LONGEST_TEXT = 3000, 4_000_000, 20_000
"""The items that are kept with their text, so that they are known in other words too. The latest seen are kept."""
MOST_FINGERPRINTS = 100_000
"""Older items are known only word for word."""


class Item(NamedTuple):
    fingerprint: str
    text: str
    title: str | None
    date: str | None
    outlet: str | None
    story: str
    label: str


class Memory(NamedTuple):
    """Both lists start with what was seen last."""

    items: Sequence[Item] = ()
    fingerprints: Sequence[str] = ()

    def known(self) -> Knowledge:
        """The value for `known=`."""
        documents = (Document(i.text, i.fingerprint, i.title, date=i.date, outlet=i.outlet) for i in self.items)
        stories = {item.fingerprint: Story(item.story, item.label) for item in self.items}
        return Knowledge(tuple(documents), stories, frozenset(self.fingerprints))

    def after(self, briefing: Briefing) -> "Memory":
        """The memory of someone who has read a briefing too."""
        earlier = {item.fingerprint: item for item in self.items}
        items: dict[str, Item] = {}
        for item in _told(briefing):
            items.setdefault(item.fingerprint, item)
        # What was in no issue was never shown. It is not offered again, but the same news from another outlet is new.
        passed = {*briefing.known, *(() if briefing.query else (*briefing.unassigned, *briefing.general))}
        others = [fingerprint(document) for document in briefing.sources if document.id in passed]
        items |= {each: earlier[each] for each in others if each in earlier and each not in items}
        fingerprints = dict.fromkeys([*items, *others, *self.fingerprints])
        latest = [*items.values(), *(item for item in self.items if item.fingerprint not in items)][:MOST_ITEMS]
        fitting = takewhile(lambda size: size <= MOST_CHARACTERS, accumulate(len(item.text) for item in latest))
        return Memory(latest[: len([*fitting])], [*islice(fingerprints, MOST_FINGERPRINTS)])


def _told(briefing: Briefing) -> Iterator[Item]:
    """The documents of the issues, in order of rank."""
    documents = {document.id: document for document in briefing.sources}
    for issue in briefing.issues:
        for each in map(documents.__getitem__, issue.documents):
            text = each.text[:LONGEST_TEXT]
            yield Item(fingerprint(each), text, each.title, each.date, each.outlet, issue.id, issue.label)


def load(path: str | Path) -> Memory:
    """The memory in a file. One that does not exist yet is empty."""
    try:
        content = Path(path).read_bytes()
    except FileNotFoundError:
        return Memory()
    except OSError as error:
        raise ReadError(f"Cannot read the memory {path}: {error.strerror}; name a file.") from None
    try:
        return _parsed(json.loads(content), path) if content else Memory()
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ReadError(f"{path} is not a memory of Gistline's, or is damaged; name a new file.") from None


def _parsed(stored: Any, path: str | Path) -> Memory:
    if stored["format"] != FORMAT:
        raise ValueError
    if stored["version"] != VERSION:
        raise ReadError(f"The memory {path} was written by a later Gistline; upgrade, or name a new file.")
    memory = Memory([Item(**item) for item in stored["items"]], stored["fingerprints"].split())
    if not all(isinstance(field, str | None) for item in memory.items for field in item):
        raise ValueError
    return memory


def save(path: str | Path, memory: Memory) -> None:
    """Replace the file in one step, so that a kill or a full disk leaves the old one whole."""
    items = [item._asdict() for item in memory.items]
    stored = {"format": FORMAT, "version": VERSION, "items": items, "fingerprints": " ".join(memory.fingerprints)}
    files.write(path, json.dumps(stored, indent=0) + "\n")
