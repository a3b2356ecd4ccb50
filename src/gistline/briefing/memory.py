"""The memory file of a scheduled briefing: the stories that earlier runs told, or the periods that they counted."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from gistline.document import Document
from gistline.errors import GistlineError, ReadError
from gistline.grouping.known import Knowledge, Story, fingerprint
from gistline.results import Briefing
from gistline.support import files

if TYPE_CHECKING:
    from gistline.feedback.history import History

FORMAT = "gistline-memory"
VERSION = 2  # Version 1 is read too.
MOST_ITEMS = 3000  # The latest are kept with their text, so that they are known in other words too.
MOST_CHARACTERS = 4_000_000  # of those in all, since every run analyses them again
LONGEST_TEXT = 20_000  # characters of one item, so that a book does not push out the others
MOST_FINGERPRINTS = 100_000  # Older items are known only word for word.


class Item(NamedTuple):
    fingerprint: str
    text: str
    title: str | None
    date: str | None
    outlet: str | None
    story: str
    label: str
    shown: str | None = None
    """The headline and the quotes that the reader was shown of it. None stands for all of it."""


class Memory(NamedTuple):
    """Both lists start with what was seen last."""

    items: Sequence[Item] = ()
    fingerprints: Sequence[str] = ()
    last_run: str = ""
    """A digest of the last run's items and options, by which a retry is known."""
    history: "History | None" = None
    """The periods of feedback."""

    def known(self) -> Knowledge:
        """The value for `known=`."""
        documents = [Document(i.text, i.fingerprint, i.title, date=i.date, outlet=i.outlet) for i in self.items]
        shown = (
            whole if item.shown is None else Document(item.shown, whole.id)
            for item, whole in zip(self.items, documents, strict=True)
            if item.shown != ""
        )
        stories = {item.fingerprint: Story(item.story, item.label) for item in self.items}
        return Knowledge(tuple(documents), stories, frozenset(self.fingerprints), tuple(shown), self.history)

    def after(self, briefing: Briefing) -> "Memory":
        """The memory of someone who has read a briefing too."""
        if briefing._history:
            has_period = briefing.periods and briefing.periods[-1].rows
            return self._replace(history=briefing._history()) if has_period else self
        earlier = {item.fingerprint: item for item in self.items}
        items: dict[str, Item] = {}
        for item in _told(briefing):
            items.setdefault(item.fingerprint, item)
        passed = set(briefing.known)
        others = [fingerprint(document) for document in briefing.sources if document.id in passed]
        items |= {each: earlier[each] for each in others if each in earlier and each not in items}
        fingerprints = dict.fromkeys([*items, *others, *self.fingerprints])
        latest = [*items.values(), *(item for item in self.items if item.fingerprint not in items)][:MOST_ITEMS]
        fitting = takewhile(lambda size: size <= MOST_CHARACTERS, accumulate(map(_size, latest)))
        return Memory(latest[: len([*fitting])], [*islice(fingerprints, MOST_FINGERPRINTS)], history=self.history)


def _size(item: Item) -> int:
    return len(item.text) + len(item.shown or "")


def _told(briefing: Briefing) -> Iterator[Item]:
    """The documents of the issues that were quoted, in order of rank."""
    documents = {document.id: document for document in briefing.sources}
    quotes = defaultdict(list)
    for sentence in (sentence for issue in briefing.issues for sentence in issue.sentences):
        quotes[sentence.document].append(sentence.text)
    for issue in (issue for issue in briefing.issues if issue.sentences):
        for each in map(documents.__getitem__, issue.documents):
            text = each.text[:LONGEST_TEXT]
            # A quoted item's headline is shown among the sources.
            headline = each.title if each.id in quotes or each.title == issue.headline else None
            shown = "\n\n".join(filter(None, [headline, *quotes.get(each.id, ())]))
            yield Item(fingerprint(each), text, each.title, each.date, each.outlet, issue.id, issue.label, shown)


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
    except ReadError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError, GistlineError):
        raise ReadError(f"{path} is not a memory of Gistline's, or is damaged; name a new file.") from None


def _parsed(stored: Any, path: str | Path) -> Memory:
    if stored["format"] != FORMAT:
        raise ValueError
    if stored["version"] not in (1, VERSION):
        raise ReadError(f"The memory {path} was written by a later Gistline; upgrade, or name a new file.")
    memory = Memory(
        [Item(**item) for item in stored["items"]], stored["fingerprints"].split(), stored.get("last_run", "")
    )
    if not all(isinstance(field, str | None) for item in memory.items for field in item):
        raise ValueError
    if "feedback" in stored:
        from gistline.feedback.history import restored

        memory = memory._replace(history=restored(stored["feedback"]))
    return _with_headlines(memory) if stored["version"] == 1 else memory


def _with_headlines(memory: Memory) -> Memory:
    """Version 1 left headlines out of its fingerprints. They are taken again for the items that it kept whole."""
    whole = (item for item in memory.items if len(item.text) < LONGEST_TEXT)
    renewed = {item.fingerprint: fingerprint(Document(item.text, title=item.title)) for item in whole}
    items = [item._replace(fingerprint=renewed.get(item.fingerprint, item.fingerprint)) for item in memory.items]
    return Memory(items, [renewed.get(each, each) for each in memory.fingerprints])


def save(path: str | Path, memory: Memory) -> None:
    """Replace the file in one step, so that a kill or a full disk leaves the old one whole."""
    items = [item._asdict() for item in memory.items]
    stored: dict[str, object] = {
        "format": FORMAT,
        "version": VERSION,
        "items": items,
        "fingerprints": " ".join(memory.fingerprints),
    }
    if memory.history:
        from gistline.feedback import history

        stored["feedback"] = history.stored(memory.history)
    files.write(path, json.dumps(stored | {"last_run": memory.last_run}, indent=0) + "\n")
