"""One question put to a corpus: its candidate sentences, and their ranking in up to three stages."""

from functools import cached_property
from typing import NamedTuple, cast

import numpy as np

from gistline.asking.features import Candidates, Features, FirstPass
from gistline.asking.model import Model, weighed
from gistline.asking.priors import with_layout
from gistline.index.scoring import Scorer
from gistline.index.stretches import NEAREST, POOL, REACH
from gistline.index.structure import CODE, ROW
from gistline.support.arrays import Floats, ranges

RERANKED = 12
"""So many stretches are read by the reranker."""
MODEL_WEIGHT = 4.0
"""What a named model's closeness adds to a sentence's logit."""
COSINE_UNIT, LOGIT_UNIT = 0.1, 4.0  # these bring each feature to a like range, for one penalty on all weights
_STOP_WORD_IDF = 2.0  # a keyword weighs by how far its IDF in ordinary text exceeds this
_LEAST_WEIGHT = 0.3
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
_LONG = 40  # tokens, past which a sentence's length says no more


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
        self.nearness = None if quick else scorer.nearness(self.found, first.scores)
        """Each stretch's cosine with the question."""
        if self.nearness is not None:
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
            reranked = self.reranked(weighed(model.meaning, features))
            logits = weighed(model.reranking, features | reranking_features(reranked))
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
        near = (nearness - np.sort(nearness)[-POOL // 2 :][0]).clip(0) / COSINE_UNIT
        beside = (own + np.arange(-REACH, REACH + 1)[:, None]).clip(0, len(near) - 1)
        around = near[beside] * (stretches.documents[beside] == stretches.documents[own])
        in_document = np.zeros(len(corpus.documents))
        np.maximum.at(in_document, stretches.documents, near)
        return {name: self.candidates.features[name] for name in _WEIGHED_AGAIN} | {
            "nearness": near[own],
            "nearness, if words cover the question": near[own] * (self.coverage - 0.5),
            "nearness, before": around[REACH - 1],
            "nearness, after": around[REACH + 1],
            "nearness, around": around.mean(0),
            "nearness, document": in_document[stretches.documents[own]],
            "length": np.log(corpus.lengths[sentences].clip(1, _LONG)),
            "opens paragraph": corpus.opens_paragraph[sentences],
            "noise": corpus.noise[sentences] & (roles < ROW),
            "code": roles == CODE,
            "row": roles == ROW,
            "question": np.array([corpus.text[end - 1] == "?" for end in corpus.ends[sentences].tolist()]),
        }

    def reranked(self, logits: Floats) -> Floats:
        """As in `Ranking`, once the reranker has read the stretches with the best of some logits."""
        own = self.scorer.stretches.of[self.sentences]
        read = np.array(list(dict.fromkeys(own[(-logits).argsort(kind="stable")].tolist()))[:RERANKED])
        scores = self.scorer.stretches.reranked(self.found.query.text, read)
        reranked: Floats = np.where(own[:, None] == read, scores, scores.min()).max(1)
        return reranked

    @cached_property
    def coverage(self) -> float:
        """The largest share of the question that three sentences in a row hold. A missing keyword keeps its weight."""
        weights = np.maximum(self.found.meanings.idf - _STOP_WORD_IDF, _LEAST_WEIGHT)
        return float((weights @ self.candidates.windows).max() / weights.sum())


def reranking_features(reranked: Floats) -> Features:
    """What the third stage adds to the second one's features."""
    lead = (reranked - reranked.max()) / LOGIT_UNIT
    return {"reranker": lead, "reranker, if it is sure": lead * reranked.max() / LOGIT_UNIT / 2}
