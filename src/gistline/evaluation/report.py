"""Means over the cases with bootstrap confidence intervals, as a table or as JSON."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from gistline.evaluation.extracts import Agreement
from gistline.evaluation.scores import Score
from gistline.rendering import safety

RESAMPLES = 1000  # of the cases, the usual number for a 95% bootstrap interval
_TITLES = {
    "rouge1": "ROUGE-1",
    "rouge2": "ROUGE-2",
    "rougeLsum": "ROUGE-Lsum",
    "person": "Sentences of person ",
    "majority": "Sentences of the majority",
    "keyphrases": "Key phrases",
    "compression_ratio": "Compression ratio",
    "information_loss": "Information loss",
}


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean over some cases, with its 95% confidence interval."""

    mean: float
    low: float
    high: float
    cases: int

    def __str__(self) -> str:
        return f"{100 * self.mean:5.1f} [{100 * self.low:.1f}, {100 * self.high:.1f}]"


Measures = dict[str, dict[str, Estimate]]


@dataclass(frozen=True, slots=True)
class Report:
    """An evaluation's figures, each from 0 to 1. `str` gives them as a table, in percent."""

    cases: int
    systems: dict[str, Measures]
    """By system, by measure, and then by "precision", "recall" and "f", or by "value" for a lone figure."""
    agreement: Agreement | None

    def record(self) -> dict[str, Any]:
        """The report in the types of JSON."""
        return asdict(self)

    def __str__(self) -> str:
        rows = list(self._rows())
        widths = [max(len(row[column]) for row in rows if len(row) > column) for column in range(max(map(len, rows)))]
        lines = [f"Means in percent over {_cases(self.cases)}, with 95% bootstrap confidence intervals."]
        lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        if people := self.agreement:
            counts = ", ".join(f"{mean:.1f} by {votes}" for votes, mean in enumerate(people.chosen_by, 1))
            lines += [
                f"\nAgreement over {_cases(people.cases)}: one person's F against another is {100 * people.f:.1f}.",
                f"Of {people.sentences:.1f} sentences a case, {sum(people.chosen_by):.1f} were chosen: {counts}.",
            ]
        return "\n".join(lines)

    def _rows(self) -> Iterator[list[str]]:
        for measure in sorted({name for measures in self.systems.values() for name in measures}, key=_place):
            scored = {system: measures[measure] for system, measures in self.systems.items() if measure in measures}
            kind = measure.rstrip("0123456789") if measure not in _TITLES else measure
            parts = ["Precision", "Recall", "F"] if "f" in next(iter(scored.values())) else []
            yield []
            yield [_TITLES[kind] + measure.removeprefix(kind), *(f" {part}" for part in parts)]
            for system, estimates in scored.items():
                count = next(iter(estimates.values())).cases
                note = f" ({_cases(count)})" if count < self.cases else ""
                yield [f"  {safety.line(system)}{note}", *map(str, estimates.values())]


def _cases(count: int) -> str:
    return f"{count:,} case{'s' * (count != 1)}"


def _place(measure: str) -> tuple[int, int, str]:
    return list(_TITLES).index(measure if measure in _TITLES else "person"), len(measure), measure


def estimates(figures: Mapping[str, Mapping[str, Sequence[Score | float]]]) -> dict[str, Measures]:
    """For each system and measure, the estimates from its figure on each case."""
    found: dict[str, Measures] = {system: {name: {} for name in measures} for system, measures in figures.items()}
    by_size: dict[int, list[tuple[dict[str, Estimate], str, Sequence[float]]]] = defaultdict(list)
    for system, measures in figures.items():
        for name, values in measures.items():
            parts = Score._fields if isinstance(values[0], Score) else ("value",)
            for part, column in zip(parts, np.reshape(values, (len(values), -1)).T.tolist(), strict=True):
                by_size[len(values)].append((found[system][name], part, column))
    for group in by_size.values():
        for (home, part, _), estimate in zip(group, bootstrap([column for *_, column in group]), strict=True):
            home[part] = estimate
    return found


def bootstrap(samples: Sequence[Sequence[float]]) -> list[Estimate]:
    """Percentile intervals for the means of samples of one size. All get the same draws, on every run."""
    table = np.array(samples, np.float64)
    size, random = table.shape[1], np.random.default_rng(0)
    means = [table[..., random.integers(size, size=size)].mean(axis=-1) for _ in range(RESAMPLES)]
    bounds = np.percentile(means, (2.5, 97.5), axis=0).T.tolist()
    return [Estimate(mean, low, high, size) for mean, (low, high) in zip(table.mean(1).tolist(), bounds, strict=True)]
