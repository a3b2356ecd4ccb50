"""Whether a quote tells its story, and whether a further one adds a fact to the headline and the quotes before it."""

import numpy as np
from scipy import sparse

from gistline.budgets.sharing import Candidates
from gistline.describing.quotes.pool import Pool
from gistline.index.phrases import NAME_SHARE
from gistline.meaning import encoder
from gistline.support.arrays import Floats, Ints
from gistline.text.exact import on_grid

_SYNONYMS = (0.5, 0.75)  # the cosines between which a word goes from new to said already
_NEW_WORDS = (1.5, 4.0)  # the content words between which a sentence goes from adding nothing to adding a fact
_NEW_SHARE = (0.3, 0.5)  # and the share of its content words
_COMPARED = 40  # the best sentences; no story has room for more
_READ = 12  # the best sentences, which the encoder reads
_MOST_ITEM_WORDS = 80  # full articles are quoted by their words alone, which is quicker
_SAME_FACT = (0.64, 0.74)  # the encoder's cosines between which a sentence comes to repeat another
_ON_HEADLINE = (0.2, 0.7)  # and between which it comes to tell what the headline does
_OFF_HEADLINE = 0.15  # the factor for one that does not


def for_story(pool: Pool, places: Ints, found: Candidates) -> Candidates:
    """A story's candidates, which stand at `places` in its pool, such that each that is taken adds a fact."""
    corpus, units = pool.corpus, pool.grouping.units
    is_short = bool(np.median(units.words[pool.units]) <= _MOST_ITEM_WORDS)
    damping = _added(pool, places, is_short) * (1 if found.damping is None else found.damping)
    is_english = all(corpus.languages[each] == "en" for each in units.documents[pool.units].tolist())
    if len(places) < 2 or not (is_english and is_short):
        return found._replace(damping=damping)
    scores, read = found.scores.copy(), found.sentences[:_READ]
    vectors = encoder.embed([pool.group.headline or "", *map(corpus.sentence_text, read.tolist())])
    cosines = vectors @ vectors[1:].T
    damping[: len(read), : len(read)] *= np.interp(cosines[1:], _SAME_FACT, (1, 0))
    damping[:, len(read) :] = 0
    if pool.group.headline:
        scores[: len(read)] *= np.interp(cosines[0], _ON_HEADLINE, (_OFF_HEADLINE, 1))
        scores[len(read) :] *= _OFF_HEADLINE
    order = np.argsort(-scores, kind="stable")
    return Candidates(found.sentences[order], scores[order] / scores.max(), damping[order][:, order])


def _added(pool: Pool, places: Ints, by_meaning: bool) -> Floats:
    """For some sentences, best first: how surely each column's adds a fact to each row's, from 0 to 1."""
    words = pool.words[places[:_COMPARED]]
    used = np.unique(words.indices)
    words, terms = sparse.csr_array(words[:, used]), pool.terms[used]
    said = np.maximum(words.toarray(), pool.corpus.terms_in(pool.group.headline or "")[terms])
    weights = np.ones(len(terms))
    if by_meaning:
        vectors = on_grid(pool.index.vectors.spelled(terms))
        alike = np.interp(vectors @ vectors.T, _SYNONYMS, (0, 1))
        said = np.array([alike[held].max(axis=0, initial=0) for held in said > 0]).reshape(said.shape)
        weights = pool.index.vectors.strengths[terms].clip(max=1)
    new = (words @ ((1 - said) * weights).T).T
    # A quote has to repeat the story's names in order to stand alone.
    shares = new / (words @ (weights * (pool.index.phrases.capitalised[terms] <= NAME_SHARE))).clip(1e-9)
    found = np.ones((len(places), len(places)))
    found[: len(new), : len(new)] = np.interp(new, _NEW_WORDS, (0, 1)) * np.interp(shares, _NEW_SHARE, (0, 1))
    return found.round(5)
