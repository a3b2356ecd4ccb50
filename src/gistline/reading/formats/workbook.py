"""Excel and OpenDocument spreadsheets."""

import io
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import python_calamine as calamine

from gistline.document import Document, Skipped
from gistline.reading.file import File, Unreadable, checked_archive, locked
from gistline.reading.tables.cells import cell_text
from gistline.reading.tables.columns import Unclear
from gistline.reading.tables.header import Cells
from gistline.reading.tables.rows import Merged, from_grid
from gistline.reading.tables.sheets import Sheet, sheets_of

# A sheet of fewer rows, beside a larger one, is taken for notes.
_NOTES = 20


def read(file: File) -> Iterator[Document | Skipped]:
    """The sheet with the most text and any with the same columns, or every sheet with the column that was named."""
    tables: dict[str, list[Document]] = {}
    faults: list[tuple[int, Unreadable]] = []
    for sheet, part in _sheets(file):
        try:
            if sheet.height and (rows := list(from_grid(partial(_grid, sheet, part), file.wanted))):
                tables[sheet.name] = rows
        except Unreadable as fault:
            faults.append((sheet.height * sheet.width, fault))
    main = max(tables.values(), key=_weight, default=[])
    for size, failure in sorted(faults, key=lambda fault: -fault[0]):
        # A larger sheet that failed is more likely the data than this one is.
        is_rival = isinstance(failure, Unclear) or (len(main) < _NOTES and not file.wanted.text)
        if not main or (is_rival and size > _cells(main)):
            raise failure
    chosen = [
        name for name, rows in tables.items() if file.wanted.text or rows[0].columns.keys() == main[0].columns.keys()
    ]
    for name, rows in tables.items():
        if name in chosen:
            yield from rows if len(chosen) == 1 else (replace(row, id=f"{name}!{row.id}") for row in rows)
        elif len(rows) >= _NOTES:
            yield Skipped("", f"its sheet {name!r} has other columns and was left out; name its text with --column")


def _weight(rows: list[Document]) -> tuple[int, int]:
    return sum(len(row.text) for row in rows) if len(rows) >= _NOTES else 0, _cells(rows)


def _cells(rows: list[Document]) -> int:
    return (len(rows) + 1) * len(rows[0].columns)


def _sheets(file: File) -> Iterator[tuple[calamine.CalamineSheet, Sheet]]:
    content = checked_archive(file)
    parts = sheets_of(content)
    try:
        with calamine.load_workbook(io.BytesIO(content)) as book:
            for entry in book.sheets_metadata:
                if entry.visible != calamine.SheetVisibleEnum.Visible or entry.typ != calamine.SheetTypeEnum.WorkSheet:
                    continue
                part = parts.get(entry.name, Sheet())
                sheet = book.get_sheet_by_name(entry.name, load_merged_cells=part.merged is None)
                if part.merged is None:
                    part.merged = list(sheet.merged_cell_ranges or ())
                yield sheet, part
    except calamine.PasswordError:
        raise locked() from None
    except calamine.CalamineError as error:
        if "limit" in str(error):
            raise Unreadable("a sheet spans more cells than the limit; delete stray cells far from the table") from None
        raise


def _grid(sheet: calamine.CalamineSheet, part: Sheet) -> Iterator[Cells]:
    """A sheet's rows as it shows them: a merged cell's value is in every row that it spans."""
    left = (sheet.start or (0, 0))[1]
    starts: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in part.merged or ():
        if bottom > top and 0 <= column - left < sheet.width:
            starts.setdefault(top, []).append((column - left, bottom))
    spanning: dict[int, tuple[int, Merged]] = {}
    for number, values in enumerate(sheet.iter_rows()):
        row = [value if type(value) is str else cell_text(value) for value in values]
        for column, shown in part.shown.get(number, {}).items():
            if 0 <= column - left < len(row):
                row[column - left] = shown
        if spanning and any(row):
            spanning = {at: span for at, span in spanning.items() if span[0] >= number}
            for at, (_, value) in spanning.items():
                row[at] = value
        for at, bottom in starts.get(number, ()):
            spanning[at] = (bottom, Merged(row[at]))
        yield row
