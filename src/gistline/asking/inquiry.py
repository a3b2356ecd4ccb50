"""One question put to a corpus: its candidate sentences, and their ranking in up to three stages."""

from functools import cached_property
from typing import NamedTuple, cast

import numpy as np

from gistline.asking.features import LONG, Candidates, Features, FirstPass
from gistline.asking.model import Model, weighed
from gistline.asking.priors import with_layout
from gistline.index.scoring import Scorer
from gistline.index.stretches import GLOSSED, NEAREST, REACH, in_english
from gistline.index.structure import CODE, ROW
from gistline.support.arrays import Floats, ranges

RERANKED = 12
"""So many stretches are read by the reranker, and so many sentences are encoded on their own."""
NEAR_ENOUGH = 64
"""The nearness of a stretch counts if it is among so many of the nearest."""
MODEL_WEIGHT = 4.0
"""What a named model's closeness adds to a sentence's logit."""
COSINE_UNIT = 0.1  # it brings cosines to the range of the other features, since all weights have one penalty
LOGIT_UNIT = 4.0  # the same for logits
_READ_ALONE = 3  # sentences of the best passage, when only one or two of them can be quoted
_ALONE_WEIGHT = 0.4  # what the reranker's logit for such a sentence adds to its own
_STOP_WORD_IDF = 2.0  # a keyword weighs by how far its IDF in ordinary text exceeds this
_LEAST_WEIGHT = 0.3  # so that a question of common words has some weight
_WEIGHED_AGAIN = (
    "own",
    "previous, after a pronoun",
    "paragraph",
    "document",
    "document, density",
    "place",
    "stop words",
    "short",
    "number",
)
"""The first stage's features whose worth changes once meaning is known."""


class Ranking(NamedTuple):
    """For each candidate, the logarithm of its chance to hold the answer, plus a constant."""

    logits: Floats
    reranked: Floats | None = None
    """The reranker's own logit for each candidate's stretch. One that it did not read has the lowest."""


class Inquiry:
    """What speaks for each candidate. With `nearness` None, that is only its words."""

    def __init__(self, scorer: Scorer, question: str, count: int, quick: bool) -> None:
        self.scorer, self.found = scorer, scorer.match(question)
        first = FirstPass(scorer, self.found)
        self.sentences = first.best(count) if self.found.bears else np.zeros(0, np.int64)
        self.nearness: Floats | None = None
        """Each stretch's cosine with the question."""
        if not quick and scorer.is_read(self.found, first.scores, ("en", *GLOSSED)):
            self.english = in_english(question, self.found.language)
            self.nearness = scorer.stretches.nearness(self.english, first.scores)
            nearest = (-self.nearness).argsort(kind="stable")[:NEAREST]
            self.sentences = np.union1d(
                self.sentences, ranges(scorer.stretches.starts[nearest], scorer.stretches.ends[nearest])
            )
        if len(self.sentences):
            self.candidates = Candidates(scorer, self.found, first, self.sentences)

    def ranking(self, model: Model, by_words: Floats) -> Ranking:
        """The last stage's logits, given the first one's."""
        logits, reranked = by_words, None
        if self.nearness is not None:
            features = self.meaning_features(by_words)
            reranked, cosines = self.reranked(weighed(model.meaning, features))
            logits = weighed(model.reranking, features | reranking_features(reranked, cosines))
        if self.found.closeness is not None:
            logits = logits + MODEL_WEIGHT * self.found.closeness[self.sentences]
        return Ranking(logits, reranked)

    def by_words(self, model: Model) -> Floats:
        """The first stage's logits."""
        logits = weighed(model.ranking, self.candidates.features)
        return with_layout(self.scorer.structure, self.found, self.sentences, self.candidates.asked, logits)

    def meaning_features(self, by_words: Floats) -> Features:
        """The second stage's: the first one's verdict and features, and the encoder's evidence."""
        words = (by_words - by_words.max()) / LOGIT_UNIT
        return self._meaning | {"words": words, "words, if they cover the question": words * (self.coverage - 0.5)}

    @cached_property
    def _meaning(self) -> Features:
        nearness = cast(Floats, self.nearness)
        corpus, stretches, sentences = self.scorer.corpus, self.scorer.stretches, self.sentences
        own, roles = stretches.of[sentences], self.scorer.structure.roles[sentences]
        # Every stretch that is far down the list is as good as one that was not compared.
        near = (nearness - np.sort(nearness)[-NEAR_ENOUGH:][0]).clip(0) / COSINE_UNIT
        beside = (own + np.arange(-REACH, REACH + 1)[:, None]).clip(0, len(near) - 1)
        around = near[beside] * (stretches.documents[beside] == stretches.documents[own])
        in_document = np.zeros(len(corpus.documents))
        np.maximum.at(in_document, stretches.documents, near)
        covered, best_covered = self.candidates.features["own"], np.zeros(len(near))
        np.maximum.at(best_covered, own, covered)
        return {name: self.candidates.features[name] for name in _WEIGHED_AGAIN} | {
            "own, against its stretch": covered - best_covered[own],
            "sentences in its stretch": np.log(stretches.ends[own] - stretches.starts[own]),
            "nearness": near[own],
            "nearness, if words cover the question": near[own] * (self.coverage - 0.5),
            "nearness, around": around.mean(0),
            "nearness, document": in_document[stretches.documents[own]],
            "length": np.log(corpus.lengths[sentences].clip(1, LONG)),
            "opens paragraph": corpus.opens_paragraph[sentences],
            "noise": corpus.noise[sentences] & (roles < ROW),
            "code": roles == CODE,
            "row": roles == ROW,
            "question": np.array([corpus.text[end - 1] == "?" for end in corpus.ends[sentences].tolist()]),
        }

    def reranked(self, logits: Floats) -> tuple[Floats, Floats]:
        """`Ranking.reranked`, and each candidate's own cosine with the question.

        The networks read only the candidates with the best logits. The others get the median cosine.
        """
        stretches, order = self.scorer.stretches, (-logits).argsort(kind="stable")
        own, best = stretches.of[self.sentences], order[:RERANKED]
        read = np.array(list(dict.fromkeys(own[order].tolist()))[:RERANKED])
        scores = stretches.reranked(self.english, read)
        known = stretches.sentence_cosines(self.english, self.sentences[best])
        cosines = np.full(len(own), np.median(known))
        cosines[best] = known
        return np.where(own[:, None] == read, scores, scores.min()).max(1), cosines

    def answering(self, logits: Floats) -> int:
        """Which candidate in the likeliest one's passage gives the answer.

        A passage's sentences share most of their evidence, so the reranker reads the best of them one by one.
        """
        order, documents = (-logits).argsort(kind="stable"), self.scorer.corpus.sentence_documents[self.sentences]
        best, is_prose = int(order[0]), self.scorer.structure.roles[self.sentences] < ROW
        in_passage = is_prose & (documents == documents[best]) & (abs(self.sentences - self.sentences[best]) <= REACH)
        rivals = order[in_passage[order]][:_READ_ALONE]
        if self.nearness is None or not is_prose[best] or len(rivals) == 1:
            return best
        alone = self.scorer.stretches.sentences_reranked(self.english, self.sentences[rivals])
        return int(rivals[(logits[rivals] + _ALONE_WEIGHT * alone).argmax()])

    @cached_property
    def coverage(self) -> float:
        """The largest share of the question that three sentences in a row hold. A missing keyword keeps its weight."""
        weights = np.maximum(self.found.meanings.idf - _STOP_WORD_IDF, _LEAST_WEIGHT)
        return float((weights @ self.candidates.windows).max() / weights.sum())


def reranking_features(reranked: Floats, cosines: Floats) -> Features:
    """What the third stage adds to the second one's features."""
    return {"reranker": (reranked - reranked.max()) / LOGIT_UNIT, "own cosine": cosines / COSINE_UNIT}
