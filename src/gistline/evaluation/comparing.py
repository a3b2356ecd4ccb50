"""`evaluate`: every system on every case."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Unpack, cast

from gistline.errors import InputError, OptionError
from gistline.evaluation.cases import Case, Output, Records, blaming, read_cases, read_outputs
from gistline.evaluation.extracts import agreement
from gistline.evaluation.report import Report, estimates
from gistline.evaluation.scores import Score
from gistline.evaluation.trial import Method, Trial
from gistline.options import BUDGETS, Options, check
from gistline.summarizing.methods import METHODS
from gistline.summarizing.summary import plan

DEFAULT_METHODS = ("auto", "lead")
_PARTICULAR = frozenset(name for names in METHODS.values() for name in names)


def evaluate(
    data: Records,
    methods: str | Iterable[str] | None = None,
    *,
    summaries: Mapping[str, Records] | None = None,
    stem: bool = True,
    count: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    **options: Unpack[Options],
) -> Report:
    """Compare methods, and the named `summaries` of other systems, on the cases of a JSON Lines file.

    With neither, `auto` is compared with `lead`. The options are those of `summarize`, and each goes to the methods
    that honour it. `count` is how many key phrases are scored. `progress` is told the cases done and their total.
    """
    check({"count": count}, ["count"])
    check(options)
    names = [methods] if isinstance(methods, str) else list(methods or ())
    names += filter(None, [options.get("method")])
    planned = _planned(names or ([] if summaries else list(DEFAULT_METHODS)), options)
    if shared := {method.name for method in planned}.intersection(summaries or ()):
        raise OptionError(f"Both a method and some summaries are called {min(shared)}; rename the summaries.")
    cases = read_cases(data)
    outputs = {name: _matched(name, read_outputs(records), cases) for name, records in (summaries or {}).items()}

    systems = [*(method.name for method in planned), *outputs]
    figures: dict[str, dict[str, list[Score | float]]] = {name: defaultdict(list) for name in systems}
    for done, case in enumerate(cases, 1):
        with blaming(case.place):
            trial = Trial(case, options, stem=stem, count=count)
            results = [*map(trial.run, planned), *(trial.judge(each[case.id]) for each in outputs.values())]
        for name, result in zip(systems, results, strict=True):
            for measure, figure in result.items():
                figures[name][measure].append(figure)
        if progress:
            progress(done, len(cases))
    if unscored := [name for name in systems if not figures[name]]:
        raise InputError(f'No case has anything to score {unscored[0]} by; add "references" or "keyphrases".')
    return Report(len(cases), estimates(figures), agreement(cases))


def _planned(names: list[str], options: Mapping[str, Any]) -> list[Method]:
    names = list(dict.fromkeys(each for name in names for each in (METHODS if name == "all" else [name])))
    given = {name: value for name, value in options.items() if value is not None}
    if not names and (unused := given.keys() & {*BUDGETS, *_PARTICULAR}):
        raise OptionError(f"Summaries made elsewhere are scored as they are; leave out {min(unused)} or add a method.")
    wanted = {option for name in names for option in METHODS.get(name, ())}
    planned = []
    for name in names:
        # An option that no chosen method honours stays, so that the plan refuses it.
        others = wanted.difference(METHODS.get(name, ()))
        own = cast(Options, {key: value for key, value in given.items() if key not in others} | {"method": name})
        planned.append(Method(*plan(own), own))
    return planned


def _matched(name: str, outputs: dict[str, Output], cases: list[Case]) -> dict[str, Output]:
    """A system that skipped its hard cases would look better than it is, so each case needs an output."""
    for case in cases:
        if case.id not in outputs:
            raise InputError(f"{name} has no summary with the id {case.id!r:.60} ({case.place}); give each case one.")
    return outputs
