"""The samples that the first screen offers. They are the files of examples/, which a wheel holds beside this module."""

from pathlib import Path
from typing import Literal

from gistline.web.inputs import Upload

Sample = Literal["reviews", "news", "report"]
_PATTERNS: dict[Sample, tuple[str, ...]] = {
    "reviews": ("reviews.csv",),
    "news": ("news/*.txt", "flood.rss"),
    "report": ("report.md",),
}
_INSTALLED = Path(__file__).with_name("examples")
_FOLDER = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[3] / "examples"


def files_of(sample: Sample) -> list[Upload]:
    """As if the user had dropped them."""
    return [(path.name, path.read_bytes()) for pattern in _PATTERNS[sample] for path in _FOLDER.glob(pattern)]
