"""Comparing summaries with those that people made."""

from gistline.evaluation.cases import Case, read_cases
from gistline.evaluation.comparing import evaluate
from gistline.evaluation.coverage import compression_ratio, information_loss, keyphrase_score
from gistline.evaluation.extracts import Agreement, agreement, extract_score, majority
from gistline.evaluation.overlap import rouge
from gistline.evaluation.report import Estimate, Report, bootstrap
from gistline.evaluation.scores import Score

__all__ = [
    "Agreement",
    "Case",
    "Estimate",
    "Report",
    "Score",
    "agreement",
    "bootstrap",
    "compression_ratio",
    "evaluate",
    "extract_score",
    "information_loss",
    "keyphrase_score",
    "majority",
    "read_cases",
    "rouge",
]
