"""Names for a set of documents. They are made from its content, so that they are the same after a restart."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256

from gistline.document import Document, Reading
from gistline.web.inputs import Inputs

_LENGTH = 20  # hex digits; browsers hold edits under keys of this length


def edits_key(documents: Sequence[Document]) -> str:
    """What the browser saves edits under. It follows every text and cell, but not the files' places or order."""
    return _digest(sorted(map(_content, documents)))


def workspace_id(key: str, documents: Reading, inputs: Inputs, added: Sequence[int]) -> str:
    """Two sets share this only if nothing that the app shows, exports or could read again differs between them."""
    details = (repr((d.id, d.origin, d.link, d.date, d.outlet, d.row, d.pages, d.times, d.blocks)) for d in documents)
    uploads = (f"{path}\0{sha256(data).hexdigest()}" for path, data in inputs.uploads)
    chosen = sorted((origin, sorted(roles.items())) for origin, roles in inputs.chosen.items())
    rest = repr((documents.skipped, inputs.paths, chosen, inputs.is_sample, added))
    return _digest([key, rest, *details, *uploads])


def earlier_keys(documents: Sequence[Document]) -> list[str]:
    """Where earlier versions may have stored these documents' edits. Format 1 knew a dropped file by its name alone."""
    namings = dict.fromkeys([tuple(d.id for d in documents), tuple(d.id.rpartition("/")[2] for d in documents)])
    first = [_digest(f"{id}\0{d.title}\0{d.text}" for id, d in zip(ids, documents, strict=True)) for ids in namings]
    return [f"2:{_digest(map(_content, documents))}", *first]


def renamed(ids: Iterable[str], before: Sequence[Document], after: Sequence[Document]) -> dict[str, str]:
    """What some documents are called once more files are read with them. A row's id then gains its file's name."""
    wanted = set(ids)
    if not wanted:
        return {}
    now = {place: document.id for place, document in _placed(after)}
    return {d.id: now[place] for place, d in _placed(before) if d.id in wanted and place in now}


def added(before: Sequence[Document], after: Sequence[Document]) -> list[int]:
    """The places of the documents that more files have brought. Today's feed may have the same name as yesterday's."""
    earlier = {place for place, _ in _placed(before)}
    return [number for number, (place, _) in enumerate(_placed(after)) if place not in earlier]


def _placed(documents: Sequence[Document]) -> Iterator[tuple[object, Document]]:
    """Each document with what tells it from the others, its id aside."""
    seen = Counter[object]()
    for document in documents:
        content = document.origin, document.row, document.text
        seen[content] += 1
        yield (content, seen[content]), document


def _content(document: Document) -> str:
    return repr((document.id, document.title, document.text, *document.columns.items()))


def _digest(parts: Iterable[str]) -> str:
    digest = sha256()
    for part in parts:
        digest.update(f"{part}\0".encode(errors="replace"))
    return digest.hexdigest()[:_LENGTH]
