"""What a timeline shows of each day beside its sentences, the same in every format."""

from gistline.document import Document
from gistline.rendering import citations, findings
from gistline.results import Day, Sentence, Timeline


def coverage(timeline: Timeline, day: Day) -> str:
    """How much was published on a day, such as "12 documents"; or "" if nothing was."""
    count = timeline.volume.get(day.date, 0)
    return findings.counted(count, findings.noun_of(timeline.sources)) if count else ""


def headline(sentence: Sentence, document: Document) -> str:
    """The headline to show before a sentence of an article's first paragraph, which is written to be read under it."""
    opens = document.text.find("\n\n", 0, sentence.start) < 0
    return citations.title(document) if opens and document.title and document.title != document.text else ""


def byline(day: Day, document: Document) -> str:
    """Who reported it, and when if that was on another day: "yesterday" in a sentence counts from then."""
    published = (document.date or "")[:10]
    elsewhen = published[:4].isdigit() and published != day.date.isoformat()
    return ", ".join(filter(None, [document.outlet, findings.period(published) if elsewhen else None]))
