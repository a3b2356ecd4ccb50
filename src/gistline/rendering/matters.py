"""What a briefing of minutes says of each matter, the same in every format."""

import re
from collections.abc import Mapping

from gistline.document import Document
from gistline.rendering import citations, wording
from gistline.rendering.safety import line
from gistline.rendering.sections import shown
from gistline.results import Issue, Sentence

ROLES = {"decided": "Decided", "to do": "To do", None: "Discussed"}


def size(matter: Issue) -> str:
    """Such as "9 meetings, 3 Jan to 17 Apr 2024"."""
    return ", ".join(filter(None, [wording.counted(len(matter.documents), "meeting"), wording.span(matter.dates)]))


def stated(quote: Sentence, meeting: Document, matter: Issue) -> str:
    """Such as "Decided, 17 Apr 2024: The fee stays at £20."."""
    about = [ROLES[quote.role], citations.day(meeting), other_title(quote, matter)]
    return f"{', '.join(filter(None, about))}: {shown(quote)}"


def other_title(quote: Sentence, matter: Issue) -> str:
    """A quote's own title, unless the matter's label stands for it. "No objections" is only true of that title."""
    title = line(quote.heading or "")
    words, labelled = (set(re.findall(r"\w+", text.casefold())) for text in (title, matter.label))
    return "" if words <= labelled or labelled <= words or title in quote.text else f"under “{title}”"


def cells(matter: Issue, meetings: Mapping[str, Document]) -> dict[str, object]:
    """A matter's row in a table. Each role has a column, with a line for each of its quotes."""

    def dated(quote: Sentence) -> str:
        meeting = meetings[quote.document]
        place = ", ".join(filter(None, [citations.name(meeting), citations.place(quote, meeting)]))
        about = ", ".join(filter(None, [citations.day(meeting), other_title(quote, matter)]))
        return ": ".join(filter(None, [about, f"{shown(quote)} [{place}]"]))

    first, last = matter.dates or (None, None)
    quotes = {
        name.lower().replace(" ", "_"): "\n".join(dated(each) for each in matter.sentences if each.role == role) or None
        for role, name in ROLES.items()
    }
    return {"count": len(matter.documents), "first_day": first, "last_day": last, **quotes}
