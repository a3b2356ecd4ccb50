"""Whether a further quote adds a fact to a story, beyond its headline and the quotes before it."""

import numpy as np
from scipy import sparse

from gistline.describing.quotes.pool import Pool
from gistline.support.arrays import Floats, Ints
from gistline.text.exact import on_grid

_SYNONYMS = (0.3, 0.6)  # the cosines between which a word goes from new to said already
_NEW_WORDS = (2.5, 5.0)  # the content words between which a sentence goes from adding nothing to adding a fact
_NEW_SHARE = (0.3, 0.55)  # and the share of its content words
_COMPARED = 40  # the best sentences; no story has room for more


def added(pool: Pool, places: Ints) -> Floats:
    """For some sentences, best first: how surely each column's adds a fact to each row's, from 0 to 1."""
    words = pool.words[places[:_COMPARED]]
    used = np.unique(words.indices)
    words, terms = sparse.csr_array(words[:, used]), pool.terms[used]
    vectors = on_grid(pool.index.vectors.spelled(terms))
    alike = np.interp(vectors @ vectors.T, _SYNONYMS, (0, 1))
    in_headline = pool.corpus.terms_in(pool.group.headline or "")[terms]
    said = np.array([alike[held | in_headline].max(axis=0, initial=0) for held in words.toarray() > 0])
    weights = pool.index.vectors.strengths[terms].clip(max=1)
    new = (words @ ((1 - said) * weights).T).T
    shares = new / (words @ weights).clip(1e-9)
    found = np.ones((len(places), len(places)))
    found[: len(new), : len(new)] = np.interp(new, _NEW_WORDS, (0, 1)) * np.interp(shares, _NEW_SHARE, (0, 1))
    return found.round(5)
