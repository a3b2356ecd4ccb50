"""What the app says under Files: what was read, from which columns, and what was not."""

from collections import Counter, defaultdict

from gistline.document import Document, Reading
from gistline.index.columns import Columns
from gistline.rendering.html.naming import Names
from gistline.rendering.records import Record
from gistline.rendering.wording import counted, noun_of
from gistline.web.inputs import Inputs
from gistline.web.rewording import for_the_screen


def contents_of(documents: Reading, inputs: Inputs, columns: Columns) -> Record:
    names = Names(documents, with_ids=True)
    origins = [origin for origin in dict.fromkeys(document.origin for document in documents) if origin]
    # Each day's copy of a feed may have the same name.
    uploaded = Counter(path for path, _ in inputs.uploads)
    files = sum(uploaded[origin] or 1 for origin in origins)
    fixed = {document.origin for document in inputs.given}
    unread = {skip.origin for skip in documents.skipped}.difference(origins)
    waiting: dict[str, Record] = {
        origin: {"columns": offered, "used": {}} for origin, offered in inputs.columns_offered(unread).items()
    }
    return {
        "name": names.origin(origins[0]) if files == 1 else counted(files, "file") if origins else "",
        "size": counted(len(documents), noun_of(documents)),
        "noun": noun_of(documents),
        "tables": [
            {"origin": origin, "name": names.origin(origin), "fixed": origin in fixed}
            | {"dateOrder": inputs.chosen.get(origin, {}).get("date_order")}
            | {"settled": inputs.settled(origin, origin in uploaded)}
            | table
            for origin, table in (waiting | _tables(documents, columns)).items()
        ],
        "skipped": [names.skip_note(skip)._asdict() for skip in documents.skipped],
    }


def _tables(documents: Reading, whole: Columns) -> dict[str, Record]:
    """Each table's columns, and those in use."""
    rows: defaultdict[str, list[Document]] = defaultdict(list)
    for document in documents:
        if document.origin and document.columns:
            rows[document.origin].append(document)
    return {origin: _described(whole if len(own) == len(documents) else Columns(own)) for origin, own in rows.items()}


def _described(columns: Columns) -> Record:
    ratings = columns.ratings
    return {
        "columns": columns.names,
        "used": columns.used,
        "texts": columns.texts,
        "notes": list(map(for_the_screen, columns.notes)),
        "datesUnclear": any("--date-order" in note for note in columns.notes),
        "ends": ratings and [ratings.words.get(end) or f"{end:g}" for end in (ratings.low, ratings.high)],
        "bestRating": columns.best_rating,
    }
