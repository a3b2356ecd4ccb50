"""Stock teasers, such as "Read the full story on our website", which say nothing of their own item."""

from collections import defaultdict
from collections.abc import Sequence

from gistline.document import Document

_FEWEST_HEADLINES = 3  # An outlet may run one report under two headlines.
_LONGEST = 300  # in characters; a longer text under many headlines is a reprint


def with_stock_teaser(documents: Sequence[Document]) -> list[int]:
    """The places of the items whose whole text their outlet puts under other headlines too."""
    places: defaultdict[tuple[str | None, str], list[int]] = defaultdict(list)
    for place, document in enumerate(documents):
        if document.title and document.row is None and len(document.text) <= _LONGEST:
            places[document.outlet, document.text].append(place)
    repeated = (own for own in places.values() if len(own) >= _FEWEST_HEADLINES)
    shared = (own for own in repeated if _are_unrelated({documents[place].title or "" for place in own}))
    return sorted(place for own in shared for place in own)


def _are_unrelated(headlines: set[str]) -> bool:
    """Whether there are several headlines and no word is in them all, as one would be in a headline's versions."""
    words = [set(headline.casefold().split()) for headline in headlines]
    return len(words) >= _FEWEST_HEADLINES and not set.intersection(*words)
