"""The space in which themes are sought: statements as weighted sums of their words, and as the encoder reads them."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from gistline.feedback.product import names_the_product
from gistline.feedback.reading import Statements
from gistline.feedback.vocabulary import Vocabulary
from gistline.index.vagueness import vagueness
from gistline.meaning.encoder import SPECIFIC
from gistline.meaning.table import DIMENSIONS
from gistline.meaning.words import look_up
from gistline.support.arrays import Floats, Mask
from gistline.text.exact import directions, lengths, on_grid
from gistline.text.words import normalize

PRIOR = 5  # statements; what fewer show of a word or a table is shrunk toward the usual
_CENTRING = 0.8  # how much of what all the statements share is taken from each vector
_CONTEXT = 1.5  # the weight of the words that a word is found with, beside its own vector
_EMPTY = 4.5  # squared length that every statement has on top of its own, so that faint ones stay faint
_GENERAL = 0.5  # what is left of the weight of a word on the longer stop list
_LOOSE = 0.1  # added to every word's tightness, which is 0 for a rare one
_LEAST_WEIGHT = 0.5  # of a word that names a subject, where a typical one has 1
_SPECIFIC = 0.7  # and how specific its statements must be, beside the table's
_SENTENCE_WORDS = 5  # from which a statement should have stop words
_PROSE = 0.5  # the share of the usual stop words that a word's sentences must have


class Space(NamedTuple):
    weights: Floats
    """How much each term says of a statement's subject. A typical word has 1, and a phrase 0."""
    telling: Mask
    """Whether each term names a subject, as bare praise, filler and the product's own name do not."""
    words: Floats
    """A unit vector for each term."""
    matrix: sparse.csr_array
    """Statements by terms: the weights, scaled for each statement."""
    statements: Floats
    """A vector for each, shorter than 1, and the shorter the less it says."""


def space_of(statements: Statements, vocabulary: Vocabulary) -> Space:
    holds, counts, readings = vocabulary.holds, vocabulary.holds.sum(axis=0), statements.readings
    meanings, strengths = _meanings(vocabulary)
    specific = readings.qualities[:, SPECIFIC]
    subjects = directions(readings.subjects - _shared(readings.subjects, specific))
    around = holds.T @ (subjects - subjects.mean(axis=0))
    # The mean cosine between two of a word's statements.
    tightness = (lengths(around) ** 2 - counts).clip(0) / (counts * (counts - 1) + PRIOR**2)
    specificity = (holds.T @ (specific / specific.mean()) + 1) / (counts + 1)
    weights = strengths * (np.sqrt(tightness) + _LOOSE) ** 0.5 * specificity * np.where(vocabulary.general, _GENERAL, 1)
    weights /= np.sqrt(np.average(weights**2, weights=counts * vocabulary.single))
    weights = weights.astype(np.float32)
    # A thing that works, or does not, may be anything, and staff say "work" of every subject.
    named = (vagueness(meanings, "work") < 0.5) & _in_prose(vocabulary)
    own = directions(meanings - _shared(meanings, weights * counts)) * vocabulary.single[:, None]
    cohesion = lengths(_contexts(vocabulary, own, weights * named))
    named &= ~names_the_product(vocabulary, meanings, cohesion, len(np.unique(statements.rows)))
    telling = (weights > _LEAST_WEIGHT) & (specificity > _SPECIFIC) & named
    # Rows that hold nothing but praise still have themes.
    weights, telling = (weights * named, telling) if telling.any() else (weights, vocabulary.single)

    contexts = _contexts(vocabulary, own, weights)
    words = directions(np.hstack([own + _CONTEXT * contexts, around / (counts[:, None] + 2)]))
    matrix = holds @ sparse.diags_array(weights)
    vectors = matrix @ words
    scales = 1 / np.sqrt(lengths(vectors) ** 2 + _EMPTY)
    sizes = lengths(vectors) * scales
    vectors = directions(vectors)
    vectors[:, DIMENSIONS:] += subjects
    vectors = on_grid(directions(vectors) * sizes[:, None])
    return Space(weights, telling, words, (sparse.diags_array(scales) @ matrix).tocsr(), vectors)


def _meanings(vocabulary: Vocabulary) -> tuple[Floats, Floats]:
    """Each word's vector and strength in the built-in table. A phrase has zeros."""
    count, spoken = len(vocabulary.stems), np.array(vocabulary.languages)
    vectors, strengths = np.zeros((count, DIMENSIONS), np.float32), np.zeros(count, np.float32)
    for language in np.unique(spoken).tolist():
        terms = (vocabulary.single & (spoken == language)).nonzero()[0]
        words = normalize([vocabulary.spellings[term] for term in terms.tolist()])
        found = look_up(words, np.zeros(len(words), np.bool_), language, ())
        vectors[terms], strengths[terms] = found.vectors, found.strengths
    return on_grid(vectors), strengths


def _in_prose(vocabulary: Vocabulary) -> Mask:
    """Whether each term's sentences have grammar, as pasted logs and Hindi that was taken for English do not."""
    long = vocabulary.sizes >= _SENTENCE_WORDS
    sizes, stops = vocabulary.sizes * long, vocabulary.stops * long
    usual, prior = stops.sum() / max(sizes.sum(), 1), PRIOR * _SENTENCE_WORDS
    found: Mask = vocabulary.holds.T @ (stops - _PROSE * usual * sizes) + prior * (1 - _PROSE) * usual >= 0
    return found


def _shared(vectors: Floats, weights: Floats) -> Floats:
    """What is taken from each of some vectors, since they all have it."""
    found: Floats = _CENTRING * np.einsum("i,id->d", weights, vectors) / (weights.sum() + PRIOR)
    return found


def _contexts(vocabulary: Vocabulary, vectors: Floats, weights: Floats) -> Floats:
    """For each term, the mean of the rest of its statements, less what is usual."""
    holds, counts = vocabulary.holds, vocabulary.holds.sum(axis=0)
    statements = holds @ (vectors * weights[:, None])
    scales = 1 / np.sqrt(lengths(statements) ** 2 + 1)
    sums = holds.T @ (statements * scales[:, None]) - ((holds.T @ scales) * weights)[:, None] * vectors
    usual = sums[vocabulary.single].sum(axis=0) / counts[vocabulary.single].sum()
    found: Floats = (sums - counts[:, None] * usual) / (counts[:, None] + PRIOR)
    return found
