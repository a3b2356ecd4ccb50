"""The space in which themes are sought: rows of feedback as weighted sums of their words' vectors.

Every vector here has length 1 at most and lies on a grid, so that a product of two is exact in single precision and
the same on any number of threads.
"""

from functools import cached_property

import numpy as np
from scipy import sparse

from gistline.index import bags
from gistline.index.core import Index
from gistline.index.subjects import Subjects
from gistline.index.units import Units, runs
from gistline.text.exact import product
from gistline.text.flags import Floats, Ints, Mask

_GRID = 2048
_PIECE_WORDS = 40  # a longer row is read sentence by sentence
_VOCABULARY = 8000
_SAMPLE = 12_000  # pieces
_BLOCK = 20_000

# A word's weight is a product of powers. These are the exponents, or the logarithms of the factors.
_STRENGTH, _COHESION, _NOUN, _NAME = 0.9, 0.55, 0.2, -0.4
_JUDGING, _FILLER, _WEAK, _REVIEWED, _FOREIGN = -1.3, -0.6, -0.8, -1.6, -3.0
_COMMON, _HEAD, _COMMON_SHARE = -0.9, 0.8, 0.1
_LEAST_STRENGTH, _LEAST_COHESION = 0.05, 0.1
_COHESION_PRIOR, _CONTEXT_PRIOR = 20, 5  # pairs of pieces, and pieces
_FW = 0.0
_FC = 0.0
_HEADS = 12
_SYNONYMS = 0.65
_EXCLUSIVE, _INDEPENDENT = 0.45, 0.75
_EVERYWHERE = 0.35  # of the pieces
_JUDGING_SHARES = 0.05, 0.25  # of the pieces, between which rows go from factual to opinionated
_ENOUGH = 50, 300  # pieces, between which `Space.ample` rises
_CENTRING = 0.8  # how much of the mean vector is taken from each word's
_NAME_CENTRING = 0.7
_CONTEXT = 1.5  # the weight of the words that a word is found with, beside its own vector
_EMPTY = 4.5  # squared length that every piece is taken to have on top of its own, so that faint pieces stay faint


def on_grid(vectors: Floats) -> Floats:
    return np.asarray(np.rint(vectors * _GRID) / _GRID, np.float32)


def directions(vectors: Floats) -> Floats:
    """Each row at length 1, on the grid."""
    return on_grid(vectors / np.maximum(lengths(vectors), 1e-9)[:, None])


def lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)))


def summing(groups: Ints, count: int, weights: Floats | None = None) -> sparse.csr_array:
    """The matrix that adds up the rows of another by their groups."""
    data = np.ones(len(groups), np.float32) if weights is None else weights.astype(np.float32)
    return sparse.csr_array((data, (groups, np.arange(len(groups)))), shape=(count, len(groups)))


class Space:
    """Some rows, cut into pieces: a short row whole, and a long one by its sentences."""

    def __init__(self, index: Index, units: Units, *, any_word: bool = False) -> None:
        """With `any_word`, praise and filler count as subjects, for rows that hold nothing else."""
        corpus = index.corpus
        self.index, self.units = index, units
        self.pieces = runs(corpus, np.append(units.words > _PIECE_WORDS, False)[units.of], units.of >= 0)
        self.rows: Ints = units.of[self.pieces.bounds[:, 0]]
        """Each piece's unit."""
        self.words, self.holds, self.tokens = bags.of_words(self.pieces, _VOCABULARY)
        self.subjects = Subjects(index, self.words)
        self._any_word = any_word
        self.sample: Ints = np.sort(np.random.default_rng(0).permutation(len(self.pieces))[:_SAMPLE])
        """The pieces to which themes are fitted."""
        self.ample = float(np.interp(len(self.sample), _ENOUGH, (0, 1)))
        """From 0 to 1, how far there are enough pieces to draw fine distinctions."""

    @cached_property
    def frequency(self) -> Floats:
        """The number of sampled pieces that have each word."""
        return np.asarray(self.holds[self.sample].sum(axis=0))

    @cached_property
    def fit(self) -> Mask:
        """Whether each word can name a theme. One that is everywhere, beside every subject, names the whole table."""
        if self._any_word or not len(self.words):
            return np.ones(len(self.words), np.bool_)
        return self.subjects.fit & ~self._everywhere

    @cached_property
    def _everywhere(self) -> Mask:
        common = (self.frequency > _EVERYWHERE * len(self.sample)) & (self._independence > _INDEPENDENT)
        return np.asarray((product(self.subjects.vectors, self.subjects.vectors[common].T) > _SYNONYMS).any(axis=1))

    @cached_property
    def factual(self) -> float:
        """1 for rows that hardly ever judge, such as tickets, which differ in the whole sentence; 0 for reviews."""
        judging = self.holds[self.sample] @ (self.subjects.judging > 0.5).astype(np.float32) > 0
        return float(np.interp(judging.mean(), _JUDGING_SHARES, (1, 0)) * self.ample)

    @cached_property
    def focused(self) -> float:
        """1 for reviews that each name one subject, and 0 where the commonest subjects meet as chance has it."""
        heads = self.fit.nonzero()[0][:_HEADS]
        return 1 - float(np.average(self._mixing[heads], weights=self.frequency[heads] + 1))

    @cached_property
    def _mixing(self) -> Floats:
        return np.maximum(np.interp(self._independence, (_EXCLUSIVE, _INDEPENDENT), (0, 1)), self.factual)

    @cached_property
    def _independence(self) -> Floats:
        """From 0 for a word that is never found with the commonest subjects, to 1 if as often as chance has it."""
        holds, heads = self.holds[self.sample], self.subjects.fit.nonzero()[0][:_HEADS]
        # A subject is a common word with its synonyms and translations.
        synonyms = product(self.subjects.vectors, self.subjects.vectors[heads].T) > _SYNONYMS
        raised = (holds @ synonyms.astype(np.float32)).clip(max=1)
        expected = np.outer(self.frequency, raised.mean(axis=0)) * ~synonyms
        met = np.minimum(holds.T @ raised, expected)
        return np.asarray(met.sum(axis=1) / (expected.sum(axis=1) + 1))

    @cached_property
    def weights(self) -> Floats:
        """How much each word says of a piece's subject. A typical one has 1."""
        subjects, frequency = self.subjects, self.frequency
        strengths = self.index.vectors.strengths[self.words] + np.float32(_LEAST_STRENGTH)
        # Cohesion is the mean cosine between the rest of one piece with the word and the rest of another.
        contexts, chance = self._contexts(subjects.vectors, strengths)
        cohesion = np.sqrt((lengths(contexts) ** 2 - chance).clip(0) / (frequency * (frequency - 1) + _COHESION_PRIOR))
        logs = _STRENGTH * np.log(strengths) + _COHESION * np.log(cohesion + _LEAST_COHESION)
        # A common word tells little, unless reviews that use it keep to that one subject.
        logs += (_COMMON * self._mixing + _HEAD * (1 - self._mixing)) * np.log1p(
            frequency / len(self.sample) / _COMMON_SHARE
        )
        logs += (
            _NOUN * subjects.nouns
            + _NAME * subjects.names
            + _WEAK * (1 - _FW * self.factual) * subjects.weak
            + _FOREIGN * (subjects.foreign | subjects.slang)
        )
        logs += (
            _JUDGING * subjects.judging
            + _FILLER * (1 - _FW * self.factual) * subjects.filler
            + _REVIEWED * np.maximum(subjects.reviewed, self._everywhere)
        )
        weights = np.exp(logs)
        return np.asarray(weights / np.sqrt(np.average(weights**2, weights=frequency)), np.float32)

    @cached_property
    def vectors(self) -> Floats:
        """Each word's meaning here: its own, less what all the rows share, and some of the words it is found with."""
        own = self.centred(self.subjects.vectors)
        contexts = self._contexts(own, self.weights)[0] / (self.frequency[:, None] + _CONTEXT_PRIOR)
        return directions(own + (_CONTEXT + _FC * self.factual) * contexts)

    def centred(self, vectors: Floats) -> Floats:
        """Vectors from the built-in table, less what all the rows share."""
        return directions(vectors - _CENTRING * self._mean)

    @cached_property
    def _mean(self) -> Floats:
        mass = self.weights * self.frequency
        return np.asarray(np.einsum("w,wd->d", mass, self.subjects.vectors) / mass.sum())

    @cached_property
    def matrix(self) -> sparse.csr_array:
        """`holds` with the words' weights, scaled so that `matrix @ vectors` has rows shorter than 1."""
        holds = self.holds
        matrix = sparse.csr_array((self.weights[holds.indices], holds.indices, holds.indptr), shape=holds.shape)
        blocks = [
            lengths(matrix[first : first + _BLOCK] @ self.vectors) for first in range(0, len(self.pieces), _BLOCK)
        ]
        matrix.data /= np.sqrt(np.concatenate(blocks) ** 2 + _EMPTY).repeat(np.diff(matrix.indptr))
        return matrix

    @cached_property
    def encoded(self) -> Floats | None:
        """Each piece's vector from the user's sentence model, if there is one, less what all the pieces share."""
        if self.index.vectors.model is None:
            return None
        vectors = self.index.vectors.units(self.pieces.of, len(self.pieces))
        self._encoded_mean = vectors.mean(axis=0)
        return directions(vectors - self._encoded_mean)

    def encode(self, texts: list[str]) -> Floats:
        """Vectors for some names, in the space of `encoded`, which must have been read first."""
        return directions(self.index.vectors.texts(texts) - _NAME_CENTRING * self._encoded_mean)

    def admit(self, words: Mask) -> None:
        """Let more words name a theme."""
        self.fit[words] = True

    def _contexts(self, vectors: Floats, weights: Floats) -> tuple[Floats, Floats]:
        """For each word, the sum of the rest of its pieces, less the usual; and that sum's squared length by chance."""
        holds, frequency = self.holds[self.sample], self.frequency[:, None]
        pieces = holds @ (vectors * weights[:, None])
        scales = 1 / np.sqrt(lengths(pieces) ** 2 + 1)
        pieces *= scales[:, None]
        sums = holds.T @ pieces - ((holds.T @ scales) * weights)[:, None] * vectors
        sums -= frequency * (sums.sum(axis=0) / frequency.sum())
        return sums, self.frequency * (lengths(pieces) ** 2).mean()
