"""Gistline turns one document, or thousands, into a page of the authors' own sentences."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gistline.document import Document
from gistline.errors import GistlineError

if TYPE_CHECKING:
    from gistline.calls import ask, brief, summarize
    from gistline.collection import Collection
    from gistline.news.timelines import timeline
    from gistline.phrases import keyphrases
    from gistline.reading import read
    from gistline.results import Briefing, Change, Day, Issue, Keyphrase, Paragraph, Sentence, Summary, Timeline
    from gistline.summarizing.summary import split, summarize_each

__all__ = [
    "Briefing",
    "Change",
    "Collection",
    "Day",
    "Document",
    "GistlineError",
    "Issue",
    "Keyphrase",
    "Paragraph",
    "Sentence",
    "Summary",
    "Timeline",
    "ask",
    "brief",
    "keyphrases",
    "read",
    "split",
    "summarize",
    "summarize_each",
    "timeline",
]

# Each of these loads on first use, so that a command pays only for what it runs.
_HOMES = {
    **dict.fromkeys(["Briefing", "Change", "Day", "Issue", "Keyphrase"], "results"),
    **dict.fromkeys(["Paragraph", "Sentence", "Summary", "Timeline"], "results"),
    "Collection": "collection",
    "ask": "calls",
    "brief": "calls",
    "keyphrases": "phrases",
    "read": "reading",
    "split": "summarizing.summary",
    "summarize": "calls",
    "summarize_each": "summarizing.summary",
    "timeline": "news.timelines",
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        from importlib.metadata import version

        return version("gistline")
    if name == "evaluation":
        return import_module("gistline.evaluation")
    if name not in _HOMES:
        raise AttributeError(f"module 'gistline' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"gistline.{_HOMES[name]}"), name)
    return globals()[name]
