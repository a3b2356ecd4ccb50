"""Fit the judge of sentences and write it into the package, or report on the genres that it was not fitted to.

Usage: python -m training.sentences DATA MORE [--report]

`documents.py` says what DATA and MORE hold. It needs scikit-learn.
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from gistline.summarizing.methods.auto import judge
from training.sentences.documents import sources
from training.sentences.examples import VERDICTS_OF, Example, labelled, written
from training.sentences.fitting import fit

STEP = 2.0**-8
"""Weights are rounded to this, which changes no figure and lets the file compress."""


def save(fitted: judge.Judge) -> None:
    rounded = {name: (weights / STEP).round() * STEP + 0 for name, weights in fitted._asdict().items()}
    np.savez_compressed(judge.PATH, **{name: weights.astype(np.float16) for name, weights in rounded.items()})


def report(examples: list[Example]) -> None:
    """Print each verdict's area under the ROC curve, pooled over genres that are each left out of the fit."""
    logits, truths = [], []
    for genre in sorted({each.genre for each in examples if not each.written}):
        fitted = fit([each for each in examples if each.genre != genre])
        held_out = [each for each in examples if each.genre == genre and not each.written]
        logits += [fitted.logits(each.evidence)[0] for each in held_out]
        truths += [VERDICTS_OF[each.label] for each in held_out]
    print(f"{len(truths)} sentences")
    for name, area in zip(judge.Verdicts._fields, roc_auc_score(truths, logits, average=None), strict=True):
        print(f"{name}\t{area:.3f}")


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[3:] not in ([], ["--report"]):
        sys.exit(__doc__)
    found = [*labelled(sources(Path(sys.argv[1]), Path(sys.argv[2]))), *written()]
    if sys.argv[3:]:
        report(found)
    else:
        save(fit(found))
