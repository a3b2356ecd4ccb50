"""What is read from a workbook's own parts, since calamine does not give it, or not before it has taken the memory."""

from gistline.reading.formats.office.containers import COMPOUND_FILE, Archive, compound_file
from gistline.reading.tables.sheets import binary, excel, opendocument
from gistline.reading.tables.sheets.sheet import Sheet

__all__ = ["Sheet", "sheets_of"]


def sheets_of(content: bytes) -> dict[str, Sheet]:
    """Each sheet that will be loaded, by name, once it is known to be within the limits.

    XLS needs no check, since it cannot span more than 17 million cells.
    """
    if content.startswith(COMPOUND_FILE):
        with compound_file(content) as streams:
            # Excel 95's stream has another name, and its fonts are not read.
            return dict(binary.xls_sheets(streams.openstream("Workbook").read())) if streams.exists("Workbook") else {}
    if not content.startswith(b"PK"):
        return {}
    archive = Archive(content)
    if "content.xml" in archive:
        sheets = dict(opendocument.sheets(archive))
    elif "xl/workbook.bin" in archive:
        sheets = dict(binary.xlsb_sheets(archive))
    else:
        sheets = dict(excel.sheets(archive, len(content)))
    archive.check_sizes()
    for name, sheet in sheets.items():
        sheet.check(name, len(content))
    return sheets
