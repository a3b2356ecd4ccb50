"""What every way of finding issues returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse

from gistline.index.core import Census
from gistline.index.phrases import NO_TOKENS, Term, best_first
from gistline.index.scoring import Relevance
from gistline.index.units import Units, paragraphs
from gistline.support.arrays import Ints, Mask

Kind = Literal["feedback", "stories", "sections", "subthemes", "concepts", "matters"]
ID_BYTES = 3  # six hex digits, short enough to type


class Group(NamedTuple):
    """An issue before it is described."""

    terms: tuple[Term, ...]
    units: Ints
    """Its members, best first. They need not all hold one of its terms."""
    label: str = ""
    """Empty until it is described, unless a heading or the user has named it."""
    id: str = ""
    headline: str | None = None
    status: Literal["new", "continuing"] | None = None
    edited: bool = False
    """Its terms are the user's choice."""
    written: bool = False
    """None of its members comes from a found issue."""
    moved_in: tuple[str, ...] = ()
    moved_out: tuple[str, ...] = ()
    watched: tuple[str, ...] = ()
    """The subjects of the watch list that it is about."""


class Watch(NamedTuple):
    """For each subject of the watch list, in the user's order, a mask of the corpus's sentences."""

    about: Mapping[str, Mask]
    """All those of the articles or passages that are about it."""
    naming: Mapping[str, Mask]
    """Those that speak of it themselves."""

    def units(self, subject: str, units: Units) -> Mask:
        """Whether each of some units is about a subject."""
        return self.about[subject][units.bounds[:, 0]]


@dataclass(frozen=True, eq=False)
class Grouping:
    """A collection's issues, ranked, as sets of units."""

    kind: Kind
    census: Census
    units: Units
    groups: tuple[Group, ...]
    relevance: Relevance | None = None
    """To the query, if one chose the units."""
    seen: Mask | None = None
    """The sentences that the reader knows already, which are never quoted."""
    watch: Watch | None = None

    @cached_property
    def matrix(self) -> sparse.csc_array:
        """Units by issues, with 1 where the unit is a member."""
        members = np.concatenate([NO_TOKENS, *(np.sort(group.units) for group in self.groups)])
        bounds = np.cumsum([0, *(len(group.units) for group in self.groups)])
        shape = len(self.units), len(self.groups)
        return sparse.csc_array((np.ones(len(members), np.float32), members, bounds), shape=shape)

    @property
    def in_passages(self) -> bool:
        """Whether the units are parts of documents."""
        return self.kind in ("sections", "subthemes", "matters")

    def documents(self, group: Group) -> Ints:
        """An issue's documents, best first, and then their reprints. Of passages' documents, those with most lead."""
        documents = self.units.documents[group.units]
        if self.in_passages:
            documents = best_first(np.bincount(documents).astype(np.float64))
        if not self._reprints:
            return documents
        copies = sorted(copy for each in documents.tolist() for copy in self._reprints.get(each, ()))
        return np.concatenate([documents, np.array(copies, np.int64)])

    def share(self, group: Group) -> float:
        """The part that an issue covers: of the units, or for passages of the prose."""
        if self.in_passages:
            return min(float(self.units.prose_words[group.units].sum()) / self._prose_words, 1.0)
        if self.kind == "concepts" and len(self.units) == 1:
            parts = paragraphs(self.units)
            return np.count_nonzero(parts.mentions(group.terms)) / len(parts)
        return len(group.units) / len(self.units)

    @cached_property
    def _prose_words(self) -> float:
        corpus = self.units.corpus
        documents = self.census.counted
        if self.relevance:
            documents = np.bincount(self.units.documents, minlength=len(documents)) > 0
        counted = documents[corpus.sentence_documents] & ~corpus.noise
        return max(float(corpus.words[counted].sum()), float(self.units.prose_words.sum()))

    @cached_property
    def _reprints(self) -> dict[int, list[int]]:
        """The reprints of each document that has any."""
        reprints: dict[int, list[int]] = {}
        for copy in self.census.reprints.tolist():
            reprints.setdefault(self.census.originals.item(copy), []).append(copy)
        return reprints


def identified(groups: Sequence[Group]) -> tuple[Group, ...]:
    """The groups, each with an id of its own. One that has none gets the hash of its first term."""
    # Each id that was given stays with the first group that has it.
    keepers = {group.id: place for place, group in reversed(list(enumerate(groups))) if group.id}
    named = []
    for place, group in enumerate(groups):
        id = group.id or _digest(group.terms[0].text.casefold())
        while keepers.setdefault(id, place) != place:
            id = _digest(id)
        named.append(group._replace(id=id))
    return tuple(named)


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=ID_BYTES).hexdigest()
