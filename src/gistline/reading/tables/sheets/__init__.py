"""What is read from a workbook's own parts, since calamine does not give it, or not before it has taken the memory."""

from gistline.reading.formats.office.containers import Archive
from gistline.reading.tables.sheets import excel, opendocument
from gistline.reading.tables.sheets.sheet import Sheet

__all__ = ["Sheet", "sheets_of"]


def sheets_of(content: bytes) -> dict[str, Sheet]:
    """Each sheet that will be loaded, by name, once it is known to be within the limits.

    The binary formats give none. XLSB is only checked, and XLS cannot span more than 17 million cells.
    """
    if not content.startswith(b"PK"):
        return {}
    archive = Archive(content)
    if "content.xml" in archive:
        sheets = dict(opendocument.sheets(archive))
    elif "xl/workbook.bin" in archive:
        for name, sheet in excel.binary_sheets(archive):
            sheet.check(name, len(content))
        return {}
    else:
        sheets = dict(excel.sheets(archive))
    for name, sheet in sheets.items():
        sheet.check(name, len(content))
    return sheets
