"""Results as data frames."""

from importlib.util import find_spec
from typing import Any

import narwhals.stable.v2 as nw

from gistline.errors import OptionError
from gistline.rendering import tables
from gistline.rendering.cells import typed
from gistline.rendering.listings import Result

LIBRARIES = ("pandas", "polars")


def frame(result: Result, table: str | None, library: str) -> Any:
    """One of a result's tables. In pandas, the index of "rows" holds the documents' ids."""
    make = tables.table(result, table)
    if library not in LIBRARIES:
        raise OptionError(f"library cannot be {library!r:.60}; give {' or '.join(LIBRARIES)}.")
    if not find_spec(library):
        raise OptionError(f"A data frame needs {library}, which is not installed; run: pip install {library}")
    header, *rows = typed(result, make, mixed=False)
    columns = {
        str(name): [list(row[place]) if isinstance(row[place], tuple) else row[place] for row in rows]  # type: ignore[call-overload]
        for place, name in enumerate(header)
    }
    native = nw.from_dict(columns, backend="pandas" if library == "pandas" else "polars").to_native()
    if table == "rows" and library == "pandas":
        native.index = [document.id for document in result.sources]
    return native
