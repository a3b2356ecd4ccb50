"""What makes a sentence worth quoting for an issue, whatever the kind of issue."""

import re
from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from gistline.document import Document
from gistline.issues.diverge import Candidates
from gistline.issues.index import Term, ranges, tokens_of
from gistline.issues.pile import Group, Pile
from gistline.text import flags
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Ints, Mask

SHORTLIST = 120
_CROSS_REFERENCE = re.compile(r"\b(?:fig(?:ure|\.)|table|chapter|section|appendix|equation) \d|[图圖表]\s?\d", re.I)
Scorer = Callable[[Corpus], Floats]
"""A summarizer's score for each sentence."""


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


def bearing(corpus: Corpus, sentences: Ints, group: Group, without: float) -> Floats:
    """A factor for each sentence, `without` if it holds none of an issue's terms. A user's own issue needs them."""
    if group.written:
        worth: Floats = np.sum([holds(corpus, sentences, [term]) for term in group.terms], axis=0) ** 2 + 1e-4
        return worth
    return np.where(holds(corpus, sentences, group.terms), 1, without)


def summary_scores(corpus: Corpus, bounds: Ints, scorer: Scorer) -> Floats:
    """The summarizer's score for each sentence in some ranges of them, when they alone are summarized."""
    starts, ends = corpus.starts[bounds[:, 0]], corpus.ends[bounds[:, 1] - 1]
    excerpts = [Document(corpus.text[start:end]) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]
    alone = Corpus(excerpts, {"language": corpus.languages[corpus.sentence_documents[bounds[0, 0]]]})
    sentences = ranges(bounds[:, 0], bounds[:, 1])
    middles = (corpus.starts[sentences] + corpus.ends[sentences]) // 2
    places = alone.ends.searchsorted(middles + (alone.offsets - starts).repeat(bounds[:, 1] - bounds[:, 0]))
    scores: Floats = scorer(alone)[places.clip(0, len(alone) - 1)]
    return scores


def fluency(corpus: Corpus, sentences: Ints) -> Floats:
    """How well each sentence of an article stands alone, from 0 to 1."""
    marks, words = corpus.marks[sentences], corpus.words[sentences]
    opening = corpus.sentence_bounds[sentences]
    pointing = marks & flags.NUMBER != 0
    pointing[pointing] = [bool(_CROSS_REFERENCE.search(corpus.sentence_text(each))) for each in sentences[pointing]]
    faults = (
        (pointing, 0.4),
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
    pile: Pile, sentences: Ints, scores: Floats, query: Sequence[Term], kinds: Ints, same: float
) -> Candidates:
    """The best prose among some sentences. Taking one damps those that it repeats, and by `same` those of its kind."""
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
    kinds = kinds[kept][best]
    damping = (1 - 0.95 * repeated) ** (1 + same) * np.where(np.equal.outer(kinds, kinds), same, 1)
    return Candidates(sentences[best], scores[best] / scores.max(initial=1e-9), damping)
