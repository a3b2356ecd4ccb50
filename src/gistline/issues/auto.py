"""The `auto` method: it tells what kind of pile it has, and finds stories, sub-themes or the themes of reviews."""

import numpy as np

from gistline.errors import OptionError
from gistline.issues import weighting
from gistline.issues.converged import Converged
from gistline.issues.pile import Pile
from gistline.issues.quotes import Scorer
from gistline.issues.reviews import Reviews
from gistline.issues.sections import Sections, sections
from gistline.issues.stories import Stories
from gistline.issues.subthemes import Subthemes, passages

_FEWEST_WORDS = 300  # a shorter story has no sub-themes


def converge(pile: Pile, query: str | None, scorer: Scorer) -> Converged:
    """A pile's issues. With a query, only what bears on it takes part."""
    asked = [term for term in pile.index.content_words(query) if len(term.tokens)] if query else []
    documents = pile.counted
    if query:
        units = pile.whole(documents)
        scores = weighting.relevant(weighting.relevance(pile, units, asked))
        if not scores.any():
            raise OptionError(f"No document holds a word of the query {query!r:.60}; try other words.")
        documents = np.isin(np.arange(len(documents)), units.documents[scores > 0])
    units = pile.whole(documents)
    if pile.reviews and (reviews := Reviews(pile, units, asked)).groups:
        return reviews
    if pile.counted.sum() == 1 and not query and (parts := sections(pile)):
        return Sections(pile, parts, scorer)
    stories = Stories(pile, units, asked, scorer)
    if pile.sizes[documents].sum() >= _FEWEST_WORDS and stories.is_one_story():
        units = passages(pile, documents)
        if query:
            bearing = np.append(weighting.relevance(pile, units, asked) > 0, False)
            units = pile.units(np.diff(units.of, prepend=-1) != 0, bearing[units.of]) if bearing.any() else units
        if len((subthemes := Subthemes(pile, units, asked, scorer)).groups) > 1:
            return subthemes
    return stories.named()
