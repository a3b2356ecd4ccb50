"""What the app says under Files: what was read, from which columns, and what was not."""

import ast
import re
from collections import defaultdict
from collections.abc import Sequence

from gistline.document import Document, Reading, Skipped
from gistline.index.columns import Columns
from gistline.rendering.findings import counted, noun_of
from gistline.rendering.html.naming import Names
from gistline.rendering.records import Record
from gistline.web.inputs import Inputs

_QUOTED = re.compile(r"""(?<!\w)(?:'(?:[^'\\]|\\.)+'|"(?:[^"\\]|\\.)+")""")
_FLAG = re.compile(r"(?:with )?(?<![\w'-])--(?:\w+-)?column\b")


def reworded(skip: Skipped) -> Skipped:
    """A reason that points to the screen's control, and not to the command's flag."""
    return Skipped(skip.origin, _FLAG.sub("under Files", skip.reason))


def contents_of(documents: Reading, inputs: Inputs) -> Record:
    names = Names(documents, with_ids=True)
    origins = [origin for origin in dict.fromkeys(document.origin for document in documents) if origin]
    fixed = {document.origin for document in inputs.given}
    return {
        "name": names.origin(origins[0]) if len(origins) == 1 else counted(len(origins), "file") if origins else "",
        "size": counted(len(documents), noun_of(documents)),
        "tables": [
            {"origin": origin, "name": names.origin(origin), "fixed": origin in fixed}
            | {"dateOrder": inputs.chosen.get(origin, {}).get("date_order")}
            | table
            for origin, table in _tables(documents).items()
        ],
        "skipped": [names.skip_note(reworded(skip))._asdict() for skip in documents.skipped],
    }


def _tables(documents: Reading) -> dict[str, Record]:
    """Each table's columns and those in use. Tables that wait for a text column come first."""
    rows: defaultdict[str, list[Document]] = defaultdict(list)
    for document in documents:
        if document.origin and document.columns:
            rows[document.origin].append(document)
    waiting = {skip.origin: names for skip in documents.skipped if (names := _offered(skip))}
    tables: dict[str, Record] = {origin: {"columns": names, "used": {}} for origin, names in waiting.items()}
    return tables | {origin: _columns(own) for origin, own in rows.items()}


def _columns(rows: Sequence[Document]) -> Record:
    columns = Columns(rows)
    return {
        "columns": columns.names,
        "used": columns.used,
        "datesUnclear": any("--date-order" in note for note in columns.notes),
    }


def _offered(skip: Skipped) -> list[str]:
    """The columns that a reason quotes, where it asks for one to be named."""
    return list(map(ast.literal_eval, _QUOTED.findall(skip.reason))) if "--column" in skip.reason else []
