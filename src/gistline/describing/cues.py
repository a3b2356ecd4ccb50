"""Why each row is in its theme."""

from gistline.grouping.base import Grouping
from gistline.index.core import Index


def cues_of(index: Index, grouping: Grouping, issue: str) -> dict[str, tuple[int, int]]:
    """For each row of the theme with an id, the offsets of the word in its text that put it there."""
    group = next((group for group in grouping.groups if group.id == issue), None)
    if group is None or grouping.kind != "feedback":
        return {}
    corpus, tokens, documents = index.corpus, grouping.evidence(group), grouping.units.documents[group.units]
    starts, ends = (edges[tokens] - corpus.offsets[documents] for edges in (corpus.token_starts, corpus.token_ends))
    found = zip(index.ids[documents], starts.tolist(), ends.tolist(), strict=True)
    # A word of a row's title comes before its text.
    return {id: (start, end) for id, start, end in found if start >= 0}
