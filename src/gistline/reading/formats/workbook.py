"""Excel and OpenDocument spreadsheets."""

import io
from collections.abc import Iterator
from dataclasses import replace

import python_calamine as calamine

from gistline.document import Document, Skipped
from gistline.reading.file import File, Unreadable, checked_archive, locked
from gistline.reading.tables.columns import Unclear
from gistline.reading.tables.rows import cell_text, from_grid

# A sheet of fewer rows, beside a larger one, is taken for notes.
_NOTES = 20


def read(file: File) -> Iterator[Document | Skipped]:
    """The sheet with the most text and any with the same columns, or every sheet with the column that was named."""
    tables: dict[str, list[Document]] = {}
    faults: list[tuple[int, Unreadable]] = []
    for sheet in _sheets(file):
        try:
            grid = ([cell if type(cell) is str else cell_text(cell) for cell in row] for row in sheet.iter_rows())
            if sheet.height and (rows := list(from_grid(grid, file.wanted.text))):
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


def _sheets(file: File) -> Iterator[calamine.CalamineSheet]:
    try:
        with calamine.load_workbook(io.BytesIO(checked_archive(file))) as book:
            for sheet in book.sheets_metadata:
                if sheet.visible == calamine.SheetVisibleEnum.Visible and sheet.typ == calamine.SheetTypeEnum.WorkSheet:
                    yield book.get_sheet_by_name(sheet.name, load_merged_cells=False)
    except calamine.PasswordError:
        raise locked() from None
    except calamine.CalamineError as error:
        if "limit" in str(error):
            raise Unreadable("a sheet spans more cells than the limit; delete stray cells far from the table") from None
        raise
