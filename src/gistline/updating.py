"""What is new: which sentences a reader of known sources has seen, and which stories continue theirs."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from gistline.index import novelty
from gistline.index.core import Index
from gistline.known import Knowledge, Story, fingerprint
from gistline.options import Analysis
from gistline.text import layout
from gistline.text.corpus import Corpus
from gistline.text.flags import Floats, Mask

if TYPE_CHECKING:
    from gistline.grouping.base import Grouping


class Update:
    """A collection, beside what its reader knows."""

    def __init__(self, index: Index, known: Knowledge, options: Analysis) -> None:
        self._index, self.known, self._options = index, known, options
        corpus = Corpus(known.documents, options) if known.documents else None
        self.earlier = Index(corpus, options.get("model")) if corpus and (corpus.kinds != layout.HIDDEN).any() else None

    @cached_property
    def seen(self) -> Mask:
        """Whether the reader has seen each sentence. A caption or a byline beside prose is no news."""
        corpus, fingerprints = self._index.corpus, self.known.fingerprints
        repeats = np.array([bool(fingerprints) and fingerprint(each) in fingerprints for each in corpus.documents])
        seen: Mask = repeats[corpus.sentence_documents]
        prose = self._index.shown & ~corpus.noise
        has_prose = np.bincount(corpus.sentence_documents, prose, len(repeats)) > 0
        seen |= ~np.where(has_prose[corpus.sentence_documents], prose, self._index.shown)
        return novelty.seen_sentences(self._index, self.earlier, seen) if self.earlier else seen

    @cached_property
    def known_terms(self) -> Floats:
        if not self.earlier:
            return np.zeros(len(self._index.corpus.first_tokens))
        return novelty.known_terms(self._index, self.earlier)

    def continued(self, grouping: "Grouping", stories: Mapping[str, Story]) -> "Grouping":
        """Today's stories, each marked as new or as continuing a known one, whose id and label it then keeps."""
        from gistline.grouping import edits
        from gistline.grouping.base import ID_BYTES

        earlier, taken, groups = self._same_story(grouping), set[str](), []
        for group in grouping.groups:
            related = [id for document in grouping.units.documents[group.units].tolist() for id in earlier[document]]
            votes = Counter(stories[id] for id in related if id in stories)
            # Where a story has branched, the highest-ranked branch keeps its name.
            if story := next((story for story, _ in votes.most_common() if story.id not in taken), None):
                taken.add(story.id)
                groups.append(group._replace(id=story.id, label=story.label, status="continuing"))
            else:
                # An id from its first term could be that of an earlier story with the same term.
                id = fingerprint(self._index.corpus.documents[grouping.units.documents[group.units[0]]])[: 2 * ID_BYTES]
                groups.append(group._replace(id=id, status="continuing" if related else "new"))
        return replace(grouping, groups=edits.marked(groups))

    def _same_story(self, grouping: "Grouping") -> dict[int, list[str]]:
        """For each document that takes part, the known ones that fall into its story when all are grouped together."""
        from gistline.grouping import finding

        today, known = grouping.units.documents.tolist(), self.known.documents
        earlier: dict[int, list[str]] = {document: [] for document in today}
        if not self.earlier or not today:
            return earlier
        documents = [*known, *map(self._index.corpus.documents.__getitem__, today)]
        joint = finding.find(Index(Corpus(documents, self._options), self._options.get("model")), {"kind": "stories"})
        for group in joint.groups:
            members = joint.documents(group).tolist()
            ids = [known[member].id for member in members if member < len(known)]
            earlier |= {today[member - len(known)]: ids for member in members if member >= len(known)}
        return earlier
