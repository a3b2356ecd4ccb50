"""The corpus's terms that stand for a query's keywords: by stem, by spelling or by meaning."""

from functools import cached_property

import numpy as np

from gistline.index.query import Query
from gistline.index.spelling import Spellings
from gistline.text import flags
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Mask

P = {"slo": 0.45, "shi": 0.9, "zlo": 0.3, "zhi": 1.1, "most": 0.8, "spell_all": 0}


class Matcher:
    def __init__(self, corpus: Corpus, vectors: object) -> None:
        self._corpus, self._vectors = corpus, vectors

    def strengths(self, query: Query) -> Floats:
        """How well each term stands for each keyword, from 0 to 1. Only the keyword's own stem has 1."""
        strengths = np.zeros((len(query.keywords), len(self._corpus.first_tokens)), np.float32)
        exact = query.terms[:, query.keywords]
        unspaced = query.flags[query.keywords] & flags.UNSPACED != 0
        loose = ((exact.max(0) < 0) | unspaced | bool(P["spell_all"])).nonzero()[0]
        if len(loose):
            found, terms, dice = self._spellings.like([query.words[place] for place in query.keywords[loose].tolist()])
            low, high = np.where(unspaced[loose[found]], [[P["zlo"]], [P["zhi"]]], [[P["slo"]], [P["shi"]]])
            strengths[loose[found], terms] = ((dice - low) / (high - low)).clip(0, P["most"]) * self._content[terms]
        strengths[(exact >= 0).nonzero()[1], exact[exact >= 0]] = 1
        return strengths

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self._corpus)

    @cached_property
    def _content(self) -> Mask:
        content: Mask = self._corpus.flags[self._corpus.first_tokens] & flags.STOP == 0
        return content
