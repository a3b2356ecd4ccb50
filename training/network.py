"""Fitting a small network with one hidden layer, in NumPy."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Fitted(NamedTuple):
    """The output is `relu(features @ hidden + bias) @ output + offset`, a logit."""

    hidden: Array
    bias: Array
    output: Array
    offset: Array


class AdamW:
    """Moves parameters in place. The learning rate rises over the first steps, and then falls to 0."""

    def __init__(self, parameters: list[Array], decays: tuple[float, ...], steps: int) -> None:
        self._parameters, self._decays, self._steps, self._taken = parameters, decays, steps, 0
        self._moments = [(np.zeros_like(each), np.zeros_like(each)) for each in parameters]

    def step(self, gradients: list[Array]) -> None:
        step = self._taken = self._taken + 1
        learning_rate = 0.01 * min(step / 50, 1 - step / (self._steps + 1))
        for parameter, slope, (first, second), decay in zip(
            self._parameters, gradients, self._moments, self._decays, strict=True
        ):
            first += 0.1 * (slope - first)
            second += 0.01 * (slope * slope - second)
            parameter -= learning_rate * (first / (np.sqrt(second / (1 - 0.99**step)) + 1e-8) + decay * parameter)


def fit(
    features: Array, targets: Array, weights: Array, *, units: int, steps: int, decay: float, seed: int = 0
) -> Fitted:
    """Minimize the cross-entropy to targets between 0 and 1 by AdamW, drawing rows in proportion to `weights`.

    Targets with several columns give as many outputs.
    """
    rng = np.random.default_rng(seed)
    chances = (weights / weights.sum(dtype=np.float64)).cumsum()
    sample = features[chances.searchsorted(rng.random(20_000) * chances[-1])]
    mean, spread = sample.mean(0), np.maximum(sample.std(0), 0.05)
    rate = np.atleast_1d(np.average(targets, axis=0, weights=weights))
    starts = (
        rng.normal(0, len(mean) ** -0.5, (len(mean), units)),
        np.zeros(units),
        rng.normal(0, 0.05, (units, *targets.shape[1:])),
        np.log(rate / (1 - rate)),
    )
    net = Fitted(*(start.astype(np.float32) for start in starts))
    optimizer = AdamW(list(net), (decay, 0) * 2, steps)
    for _ in range(steps):
        rows = chances.searchsorted(np.sort(rng.random(1024)) * chances[-1])
        optimizer.step(_gradients(net, (features[rows] - mean) / spread, targets[rows]))
    hidden = net.hidden / spread[:, None]
    return net._replace(hidden=hidden, bias=net.bias - mean @ hidden)


def mean_of(nets: list[Fitted]) -> Fitted:
    """The mean of some networks' logits, as one wider network. It depends less on the seed than any one of them."""
    hidden, bias, output, offset = zip(*nets, strict=True)
    return Fitted(np.hstack(hidden), np.concatenate(bias), np.concatenate(output) / len(nets), np.mean(offset, axis=0))


def _gradients(net: Fitted, features: Array, targets: Array) -> list[Array]:
    units = np.maximum(features @ net.hidden + net.bias, 0)
    errors = ((1 + np.tanh((units @ net.output + net.offset) / 2)) / 2 - targets) / len(targets)
    back = errors.reshape(len(errors), -1) @ net.output.reshape(len(net.output), -1).T * (units > 0)
    return [features.T @ back, back.sum(0), units.T @ errors, errors.sum(0)]
