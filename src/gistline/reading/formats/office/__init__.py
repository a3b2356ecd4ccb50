"""Word processors' files, slides and e-books. Notes at the foot or the end are left out.

Each is read from its own structure, since converters lose what is hidden, struck out, raised or drawn as a symbol.
"""

import re
from collections.abc import Iterator
from importlib import import_module

from gistline.document import Document, Skipped
from gistline.reading.file import File, checked_archive, damaged

_READERS = {"docx": "docx", "pptx": "pptx", "odt": "odf", "odp": "odf", "epub": "epub", "doc": "doc", "ppt": "ppt"}


def read(file: File) -> Iterator[Document | Skipped]:
    from gistline.reading.formats.office.containers import kind_of

    content = checked_archive(file)
    module = "rtf" if re.match(rb"\s*\{\\rt", content) else _READERS.get(kind_of(content) or "")
    if module is None:
        raise damaged("an office document")
    yield from import_module(f"{__name__}.{module}").read(content)
