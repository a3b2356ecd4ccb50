"""Tang's concept space (2001) as a summary: the anchor sentences of the key issues, in source order.

The method itself is in `gistline.issues.tang`. Room that the anchor sentences leave goes to the earliest other
sentences, unless the caller chose the issues or capped their sentences.
"""

import numpy as np

from gistline.issues.diverge import TOLD, diverge
from gistline.issues.file import topics_of
from gistline.issues.pile import Pile
from gistline.issues.tang import ConceptSpace
from gistline.options import Options
from gistline.selection import Selection
from gistline.text.corpus import Corpus


def select(corpus: Corpus, selection: Selection, options: Options) -> None:
    """Take each issue's anchor sentences in turn."""
    space, issues, per_issue = ConceptSpace(Pile(corpus), options), options.get("issues"), options.get("per_issue")
    groups = space.groups[:TOLD] if issues is None else space.refined(topics_of(issues))
    diverge(selection, [space.candidates(group) for group in groups], [1.0] * len(groups), per_issue)
    if not selection.full and issues is None and per_issue is None:
        selection.take_best(np.zeros(len(corpus)))
