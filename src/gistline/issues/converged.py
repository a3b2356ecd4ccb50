"""What the converge stage of either method hands on, and the user's refinement of it (Tang, section 6.1)."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gistline.errors import OptionError
from gistline.issues import labels
from gistline.issues.diverge import Candidates
from gistline.issues.file import Topic
from gistline.issues.index import Term, tokens_of
from gistline.issues.pile import Group, Pile, Units
from gistline.text.flags import Floats, Ints

_MOST_KEPT = 100


class Converged(ABC):
    """A pile's issues, as one way of finding them sees it."""

    in_passages = False
    """Whether the units are parts of documents."""

    def __init__(self, pile: Pile, units: Units) -> None:
        self.pile, self.units = pile, units
        self.corpus, self.index = pile.corpus, pile.index
        self.groups: list[Group] = []
        """Ranked."""
        self._quotable: dict[object, Candidates] = {}

    @abstractmethod
    def candidates(self, group: Group) -> Candidates:
        """The sentences that could tell an issue."""

    @abstractmethod
    def members(self, terms: Sequence[Term], parents: Sequence[Group]) -> Ints:
        """The units of an issue that the user stated, best first. It was made by editing or merging `parents`."""

    def quotable(self, group: Group) -> Candidates:
        """An issue's candidates, kept so that an edit to one issue does not redo the others."""
        key = tuple(term.text for term in group.terms), hash(group.units.tobytes()), group.written
        if len(self._quotable) > _MOST_KEPT:
            self._quotable = {}
        kept = self._quotable
        if key not in kept:
            kept[key] = self.candidates(group)
        return kept[key]

    def ordered(self, taken: list[int]) -> list[int]:
        """An issue's sentences for reading: documents in the order of their first pick, each one's as they stand."""
        documents = self.corpus.sentence_documents[taken].tolist()
        places = {document: place for place, document in enumerate(dict.fromkeys(documents))}
        return [sentence for _, sentence in sorted(zip(map(places.__getitem__, documents), taken, strict=True))]

    def share(self, group: Group) -> float:
        """The part of the collection that an issue covers: of the documents, or for passages of the prose."""
        if self.in_passages:
            return min(float(self.lengths[group.units].sum() / self._prose), 1.0)
        return len(group.units) / int(self.pile.counted.sum())

    def documents(self, group: Group) -> Ints:
        """An issue's documents, best first. For passages, those with most are best."""
        documents = self.units.documents[group.units]
        return best_first(np.bincount(documents).astype(np.float64)) if self.in_passages else documents

    @cached_property
    def lengths(self) -> Floats:
        """Each unit's words, less those of headings, captions and the like."""
        return np.bincount(self.units.of + 1, self.corpus.words * ~self.corpus.noise)[1:] + 1e-6

    @cached_property
    def _prose(self) -> float:
        counted = self.pile.counted[self.corpus.sentence_documents] & ~self.corpus.noise
        return max(float(self.corpus.words[counted].sum()), float(self.lengths.sum()))

    def mentions(self, terms: Sequence[Term]) -> Floats:
        """How many times each unit holds one of the terms."""
        holding = self.units.holding(self.corpus, tokens_of(terms))
        return np.bincount(holding, minlength=len(self.units.documents)).astype(np.float64)

    def term(self, text: str) -> Term:
        """A user's term. One that a found issue has means just what it does there."""
        holders = self._holders.get(text.casefold())
        if not holders:
            return self.index.find(text)
        return next(term for term in holders[0].terms if term.text.casefold() == text.casefold())._replace(text=text)

    def refined(self, topics: Sequence[Topic]) -> list[Group]:
        """The user's issues, in their order. Each depends on its own terms alone, so an edit leaves the rest be."""
        groups = []
        for topic in topics:
            terms, parents = tuple(map(self.term, topic.terms)), self.parents(topic)
            if len(parents) == 1 and _texts(parents[0].terms) == _texts(terms):
                groups.append(Group(topic.label or parents[0].label, terms, parents[0].units))
            else:
                label = topic.label or labels.joined(topic.terms)
                groups.append(Group(label, terms, self.members(terms, parents), written=not parents))
        if not any(len(group.units) for group in groups):
            raise OptionError("No document holds a term of the given issues; check their spelling.")
        return labels.distinct(groups)

    def parents(self, topic: Topic) -> list[Group]:
        """The found issues that a topic was made from: those of whose terms it keeps at least half."""
        left = {text.casefold() for text in topic.terms}
        related = {id(group): group for text in sorted(left) for group in self._holders.get(text, ())}

        def kinship(group: Group) -> tuple[float, int, bool]:
            own = _texts(group.terms)
            return len(own & left) / len(own), len(own), group.label == topic.label

        parents = []
        for group in sorted(related.values(), key=kinship, reverse=True):
            kept, _, same_label = kinship(group)
            if kept >= 0.5 or (kept and same_label):
                parents.append(group)
                left -= _texts(group.terms)
        return parents

    @cached_property
    def _holders(self) -> dict[str, list[Group]]:
        holders: dict[str, list[Group]] = {}
        for group in self.groups:
            for term in group.terms:
                holders.setdefault(term.text.casefold(), []).append(group)
        return holders


def best_first(scores: Floats) -> Ints:
    """The places of the scores above 0, highest first and earliest among equals."""
    places = (scores > 0).nonzero()[0]
    return places[np.argsort(-scores[places], kind="stable")]


def _texts(terms: Sequence[Term]) -> set[str]:
    return {term.text.casefold() for term in terms}
