"""The library's two list results, with the sources that rendering cites and accounts for."""

from collections.abc import Sequence
from typing import NamedTuple

from gistline.document import Document, Skipped
from gistline.results import Briefing, Keyphrase, Paragraph, Summary, Timeline


class Phrases(NamedTuple):
    """Key phrases, best first."""

    phrases: Sequence[Keyphrase]
    sources: Sequence[Document] = ()
    skipped: Sequence[Skipped] = ()


class Matches(NamedTuple):
    """The paragraphs that a backward search found, best first."""

    subject: str
    paragraphs: Sequence[Paragraph]
    sources: Sequence[Document]
    skipped: Sequence[Skipped] = ()
    more: bool = False
    """Further paragraphs were left out."""


Result = Summary | Briefing | Timeline | Phrases | Matches
