"""Fitting a network that reads a sentence, and gives the coefficients of a logistic model of its tokens."""

from typing import NamedTuple

import numpy as np

from gistline.summarizing.methods.auto.features import TOKEN_CONSTANT
from gistline.support.arrays import ranges
from training.network import AdamW, Array, Fitted

BATCH = 160
"""In sentences."""
DECAY = 0.6
"""AdamW's weight decay."""
SLOPE_SCALE = 0.4
"""A sentence moves its tokens' slopes this much as readily as their intercept."""
LOSS_WEIGHTS = np.array([1, 0.15], np.float32)
"""Of a token's pair, and of its word."""


class Examples(NamedTuple):
    """Sentences and their tokens. The first three have a row a token."""

    tokens: Array
    labels: Array
    counted: Array
    sentences: Array
    lengths: Array
    weights: Array
    groups: Array
    """Each sentence's corpus. Each has an intercept that is fitted and then dropped, so that the network need not
    learn how long a corpus's references are. That helps most on genres that it never saw."""


def fit(examples: Examples, units: int, steps: int, seed: int) -> Fitted:
    """Minimize the cross-entropy by AdamW. The outputs are the pair's coefficients, and then the word's."""
    rng = np.random.default_rng(seed)
    chances, bounds = examples.weights.cumsum(), np.append(0, examples.lengths.cumsum())

    def draw(count: int) -> tuple[Array, Array]:
        rows = chances.searchsorted(np.sort(rng.random(count)) * chances[-1])
        return rows, ranges(bounds[rows], bounds[rows + 1])

    rows, places = draw(5000)
    mean, spread = examples.sentences[rows].mean(0), np.maximum(examples.sentences[rows].std(0), 0.05)
    token_mean, token_spread = examples.tokens[places].mean(0), np.maximum(examples.tokens[places].std(0), 0.1)
    token_mean[TOKEN_CONSTANT], token_spread[TOKEN_CONSTANT] = 0, 1
    width = len(token_mean)
    scales = np.tile(np.where(np.arange(width) == TOKEN_CONSTANT, 1, SLOPE_SCALE), 2).astype(np.float32)
    intercepts = slice(TOKEN_CONSTANT, None, width)
    starts = [rng.normal(0, len(mean) ** -0.5, (len(mean), units)), np.zeros(units)]
    starts += [rng.normal(0, 0.01, (units, 2 * width)), np.zeros(2 * width), np.zeros((examples.groups.max() + 1, 2))]
    hidden, bias, output, offset, by_group = parameters = [start.astype(np.float32) for start in starts]
    offset[intercepts] = -2.5, -0.5
    optimizer = AdamW(parameters, (DECAY, 0, DECAY, 0, 0.1), steps)
    for _ in range(steps):
        rows, places = draw(BATCH)
        sentences, lengths, groups = (
            (examples.sentences[rows] - mean) / spread,
            examples.lengths[rows],
            examples.groups[rows],
        )
        tokens = (examples.tokens.take(places, axis=0) - token_mean) / token_spread
        active = np.maximum(sentences @ hidden + bias, 0)
        coefficients = active @ output * scales + offset
        coefficients[:, intercepts] += by_group[groups]
        logits = np.einsum("tof,tf->to", coefficients.repeat(lengths, axis=0).reshape(-1, 2, width), tokens)
        errors = (1 + np.tanh(logits / 2)) / 2 - examples.labels.take(places, axis=0)
        errors *= examples.counted.take(places, axis=0) * LOSS_WEIGHTS / BATCH
        slopes = np.add.reduceat(
            np.einsum("to,tf->tof", errors, tokens).reshape(len(tokens), -1), lengths.cumsum() - lengths
        )
        back = slopes * scales @ output.T * (active > 0)
        group_slopes = np.zeros_like(by_group)
        np.add.at(group_slopes, groups, slopes[:, intercepts])
        optimizer.step([sentences.T @ back, back.sum(0), active.T @ (slopes * scales), slopes.sum(0), group_slopes])

    def for_raw_tokens(coefficients: Array) -> Array:
        raw = coefficients.reshape(-1, 2, width) / token_spread
        raw[..., TOKEN_CONSTANT] -= raw @ token_mean
        return raw.reshape(coefficients.shape)

    hidden = hidden / spread[:, None]
    return Fitted(hidden, bias - mean @ hidden, for_raw_tokens(output * scales), for_raw_tokens(offset))
