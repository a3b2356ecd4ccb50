"""Figures 10 to 17 and Table 3 of Tang (2001), on news articles."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from experiments import extractor, plots
from experiments.pages import interval, table
from gistline import Document, Issue, brief
from gistline.evaluation import Case, bootstrap, keyphrase_score, read_cases
from gistline.evaluation.coverage import loss_in
from gistline.text.corpus import Corpus

CORPORA = ("bbc", "kp_mkduc01")
SIZES = range(20, 201, 20)
DRAWS = 5
MOST_SPACES = 60
PEOPLES_PHRASES = 20


class Pile(NamedTuple):
    """The figures of one two-page briefing. Ratios are in percent."""

    articles: int
    compression: float
    spaces: int
    terms: int
    terms_a_space: float
    loss: float
    quoted_loss: float
    """The loss when only the concept spaces that got a sentence count."""


def run(paths: Mapping[str, Path], images: Path) -> dict[str, str]:
    """Draw the figures, and return the tables."""
    articles = [replace(case.documents[0], id=case.id) for case in read_cases(paths["bbc"])]
    draws = {size: [random.Random(f"{size} {draw}").sample(articles, size) for draw in range(DRAWS)] for size in SIZES}
    piles = np.array([[_measure(documents) for documents in draws[size]] for size in SIZES])
    curves = np.array([_losses(documents) for documents in draws[100]])
    _figures(piles, curves, images / "tang-figures.png")
    means = [Pile(*row) for row in piles.mean(axis=1)]
    return {
        "tang-sizes": table(
            ["Articles", "Compression (%)", "Spaces", "Terms", "Terms a space", "Loss (%)", "Loss, quoted spaces (%)"],
            [[f"{p.articles:.0f}", *(f"{x:.1f}" for x in p[1:])] for p in means if p.articles in (20, 60, 100, 200)],
        ),
        "tang-terms": _table_3(read_cases(paths["kp_mkduc01"])),
    }


def _terms(issues: Sequence[Issue]) -> list[str]:
    return list(dict.fromkeys(term for issue in issues for term in issue.terms))


def _measure(documents: list[Document]) -> Pile:
    briefing = brief(documents, method="concept-space", pages=2)
    told = [issue for issue in briefing.issues if issue.sentences]
    return Pile(
        articles=len(documents),
        compression=100 * briefing.compression_ratio,
        spaces=len(briefing.issues),
        terms=len(_terms(briefing.issues)),
        terms_a_space=fmean(len(issue.terms) for issue in briefing.issues),
        loss=100 * briefing.information_loss,
        quoted_loss=100 * loss_in(Corpus(documents), _terms(told)),
    )


def _losses(documents: list[Document]) -> list[float]:
    """The information loss with the first concept space, the first two, and so on."""
    issues, corpus = brief(documents, method="concept-space").issues, Corpus(documents)
    return [100 * loss_in(corpus, _terms(issues[:count])) for count in range(1, MOST_SPACES + 1)]


def _figures(piles: np.ndarray, curves: np.ndarray, path: Path) -> None:
    labels = {
        "articles": "Articles",
        "compression": "Compression ratio (%)",
        "spaces": "Concept spaces",
        "terms": "Concept terms",
        "terms_a_space": "Terms a concept space",
        "loss": "Information loss (%)",
    }
    pairs = [*(("articles", y) for y in list(labels)[1:]), ("spaces", "loss"), ("terms", "loss")]
    with plots.panels(path, 3, 3) as axes:
        for number, (panel, (x, y)) in enumerate(zip(axes, pairs, strict=False), 10):
            xs, ys = (piles[..., Pile._fields.index(name)] for name in (x, y))
            panel.plot(xs.ravel(), ys.ravel(), ".", color=plots.BLUE, alpha=0.4, label="one pile")
            if x == "articles":
                panel.plot(SIZES, ys.mean(axis=1), color=plots.BLUE, label="mean")
            else:
                panel.locator_params("x", integer=True)
            panel.set(title=f"Figure {number}", xlabel=labels[x], ylabel=labels[y], ylim=(0, 1.15 * ys.max()))
        counts = range(1, MOST_SPACES + 1)
        axes[7].plot(counts, curves.T, color=plots.BLUE, alpha=0.2)
        axes[7].plot(counts, curves.mean(axis=0), color=plots.BLUE)
        axes[7].set(title="Figure 17", xlabel="Concept spaces, 100 articles", ylabel=labels["loss"], ylim=(0, 100))
        thesis: dict[str, Any] = {"color": plots.ORANGE, "linestyle": "--", "label": "the thesis's value"}
        axes[3].axhline(2.2, **thesis)
        axes[3].set_ylim(0, 2.6)
        axes[4].plot(SIZES, piles[..., -1].mean(axis=1), color=plots.GREY, label="mean, quoted spaces only")
        axes[4].set_ylim(0, 1.15 * piles[..., -1].max())
        axes[4].axhline(20, **thesis)
        axes[7].axvline(15, **thesis)
        axes[8].axis("off")
        axes[8].legend(*axes[4].get_legend_handles_labels(), loc="center")


def _table_3(cases: Sequence[Case]) -> str:
    scores: dict[str, list[tuple[float, float, float]]] = {"Extractor": [], "`concept-space`": []}
    for case in cases:
        merged = "\n\n".join(part for document in case.documents for part in (document.title, document.text) if part)
        terms = _terms(brief(case.documents, method="concept-space").issues)[: extractor.NUM_PHRASES]
        for found, phrases in zip(scores.values(), (extractor.extract(merged), terms), strict=True):
            found.append(keyphrase_score(phrases, case.keyphrases[:PEOPLES_PHRASES], language="en"))
    figures = {name: np.array(found) for name, found in scores.items()}
    figures["Difference"] = figures["`concept-space`"] - figures["Extractor"]
    thesis = ("21.7", "36.7", "15.1")
    return table(
        ["System", "Precision", "Recall", "F", "F in the thesis"],
        [
            [name, *map(interval, bootstrap(values.T.tolist())), reported]
            for (name, values), reported in zip(figures.items(), thesis, strict=True)
        ],
    )
