"""What a timeline shows of each day beside its sentences, the same in every format."""

import re

from gistline.document import Document
from gistline.rendering import citations, wording
from gistline.results import Day, Sentence, Timeline

_REPEATED = 0.6  # of a headline's words, from which the sentence under it says the same


def coverage(timeline: Timeline, day: Day) -> str:
    """How much was published on a day, such as "12 documents"; or "" if nothing was."""
    count = timeline.volume.get(day.date, 0)
    return wording.counted(count, wording.noun_of(timeline.sources)) if count else ""


def headline(sentence: Sentence, document: Document) -> str:
    """The headline to show before a sentence of an article's first paragraph, which is written to be read under it.

    A sentence that repeats most of its headline needs none. In minutes and reports, its heading stands in for one.
    """
    if sentence.heading and not document.outlet and sentence.heading not in sentence.text:
        return sentence.heading
    opens = document.text.find("\n\n", 0, sentence.start) < 0
    if not (opens and document.title):
        return ""
    words, said = _stems(document.title), _stems(sentence.text)
    is_repeated = document.title == document.text or (words and len(words & said) >= _REPEATED * len(words))
    return "" if is_repeated else citations.title(document)


def _stems(text: str) -> set[str]:
    """The first letters of each word that has enough of them, which leaves out endings and most stop words."""
    return set(re.findall(r"\b\w{4,5}", text.casefold()))


def byline(day: Day, document: Document) -> str:
    """Who reported it, and when if that was on another day: "yesterday" in a sentence counts from then."""
    published = (document.date or "")[:10]
    elsewhen = published[:4].isdigit() and published != day.date.isoformat()
    return ", ".join(filter(None, [document.outlet, wording.period(published) if elsewhen else None]))
