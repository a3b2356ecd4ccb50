"""Tang's concept space (2001) as a summary: the anchor sentences of the key issues, in source order.

The method itself is in `gistline.grouping.concept_space`. Room that the anchor sentences leave goes to the earliest
other sentences, unless the caller chose the issues or capped their sentences.
"""

import numpy as np

from gistline.budgets.selection import Selection
from gistline.budgets.sharing import QUOTED_ISSUES, share_out
from gistline.grouping import anchors, concept_space, edits, scope
from gistline.grouping.issues_file import topics_of
from gistline.index.core import Index
from gistline.options import Options
from gistline.text.corpus import Corpus


def select(corpus: Corpus, selection: Selection, options: Options) -> None:
    """Take each issue's anchor sentences in turn."""
    index, issues, per_issue = Index(corpus), options.get("issues"), options.get("per_issue")
    start = scope.ungrouped(index, options)
    found = scope.grouped(start, "concepts", concept_space.key_issues(index, start.units, options))
    groups = found.groups[:QUOTED_ISSUES]
    if issues is not None:
        groups = scope.reranked(index, edits.edited(index, found, topics_of(issues)), options).groups
    candidates = [anchors.sentences(index, found.units, group, options.get("position")) for group in groups]
    share_out(selection, candidates, [1.0] * len(groups), per_issue)
    if not selection.full and issues is None and per_issue is None:
        selection.take_best(np.zeros(len(corpus)))
