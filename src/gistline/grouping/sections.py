"""The sections of one report, whose author has already found its sub-themes."""

import re

import numpy as np

from gistline.grouping import key_terms
from gistline.grouping.base import Group
from gistline.index.core import Index
from gistline.index.units import Units, runs
from gistline.support.arrays import Mask
from gistline.text import flags, layout
from gistline.text.corpus import Corpus
from gistline.text.scripts import flatten

_FEWEST_SECTIONS = 3  # fewer say less than sub-themes would
_MOST_SECTIONS = 20  # more do not fit on a page
_FEWEST_WORDS = 25  # of a section that is worth an issue
_MOST_WORDS = 15_000  # a longer section is a document in itself
_LARGEST_SHARE = 0.5  # of the prose; if one section has more, the headings do not divide it
_LONGEST_LABEL = 12  # words
_EXCLUSIVITY = 0.7  # how much a key term gains by being used in no other section
_NUMBERING = re.compile(
    r"^(?:(?i:chapter|part|section) \w+\b[.:]?|[\d.]*\d\.?(?= )|[IVXA-Z]+\.[\d.]*(?= )"
    r"|[一二三四五六七八九十]+、|第\w{1,3}[章节節])\s*"
)


def headed_parts(corpus: Corpus, documents: Mask) -> Units | None:
    """Some documents' headed sections, if they are few enough for a page and divide the prose fairly."""
    heading = _headings(corpus)
    section = heading.cumsum()
    kept = documents[corpus.sentence_documents]
    words = np.bincount(section, corpus.words * (kept & ~corpus.noise))
    ample = words >= _FEWEST_WORDS
    fair = words.max() <= min(_LARGEST_SHARE * words[ample].sum(), _MOST_WORDS)
    if not fair or not _FEWEST_SECTIONS <= ample.sum() <= _MOST_SECTIONS:
        return None
    return runs(corpus, heading, kept & ample[section])


def sections(index: Index, units: Units) -> list[Group]:
    """Each section as an issue, the longest first, labelled by its heading."""
    ranked = np.argsort(-units.prose_words, kind="stable")
    weights, headings = key_terms.TermWeights(index, units), _headings(index.corpus)
    groups = key_terms.groups(weights, np.arange(len(units)), ranked, np.zeros(len(units)), _EXCLUSIVITY)
    labels = [_label(index.corpus, first) if headings[first] else "" for first in units.bounds[ranked, 0].tolist()]
    # A heading that recurs, such as "Summary", tells none of its sections from another.
    unique = [label * (sum(label.casefold() == other.casefold() for other in labels) == 1) for label in labels]
    return [group._replace(label=label) for group, label in zip(groups, unique, strict=True)]


def _label(corpus: Corpus, heading: int) -> str:
    """A heading without its number, or nothing if that leaves no name."""
    text = _NUMBERING.sub("", flatten(corpus.sentence_text(heading)))
    return text if corpus.words[heading] <= _LONGEST_LABEL and any(map(str.isalpha, text)) else ""


def _headings(corpus: Corpus) -> Mask:
    """A line that ends in a colon opens a list, not a section."""
    mask: Mask = (corpus.kinds == layout.HEADING) & (corpus.gaps[corpus.sentence_bounds[1:]] & flags.COLON == 0)
    return mask
