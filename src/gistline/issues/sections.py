"""The sections of one report, whose author has already found its sub-themes."""

import re

import numpy as np

from gistline.issues import labels
from gistline.issues.clusters import Clusters
from gistline.issues.pile import Group, Pile, Units
from gistline.issues.quotes import Scorer
from gistline.text import flags, layout
from gistline.text.corpus import Corpus
from gistline.text.flags import Mask
from gistline.text.scripts import flatten

_MOST_SECTIONS = 20
_FEWEST_WORDS, _MOST_WORDS = 25, 15_000
_NUMBERING = re.compile(
    r"^(?:(?i:chapter|part|section) \w+\b[.:]?|[\d.]*\d\.?(?= )|[IVXA-Z]+\.[\d.]*(?= )"
    r"|[一二三四五六七八九十]+、|第\w{1,3}[章节節])\s*"
)


def sections(pile: Pile) -> Units | None:
    """A lone document's headed sections, if they are few enough for a page and divide its prose fairly."""
    corpus = pile.corpus
    heading = _headings(corpus)
    section = heading.cumsum()
    kept = pile.counted[corpus.sentence_documents]
    words = np.bincount(section, corpus.words * (kept & ~corpus.noise))
    ample = words >= _FEWEST_WORDS
    if not 3 <= ample.sum() <= _MOST_SECTIONS or words.max() > min(0.5 * words[ample].sum(), _MOST_WORDS):
        return None
    return pile.units(heading, kept & ample[section])


class Sections(Clusters):
    """A unit is a section, and each is an issue."""

    in_passages = True

    def __init__(self, pile: Pile, units: Units, scorer: Scorer) -> None:
        super().__init__(pile, units, (), scorer)
        count = len(units.documents)
        groups = self.described(np.arange(count), np.argsort(-self.lengths, kind="stable"), np.zeros(count))
        self.groups = labels.distinct([group._replace(label=self._label(group)) for group in groups])

    def _label(self, group: Group) -> str:
        """The heading without its number, or the best terms if that leaves nothing."""
        corpus, first = self.corpus, self.units.bounds.item(group.units[0], 0)
        heading = _NUMBERING.sub("", flatten(corpus.sentence_text(first)))
        usable = _headings(corpus)[first] and corpus.words[first] <= 12 and any(map(str.isalpha, heading))
        return heading if usable else group.label


def _headings(corpus: Corpus) -> Mask:
    """A line that ends in a colon opens a list, not a section."""
    mask: Mask = (corpus.kinds == layout.HEADING) & (corpus.gaps[corpus.sentence_bounds[1:]] & flags.COLON == 0)
    return mask
