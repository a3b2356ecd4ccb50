"""Fit the sentence encoder, and write it into the package.

Usage: python -m training.encoder DATA WORK [--folds]

DATA holds points, more_points, squality, scisummnet and qmsum as .jsonl.gz, and staff_reviews.csv. The first stage sees
no table of `points`, and the second adds them. WORK keeps the first stage, so that a rerun starts from it. With
--folds, the second stage is fitted once without each of FOLDS instead, into WORK/fold-N, for the benchmarks.
"""

import random
import re
import sys
from pathlib import Path

import torch

from gistline.meaning import encoder
from training.data import records
from training.encoder.export import export
from training.encoder.fitting import Passages, fit
from training.encoder.network import Network
from training.encoder.tables import FOLDS, Table, tables

FIRST_STEPS, SECOND_STEPS, FOLD_STEPS = 2200, 700, 500
FIRST_RATE, SECOND_RATE = 1.5e-4, 5e-5
FIRST_SHARES = {"written": 0.48, "labelled": 0.38, "coded": 0.14}
SECOND_SHARES = {"written": 0.28, "labelled": 0.57, "coded": 0.15}
"""Of the steps."""
KEPT = 0.6
"""How much of the first stage's change is kept (Wortsman et al. 2022). All of it finds fewer of a point's wordings."""
REPEATS = 3  # how many times each table of `points` is listed in the second stage
_PASSAGES_A_CORPUS, _SAMPLES = 1500, 1200


def passages(data: Path, every: list[Table]) -> Passages:
    """Runs of one or two sentences from stories, papers and meetings, and people's questions."""
    chance, texts = random.Random(0), []
    for name in ("squality", "scisummnet", "qmsum"):
        whole = " ".join(document["text"] for case in records(data, name) for document in case["documents"])
        sentences = [each for each in re.split(r"(?<=[.?!])\s+", whole) if len(each.split()) > 5]
        starts = chance.sample(range(len(sentences)), _PASSAGES_A_CORPUS)
        texts += [" ".join(sentences[start : start + chance.randint(1, 2)]) for start in starts]
    asked = [each.text for table in every if table.name.startswith("clinc") for each in table.statements]
    texts = sorted(texts + chance.sample(asked, _PASSAGES_A_CORPUS), key=len)
    base = Network().eval()
    with torch.no_grad():
        return Passages(texts, torch.cat([base(texts[n : n + 64]).passages for n in range(0, len(texts), 64)]))


def write(network: Network, seen: list[Table], prose: Passages, folder: Path) -> None:
    chance, statements = random.Random(0), [each.text for table in seen for each in table.statements]
    samples = chance.sample(statements, _SAMPLES) + chance.sample(prose.texts, _SAMPLES // 4)
    export(network, samples, folder)


def _drawn_back(fitted: dict[str, torch.Tensor], start: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """Weights part of the way back to where they started, except in the layers that started at random."""
    pretrained = ("base", "points", "attention")
    return {name: start[name].lerp(own, KEPT) if name.startswith(pretrained) else own for name, own in fitted.items()}


def main(data: Path, work: Path, *, folds: bool) -> None:
    torch.manual_seed(0)
    every = tables(data)
    prose, first = passages(data, every), work / "first.pt"
    if not first.exists():
        network, seen = Network(), [table for table in every if not any(table.origin in fold for fold in FOLDS)]
        fit(network, seen, prose, FIRST_STEPS, FIRST_RATE, FIRST_SHARES)
        work.mkdir(parents=True, exist_ok=True)
        torch.save(network.state_dict(), first)
    targets = {work / f"fold-{n}": fold for n, fold in enumerate(FOLDS)} if folds else {encoder.FOLDER: ()}
    for folder, left_out in targets.items():
        network, seen = Network(), [table for table in every if table.origin not in left_out]
        seen += [table for table in seen if any(table.origin in fold for fold in FOLDS)] * (REPEATS - 1)
        network.load_state_dict(_drawn_back(torch.load(first), network.state_dict()))
        fit(network, seen, prose, FOLD_STEPS if folds else SECOND_STEPS, SECOND_RATE, SECOND_SHARES)
        write(network, seen, prose, folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), folds="--folds" in sys.argv)
