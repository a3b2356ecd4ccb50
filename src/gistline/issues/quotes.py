"""What makes a sentence worth quoting for an issue, whatever the kind of issue."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from gistline.issues.diverge import Candidates
from gistline.issues.index import Term, ranges, tokens_of
from gistline.issues.pile import Pile
from gistline.text import flags
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask

SHORTLIST = 120


def word_matrix(corpus: Corpus, sentences: Ints) -> sparse.csr_array:
    """Which content words each of some sentences holds."""
    tokens = ranges(corpus.sentence_bounds[sentences], corpus.sentence_bounds[sentences + 1])
    rows = np.arange(len(sentences)).repeat(corpus.lengths[sentences])
    content = corpus.flags[tokens] & flags.WIDE_STOP == 0
    entries = np.ones(content.sum()), (rows[content], corpus.terms[tokens[content]])
    return sparse.csr_array(entries, shape=(len(sentences), len(corpus.first_tokens))).sign()


def holds(corpus: Corpus, sentences: Ints, terms: Sequence[Term]) -> Mask:
    """Whether each sentence holds one of the terms."""
    return np.isin(sentences, corpus.token_sentences[tokens_of(terms)], kind="table")


def fluency(corpus: Corpus, sentences: Ints) -> Floats:
    """How well each sentence of an article stands alone, from 0 to 1."""
    marks, words = corpus.marks[sentences], corpus.words[sentences]
    opening = corpus.sentence_bounds[sentences]
    faults = (
        (corpus.leans[sentences], 0.15),
        (marks & flags.TERMINAL == 0, 0.3),
        (marks & flags.QUESTION != 0, 0.4),
        (marks & flags.PERSONAL != 0, 0.5),
        (corpus.gaps[opening] & flags.OPENS_QUOTE != 0, 0.5),
        (corpus.flags[opening] & flags.SHAPE == 0, 0.5),
        (words < 8, 0.4),
        (words > 50, 0.5),
    )
    factors: Floats = np.prod([np.where(fault, factor, 1) for fault, factor in faults], axis=0)
    return factors


def shortlist(
    pile: Pile, sentences: Ints, scores: Floats, query: Sequence[Term], sides: Ints | None = None
) -> Candidates:
    """The best prose among some sentences, each damped by the ones that it repeats or whose side it takes."""
    corpus = pile.corpus
    prose = ~corpus.noise[sentences]
    kept = prose if prose.any() else pile.shown[sentences]
    sentences, scores = sentences[kept], scores[kept] + 1e-9
    if query:
        scores = scores * (0.2 + sum(holds(corpus, sentences, [term]) for term in query))
    best = np.argsort(-scores, kind="stable")[:SHORTLIST]
    words = word_matrix(corpus, sentences[best])
    shared = (words @ words.T).toarray()
    repeated = shared / np.maximum(np.minimum.outer(shared.diagonal() * 1.5, shared.diagonal()), 1)
    damping = (1 - 0.95 * repeated) ** 2
    if sides is not None:
        damping = np.sqrt(damping) * np.where(np.equal.outer(sides[kept][best], sides[kept][best]), 0.4, 1)
    return Candidates(sentences[best], scores[best] / scores.max(initial=1e-9), damping)
