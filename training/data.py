"""Reading a corpus from the data folder, for the scripts that fit or measure."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def records(folder: Path, name: str) -> Iterator[dict[str, Any]]:
    """The cases of NAME.jsonl.gz."""
    with gzip.open(folder / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)
