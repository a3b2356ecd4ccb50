"""What the folders hold, a page at a time."""

from collections import Counter
from collections.abc import Sequence

from gistline.document import Document
from gistline.index.columns import Columns
from gistline.mcp.library import Snapshot
from gistline.mcp.replies import Reply, cut, largest
from gistline.rendering import citations
from gistline.rendering.listings import Matches
from gistline.rendering.records import Record, record
from gistline.rendering.safety import line
from gistline.rendering.wording import counted
from gistline.results import Paragraph

_COLUMNS_PER_ENTRY = 5  # a table names this many columns for each entry of the page, so a wide one fits a short page


def listed(snapshot: Snapshot, within: Sequence[str], offset: int, limit: int, tokens: int | None) -> Reply:
    """The same stretch of three lists: tables, documents and unread files. It is as long as the budget allows."""
    documents = snapshot.chosen(within)
    singles = [document for document in documents if within or document.row is None]
    rows = Counter(document.origin for document in documents if document.row is not None)
    firsts = {document.origin: document for document in reversed(documents) if document.row is not None}
    tables = [(file.name, rows[file.path], firsts[file.path]) for file in snapshot.files if file.path in rows]

    def reply_of(size: int) -> Reply:
        page = slice(offset, offset + size)
        shown, skipped = singles[page], documents.skipped[page]
        # A result's record describes each document that it cites, so this one cites those to be listed.
        cited = record(Matches("", [Paragraph("", one.id, 0, 0) for one in shown], shown, skipped))
        own = [_table(*table, size * _COLUMNS_PER_ENTRY) for table in tables[page]]
        more = page.stop < max(len(singles), len(tables), len(documents.skipped))
        data = {"sources": cited["sources"], "read": len(documents), "skipped": cited["skipped"], "tables": own}
        lines = [
            counted(len(documents), "document"),
            *map(_table_line, own),
            *map(described, shown),
            *(f"Skipped {origin}: {reason}." for origin, reason in skipped),
            *[f"There are more; give offset={page.stop}."] * more,
        ]
        return Reply("\n".join(map(line, lines)), data | {"more": more} | ({"next_offset": page.stop} if more else {}))

    return largest(reply_of, range(1, limit + 1), tokens)


def described(document: Document) -> str:
    return line(" | ".join(filter(None, [document.id, citations.title(document), document.date])))


def _table(name: str, rows: int, first: Document, most_columns: int) -> Record:
    used = Columns((first,)).used
    return {"file": name, "rows": rows, **cut("columns", list(first.columns), most_columns), "used": dict(used)}


def _table_line(table: Record) -> str:
    roles = {name: f" ({role})" for role, name in table["used"].items()}
    columns = ", ".join(name + roles.get(name, "") for name in table["columns"])
    more = f" and {table['columns_left_out']:,} more" if "columns_left_out" in table else ""
    return f"Table {table['file']}: {counted(table['rows'], 'row')}; columns: {columns}{more}"
