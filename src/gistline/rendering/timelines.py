"""What a timeline shows of each day beside its sentences, the same in every format."""

from gistline.document import Document
from gistline.rendering import citations
from gistline.results import Day, Sentence, Timeline


def coverage(timeline: Timeline, day: Day) -> str:
    """How much was published on a day, such as "12 articles"; or "" if nothing was."""
    count = timeline.volume.get(day.date, 0)
    noun = "row" if timeline.sources and timeline.sources[0].row is not None else "article"
    return f"{count:,} {noun}{'' if count == 1 else 's'}" if count else ""


def headline(sentence: Sentence, document: Document) -> str:
    """The headline to show before a sentence of an article's first paragraph, which is written to be read under it."""
    return citations.title(document) if document.title and sentence.paragraph == 1 else ""


def byline(day: Day, document: Document) -> str:
    """Who reported it, and when if that was on another day: "yesterday" in a sentence counts from then."""
    published = (document.date or "")[:10]
    return ", ".join(filter(None, [document.outlet, published if published != day.date.isoformat() else None]))
