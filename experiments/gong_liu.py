"""Tables 2 and 3 and Figure 1 of Gong & Liu (2001), on mail threads and on papers."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from experiments import plots
from experiments.pages import interval, table
from gistline import summarize
from gistline.evaluation import Case, Report, bootstrap, evaluate, extract_score, read_cases
from gistline.evaluation.extracts import targets, with_own_sentences
from gistline.options import WEIGHTINGS

CORPORA = ("bc3", "aclsum")
METHODS = ("relevance", "lsa")
JUDGES = {
    "bc3, person 1": ("bc3", "person1"),
    "bc3, person 2": ("bc3", "person2"),
    "bc3, person 3": ("bc3", "person3"),
    "bc3, majority": ("bc3", "majority"),
    "aclsum": ("aclsum", "person1"),
}
Reports = Mapping[str, Mapping[str, Report]]


def run(paths: Mapping[str, Path], images: Path) -> dict[str, str]:
    """Draw the figure, and return the tables."""
    cases = {name: read_cases(paths[name]) for name in CORPORA}
    reports = {
        name: {scheme: evaluate(paths[name], [*METHODS, "lead"], weighting=scheme) for scheme in WEIGHTINGS}
        for name in CORPORA
    }
    _figure_1(reports, cases, images / "gong-liu-weightings.png")
    return {
        "gong-liu-agreement": _table_2(reports["bc3"]["bnn"]),
        "gong-liu-scores": _table_3(reports, cases),
        "gong-liu-overlap": table(
            ["Corpus", "Sentences that the two methods share, of 5", "By chance"],
            [[name, *_overlap(cases[name])] for name in CORPORA],
        ),
        "gong-liu-letters": _effects(reports),
    }


def _table_2(report: Report) -> str:
    people = report.agreement
    assert people
    return table(
        ["Sentences a document", "In all", "Chosen by 1 person", "By 2", "By 3"],
        [
            ["The paper's news", 29.0, 5.3, 2.5, 1.2],
            ["bc3", *(f"{mean:.1f}" for mean in (people.sentences, *people.chosen_by))],
        ],
    )


def _chance(cases: Sequence[Case], measure: str) -> float:
    """The F that a random choice can expect: the share of the sentences that the extract holds."""
    return fmean(len(own) / len(case.sentences) for case in cases if (own := targets(case.extracts).get(measure)))


def _table_3(reports: Reports, cases: Mapping[str, Sequence[Case]]) -> str:
    rows = []
    for judge, (name, measure) in JUDGES.items():
        systems = reports[name]["bnn"].systems
        scores = [interval(systems[method][measure]["f"]) for method in (*METHODS, "lead")]
        rows.append([judge, *scores, f"{100 * _chance(cases[name], measure):.1f}"])
    return table(["F against", "`relevance`", "`lsa`", "`lead`", "Chance"], rows)


def _overlap(cases: Sequence[Case]) -> tuple[str, str]:
    shares = []
    for case in cases:
        documents, _ = with_own_sentences(case)
        picks = [[each.start for each in summarize(documents, sentences=5, method=name).sentences] for name in METHODS]
        shares.append(extract_score(*picks).f)
    return f"{5 * bootstrap([shares])[0].mean:.1f}", f"{fmean(min(25 / len(c.sentences), 5) for c in cases):.1f}"


def _effects(reports: Reports) -> str:
    """What each letter does to F, in points, as a mean over the other letters."""
    rows = []
    for judge in ("bc3, majority", "aclsum"):
        name, measure = JUDGES[judge]
        for method in METHODS:
            f = {scheme: 100 * report.systems[method][measure]["f"].mean for scheme, report in reports[name].items()}
            local, wide, norm = (
                {letter: fmean(f[scheme] for scheme in f if scheme[place] == letter) for letter in letters}
                for place, letters in enumerate(("nbal", "nt", "nc"))
            )
            best = max(f, key=f.__getitem__)
            rows.append(
                [
                    f"{judge}, `{method}`",
                    f"`{best}` ({f[best] - f['bnn']:+.1f})",
                    f"{max(local.values()) - min(local.values()):.1f}",
                    f"{wide['t'] - wide['n']:+.1f}",
                    f"{norm['c'] - norm['n']:+.1f}",
                    f"{max(f.values()) - min(f.values()):.1f}",
                ]
            )
    head = ["Points of F", "Best (over `bnn`)", "Range of local weights", "Adding idf", "Normalizing", "Range of all"]
    return table(head, rows)


def _figure_1(reports: Reports, cases: Mapping[str, Sequence[Case]], path: Path) -> None:
    schemes = sorted(WEIGHTINGS, key=lambda scheme: (scheme[2] == "c", scheme[1] == "t"))
    with plots.panels(path, 3, 2) as axes:
        for panel, (judge, (name, measure)) in zip(axes, JUDGES.items(), strict=False):
            for method, colour, shift in zip(METHODS, (plots.BLUE, plots.ORANGE), (-0.15, 0.15), strict=True):
                found = [reports[name][scheme].systems[method][measure]["f"] for scheme in schemes]
                places = [place + shift for place in range(len(schemes))]
                panel.vlines(places, [100 * f.low for f in found], [100 * f.high for f in found], colour, alpha=0.35)
                panel.plot(places, [100 * f.mean for f in found], "o", color=colour, markersize=4, label=method)
            panel.axhline(100 * _chance(cases[name], measure), color=plots.GREY, linestyle=":", label="chance")
            panel.set_xticks(range(len(schemes)), schemes, fontsize=8)
            panel.set(title=judge, ylabel="F (%)", ylim=(10, 70))
        axes[-1].axis("off")
        axes[-1].legend(*axes[0].get_legend_handles_labels(), loc="center", title="Bars are 95% intervals")
