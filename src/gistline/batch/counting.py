"""The totals of a batch that applied a codebook."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from gistline.batch.folder import BatchError, Folder
from gistline.grouping.issues_file import Topic
from gistline.reading.folders import BATCH_TOTALS
from gistline.rendering.records import dumps


@dataclass(frozen=True, slots=True)
class Total:
    """How many rows have a theme or a finding."""

    id: str
    label: str
    count: int
    share: float
    """Of the counted rows, from 0 to 1."""
    kind: str | None = None
    """Of a finding, as `Issue.kind`."""
    theme: str | None = None
    """The id of a finding's theme."""


@dataclass(frozen=True, slots=True)
class Totals:
    """The sums of a batch's records. Each is counted, set aside, repeated or an error."""

    counted: int
    set_aside: int
    """Blanks and non-answers."""
    repeated: int
    """Rows that have the id of another, which stands for them."""
    errors: int
    without_theme: int
    """Of the counted rows."""
    themes: tuple[Total, ...]
    """In the codebook's order, as are the findings."""
    findings: tuple[Total, ...]


def totals(output: str | Path) -> Totals:
    """The totals in the folder of a finished batch that applied a codebook."""
    try:
        stored = json.loads(Path(output, BATCH_TOTALS).read_bytes())
        codes = {name: tuple(Total(**each) for each in stored[name]) for name in ("themes", "findings")}
        return Totals(**stored | codes)
    except (OSError, ValueError, KeyError, TypeError):
        raise BatchError(
            f"{output} has no totals that can be read; run a batch there to its end, with issues or themes."
        ) from None


def write_totals(folder: Folder, codebook: Sequence[Topic]) -> None:
    counts = Counter[str]()
    for name in folder.parts():
        counts.update(folder.counts(name))

    def total(code: Topic, theme: str | None = None) -> Total:
        count = counts[code.id or ""]
        return Total(code.id or "", code.label or "", count, count / max(counts["counted"], 1), code.kind, theme)

    summed = Totals(
        **{name: counts[name] for name in ("counted", "set_aside", "repeated", "errors", "without_theme")},
        themes=tuple(map(total, codebook)),
        findings=tuple(total(finding, theme.id) for theme in codebook for finding in theme.points),
    )
    folder.keep(folder.path / BATCH_TOTALS, dumps(asdict(summed), indent=2) + "\n")
