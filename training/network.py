"""Fitting a small network with one hidden layer, in NumPy."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[Any]


class Fitted(NamedTuple):
    """The output is `relu([features, bag @ embedding, ...] @ hidden + bias) @ output + offset`, a logit."""

    hidden: Array
    bias: Array
    output: Array
    offset: Array
    embedding: Array


def fit(
    features: Array,
    targets: Array,
    weights: Array,
    *,
    bags: Sequence[sparse.csr_array] = (),
    units: int = 24,
    width: int = 4,
    steps: int = 4000,
    decay: float = 0.05,
    word_decay: float = 1.0,
    seed: int = 0,
) -> Fitted:
    """Minimize the cross-entropy to targets between 0 and 1 by AdamW, drawing rows in proportion to `weights`.

    Targets with several columns give as many outputs.
    Each of `bags` has a row of word weights for each row of features. They share one embedding of `width` columns.
    """
    rng = np.random.default_rng(seed)
    chances = (weights / weights.sum(dtype=np.float64)).cumsum()
    sample = features[chances.searchsorted(rng.random(20_000) * chances[-1])]
    mean, spread = sample.mean(0), np.maximum(sample.std(0), 0.05)
    dense = features.shape[1]
    inputs = dense + width * len(bags)
    rate = np.atleast_1d(np.average(targets, axis=0, weights=weights))
    starts = (
        rng.normal(0, inputs**-0.5, (inputs, units)),
        np.zeros(units),
        rng.normal(0, 0.05, (units, *targets.shape[1:])),
        np.log(rate / (1 - rate)),
        rng.normal(0, 0.01, (bags[0].shape[1] if bags else 0, width)),
    )
    net = Fitted(*(start.astype(np.float32) for start in starts))
    means, squares = [np.zeros_like(p) for p in net], [np.zeros_like(p) for p in net]
    for step in range(1, steps + 1):
        rows = chances.searchsorted(np.sort(rng.random(1024)) * chances[-1])
        slopes = _gradients(net, (features[rows] - mean) / spread, [bag[rows] for bag in bags], targets[rows])
        pace = 0.01 * min(step / 50, 1 - step / (steps + 1))
        shrinks = (decay, 0, decay, 0, word_decay)
        for parameter, slope, first, second, shrink in zip(net, slopes, means, squares, shrinks, strict=True):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope * slope - second)
            # Words share one scale, so that a rare word moves as little as its evidence is thin.
            scale = second.mean() * 30 if parameter is net.embedding and len(second) else second
            parameter -= pace * (first / (np.sqrt(scale / (1 - 0.99**step)) + 1e-8) + shrink * parameter)
    net.hidden[:dense] /= spread[:, None]
    return net._replace(bias=net.bias - mean @ net.hidden[:dense])


def _gradients(net: Fitted, features: Array, bags: list[sparse.csr_array], targets: Array) -> list[Array]:
    inputs = np.hstack([features, *(bag @ net.embedding for bag in bags)])
    units = np.maximum(inputs @ net.hidden + net.bias, 0)
    errors = ((1 + np.tanh((units @ net.output + net.offset) / 2)) / 2 - targets) / len(targets)
    back = errors.reshape(len(errors), -1) @ net.output.reshape(len(net.output), -1).T * (units > 0)
    words = np.zeros_like(net.embedding)
    for number, bag in enumerate(bags):
        first = features.shape[1] + number * words.shape[1]
        words += bag.T @ (back @ net.hidden[first : first + words.shape[1]].T)
    return [inputs.T @ back, back.sum(0), units.T @ errors, errors.sum(0), words]
