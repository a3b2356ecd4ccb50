"""Which words stand for the thing that is reviewed. They are in many rows, and tell nothing of a row's subject."""

import numpy as np

from gistline.feedback.vocabulary import Use, Vocabulary
from gistline.meaning.senses import text_vectors
from gistline.support.arrays import Floats, Mask
from gistline.text.exact import on_grid

_COMMON = 0.08  # uses for each row, from which a word may be the product's
_EVIDENCE = 50  # and uses in all, since fewer cannot show that it goes with every subject
_COHESIVE = 0.14  # a word whose company is so unlike the table's is a subject
_MARKED = 0.12  # the share of its uses that follow "this" or have a capital, from which it is a kind or a name
_RIVAL = 0.04  # the share that follow "than", from which it is another product's
SYNONYMS = 0.65
"""The cosine from which two words mean the same."""

_POINTERS = frozenset("this these este esta dieses diese dieser ce cet cette 这家 这个 这款".split())
_THAN = frozenset("than als que 比".split())
_CHANGES = ("update", "version", "release", "feature", "policy", "bug", "error")
"""People point at these too, and they are subjects."""


def names_the_product(vocabulary: Vocabulary, meanings: Floats, cohesion: Floats, rows: int) -> Mask:
    """For each term, given its vector from the built-in table and the length of its context's."""
    spellings, counts = np.array([each.lower() for each in vocabulary.spellings]), vocabulary.holds.sum(axis=0)
    changes = (meanings @ on_grid(text_vectors(_CHANGES, ["en"])).T).max(axis=1) > SYNONYMS
    common = vocabulary.single & (counts >= max(_COMMON * rows, _EVIDENCE)) & (cohesion < _COHESIVE) & ~changes
    found, spoken = np.isin(spellings, sorted(_POINTERS)), np.array(vocabulary.languages)
    for term in common.nonzero()[0].tolist():
        uses = vocabulary.uses[term]
        if _share_after(uses, _POINTERS) > _MARKED:
            # Its translations and longer forms mean the same, but "location" beside "this place" does not.
            kin = np.char.startswith(spellings, spellings[term]) | (spoken != spoken[term])
            found |= kin & (meanings @ meanings[term] > SYNONYMS)
        elif _is_name(uses) and _share_after(uses, _THAN) < _RIVAL:
            found |= spellings == spellings[term]
    return found


def _share_after(uses: list[Use], words: frozenset[str]) -> float:
    return sum(use.before.lower() in words for use in uses) / len(uses)


def _is_name(uses: list[Use]) -> bool:
    """German gives every noun a capital, so it has no names."""
    capitals = sum(use.spelling.istitle() and use.before != "" and use.language != "de" for use in uses)
    return capitals > _MARKED * len(uses)
