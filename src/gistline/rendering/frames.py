"""Results as data frames."""

from importlib.util import find_spec
from typing import Any

import narwhals.stable.v2 as nw

from gistline.errors import OptionError
from gistline.rendering.cells import typed
from gistline.rendering.listings import Result
from gistline.rendering.tables import tables

LIBRARIES = ("pandas", "polars")


def frame(result: Result, table: str | None, library: str) -> Any:
    """One of a result's tables. In pandas, the index of "rows" holds the documents' ids."""
    made = tables(result)
    if table is not None and table not in made:
        raise OptionError(f"There is no table {table!r} in this result; choose one of {', '.join(made)}.")
    if library not in LIBRARIES:
        raise OptionError(f"library cannot be {library!r:.60}; give {' or '.join(LIBRARIES)}.")
    if not find_spec(library):
        raise OptionError(f"A data frame needs {library}, which is not installed; run: pip install {library}")
    header, *rows = typed(result, made[table or next(iter(made))], mixed=False)
    columns = {
        str(name): [list(row[place]) if isinstance(row[place], tuple) else row[place] for row in rows]  # type: ignore[call-overload]
        for place, name in enumerate(header)
    }
    native = nw.from_dict(columns, backend="pandas" if library == "pandas" else "polars").to_native()
    if table == "rows" and library == "pandas":
        native.index = [document.id for document in result.sources]
    return native
