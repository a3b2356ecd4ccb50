"""Do the tests in tests/guard fail when the grouping, labels or quotes of stories and reports are made worse?

Usage: python -m benchmarks.mutations [WORD]
Each factor of the label and quote scorers is switched off in turn, and each main threshold of grouping is halved and
doubled. It prints the test that caught each change, and fails if any change got through. WORD picks changes by name.
"""

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from gistline.describing.labels import choosing
from gistline.describing.quotes import scoring

Change = tuple[str, Callable[[], None]]

GUARD = Path(__file__).parents[1] / "tests" / "guard"
THRESHOLDS = (
    "news.events._SAME_ITEMS",
    "grouping.subthemes._SUBJECT_SHARE",
)
SWITCHES = {
    "describing.labels.keyness._LEAD_WEIGHT": 0,
    "describing.labels.titles._UNWRITTEN": 0,
    "describing.quotes.scoring._REPEAT_DAMPING": 0,
}
"""The parts of the scorers that are no function, each with the value that switches it off."""
ALIKE: dict[str, Callable[..., Any]] = {
    "describing.labels.features.coverage": lambda candidates, *_: np.ones(len(candidates)),
    "describing.labels.features.popularity": lambda candidates, *_: np.ones(len(candidates)),
    "describing.labels.patterns.pattern_scores": lambda _, chosen, __: np.ones(len(chosen)),
    "describing.labels.candidates.Context.completeness": lambda _, starts, __: np.ones(len(starts)),
}
"""The factors that every style uses, each with a stand-in that scores all alike."""


def place(path: str) -> tuple[Any, str]:
    """The module or class that holds a name, and the name."""
    *parts, name = path.split(".")
    classes = [part for part in parts if part[0].isupper()]
    module = import_module(".".join(["gistline", *parts[: len(parts) - len(classes)]]))
    return getattr(module, classes[0]) if classes else module, name


def switch_off(function: Callable[..., Any], stand_in: Callable[..., Any]) -> None:
    """The styles hold the function itself, so it is its code that must change."""
    function.__code__ = stand_in.__code__


def changes() -> Iterator[Change]:
    factors = {factor for style in scoring.STYLES.values() for factor in style.powers}
    for factor in sorted(factors, key=lambda each: each.__name__):
        yield f"quotes: no {factor.__name__}", partial(switch_off, factor, lambda p, *_: np.ones(len(p.sentences)))
    features = {feature for style in choosing.STYLES.values() for feature in style.features}
    for feature in sorted(features, key=lambda each: each.__name__):
        yield f"labels: no {feature.__name__}", partial(switch_off, feature, lambda each: np.ones(len(each.chosen)))
    for path, value in (SWITCHES | ALIKE).items():
        yield f"{path} off", partial(setattr, *place(path), value)
    for path in THRESHOLDS:
        for multiple in (0.5, 2):
            yield f"{path} x {multiple}", partial(setattr, *place(path), getattr(*place(path)) * multiple)


def first_failure(first: str) -> str | None:
    """The first test whose assertion fails. Those that a change's name points to are run first."""
    modules = [path.stem.removeprefix("test_") for path in GUARD.glob("test_*.py")]
    for module in sorted(modules, key=lambda each: (each not in first, each)):
        for name, test in vars(import_module(f"tests.guard.test_{module}")).items():
            is_known_fault = any(mark.name == "xfail" for mark in getattr(test, "pytestmark", ()))
            try:
                if name.startswith("test_") and not is_known_fault:
                    test()
            except (AssertionError, LookupError):
                return f"{module}: {name}"
    return None


def is_caught(name: str, change: Callable[[], None]) -> bool:
    """Make a change in a process of its own, and run the tests."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    change()
    try:
        failure = first_failure(name)
    except ValueError as error:
        failure = f"the product raised {error!r:.60}"
    print(f"{name:48}{failure or 'GOT THROUGH'}", flush=True)
    os._exit(failure is None)


def main(word: str = "") -> None:
    if failure := first_failure(""):
        sys.exit(f"{failure} fails with nothing changed.")
    caught = [is_caught(name, change) for name, change in changes() if word in name]
    print(f"{sum(caught)} of {len(caught)} changes were caught.")
    sys.exit(not all(caught))


if __name__ == "__main__":
    main(*sys.argv[1:])
