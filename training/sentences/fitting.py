"""Fitting the judge: one logistic regression for each verdict."""

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from gistline.summarizing.methods.auto.judge import BUCKET_BITS, CONTEXT_MEASURES, Judge
from training.sentences.examples import VERDICTS_OF, Example

# A feature's scale sets how hard its weight is held towards 0. These were chosen with whole genres left out.
TOKEN_SCALE = 0.17
EDGE_SCALE = 0.3
MEASURE_SCALE = 1.5


def fit(examples: list[Example]) -> Judge:
    measures = np.hstack([each.evidence.measures for each in examples]).T
    # A written sentence has no document, so it is given the usual context.
    alone = np.array([each.written for each in examples])
    measures[alone, :CONTEXT_MEASURES] = measures[~alone, :CONTEXT_MEASURES].mean(axis=0)
    tokens, edges = _counts(examples, "tokens"), _counts(examples, "edges")
    tokens = sparse.diags(np.concatenate([each.evidence.scales for each in examples])) @ tokens
    # A bucket has one weight, so one that any edge falls in takes the edges' scale.
    scales = np.append(np.where(edges.sum(axis=0), EDGE_SCALE, TOKEN_SCALE), np.full(measures.shape[1], MEASURE_SCALE))
    features = sparse.hstack((tokens + edges, measures)).tocsr() @ sparse.diags(scales)
    regression = LogisticRegression(solver="liblinear", fit_intercept=False)
    targets = np.array([VERDICTS_OF[each.label] for each in examples]).T
    weights = np.column_stack([regression.fit(features, own).coef_[0] * scales for own in targets])
    return Judge(*np.split(weights.astype(np.float32), [1 << BUCKET_BITS]))


def _counts(examples: list[Example], part: str) -> sparse.csr_array:
    """How often each example has each bucket in one part of its evidence."""
    buckets = [getattr(each.evidence, part).ravel() for each in examples]
    rows = np.arange(len(examples)).repeat(list(map(len, buckets)))
    return sparse.csr_array((np.ones(len(rows)), (rows, np.concatenate(buckets))), (len(examples), 1 << BUCKET_BITS))
