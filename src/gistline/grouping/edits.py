"""The user's edits (Tang, section 6.1): a function from the found grouping to theirs.

Each term stands for a fixed set of units, and an issue's members are the union of its terms' sets. So after any chain
of edits a rename changes nothing, a merge is a union, an added term only adds and a removed one only removes.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gistline.errors import OptionError
from gistline.grouping.base import Group, Grouping, identified
from gistline.grouping.issues_file import MARK, Topic, unmarked
from gistline.index.core import Index
from gistline.index.phrases import NO_TOKENS, Term, best_first
from gistline.index.units import Units
from gistline.support.arrays import Ints

_OPERATOR = re.compile(r" (AND|NOT) ")
_KEPT_SHARE = 0.5  # of a story's terms, from which a bare list of terms is taken for that story
_SMOOTHING_WORDS = 20  # so that one mention in a very short unit does not lead

Holders = dict[str, list[tuple[Group, Term]]]
"""For the text of each found term, the issues that have it, in order of rank."""


def marked(groups: Sequence[Group]) -> tuple[Group, ...]:
    """Found issues, with an id for each and the mark that says whose each term is."""
    seen: set[str] = set()

    def mark(term: Term, id: str) -> Term:
        shared = term.text.casefold() in seen
        seen.add(term.text.casefold())
        return term._replace(forms=(f"~{id}~{term.text}" if shared else f"~{term.text}",))

    return tuple(group._replace(terms=tuple(mark(t, group.id) for t in group.terms)) for group in identified(groups))


def edited(index: Index, found: Grouping, topics: Sequence[Topic]) -> Grouping:
    """The user's issues, in their order."""
    holders = _holders(found)
    if found.kind in ("stories", "sections", "matters"):
        topics = _recognised(topics, holders)
    groups = [_group(index, found, topic, holders) for topic in topics]
    if not any(len(group.units) for group in groups):
        raise OptionError("No document holds a term of the given issues; check their spelling.")
    return replace(found, groups=identified(groups))


def exact_term(index: Index, units: Units, text: str) -> Term:
    """A term that the user wrote: a phrase in any inflection, or phrases joined by AND and NOT within a unit."""
    whole = index.phrases.find(text)
    first, *rest = _OPERATOR.split(text)
    # Shouted text, such as "DOES NOT WORK", is a phrase where the documents have it.
    if not rest or (text.isupper() and len(whole.tokens)):
        return whole
    term = index.phrases.find(first)
    kept = units.mentions([term]) > 0
    for operator, phrase in zip(rest[::2], rest[1::2], strict=True):
        kept &= (units.mentions([index.phrases.find(phrase)]) > 0) == (operator == "AND")
    holder = units.of[index.corpus.token_sentences[term.tokens]]
    return Term(text, term.tokens[np.append(kept, False)[holder]], term.size)


def _holders(found: Grouping) -> Holders:
    holders: Holders = {}
    for group in found.groups:
        for term in group.terms:
            holders.setdefault(term.text.casefold(), []).append((group, term))
    return holders


def _source(stated: str, holders: Holders) -> tuple[Group, Term] | None:
    """The found issue and term that a marked term names. With other documents there may be none."""
    mark = MARK.match(stated)
    candidates = holders.get(unmarked(stated).casefold(), ()) if mark else ()
    return next((each for each in candidates if mark and mark[1] in (None, each[0].id)), None)


def _group(index: Index, found: Grouping, topic: Topic, holders: Holders) -> Group:
    units = found.units
    terms: dict[str, Term] = {}
    parents: dict[str, tuple[Group, list[Term]]] = {}
    exact = []
    for stated in topic.terms:
        text = unmarked(stated)
        if source := _source(stated, holders):
            parents.setdefault(source[0].id, (source[0], []))[1].append(source[1])
            term = source[1]._replace(text=text)
        else:
            exact.append(term := exact_term(index, units, text))
        # One spelling may stand for parts of several issues, and is shown once.
        if twin := terms.get(text.casefold()):
            term = twin._replace(tokens=np.union1d(twin.tokens, term.tokens))
        terms[text.casefold()] = term._replace(forms=(*(twin.forms if twin else ()), stated))

    inherited = [_part(units, parent, kept) for parent, kept in parents.values()]
    members = _in_order([_interleaved(inherited), best_first(units.mentions(exact) / (units.words + _SMOOTHING_WORDS))])
    members = _in_order([members, _units_of(index, found, topic.moved_in)])
    members = members[~np.isin(members, _units_of(index, found, topic.moved_out))]

    parent, kept = next(iter(parents.values()), (Group((), NO_TOKENS), []))
    unchanged = len(kept) == len(parent.terms) == len(topic.terms)
    label = topic.label or (parent.label if unchanged else "")
    return parent._replace(
        terms=tuple(terms.values()),
        units=members,
        label=label,
        id=topic.id or parent.id,
        # A story that the user has renamed goes by their name.
        headline=parent.headline if label == parent.label else None,
        edited=not unchanged,
        written=not parents,
        moved_in=topic.moved_in,
        moved_out=topic.moved_out,
    )


def _part(units: Units, parent: Group, kept: Sequence[Term]) -> Ints:
    """A found issue's members that hold some of its terms. Those that hold none at all go with its first term."""
    holding = units.mentions(kept) > 0
    if any(term is parent.terms[0] for term in kept):
        holding |= units.mentions(parent.terms) == 0
    return parent.units[holding[parent.units]]


def _interleaved(rankings: Sequence[Ints]) -> Ints:
    """Several rankings as one, each spread evenly through it."""
    places = np.concatenate([[], *(np.arange(len(each)) / max(len(each), 1) for each in rankings)])
    return np.concatenate([NO_TOKENS, *rankings])[places.argsort(kind="stable")]


def _in_order(parts: Sequence[Ints]) -> Ints:
    """Several lists one after another, without repeats."""
    joined = np.concatenate(parts)
    return joined[np.sort(np.unique(joined, return_index=True)[1])]


def _units_of(index: Index, found: Grouping, ids: Sequence[str]) -> Ints:
    """The units of some documents. A reprint goes with its original. An id that a filter left out names none."""
    numbers = [index.numbers[id] for id in ids if id in index.numbers]
    return np.isin(found.units.documents, found.census.originals[numbers]).nonzero()[0]


def _recognised(topics: Sequence[Topic], holders: Holders) -> list[Topic]:
    """The topics, with the terms of each bare one marked as those of the stories that it was copied from."""
    claimed = {source[0].id for topic in topics for term in topic.terms if (source := _source(term, holders))}
    return [topic if topic.id is not None else _marked_copy(topic, holders, claimed) for topic in topics]


def _marked_copy(topic: Topic, holders: Holders, claimed: set[str]) -> Topic:
    left = {text.casefold() for text in topic.terms}
    related = {
        group.id: group for text in sorted(left) for group, _ in holders.get(text, ()) if group.id not in claimed
    }

    def overlap(group: Group) -> tuple[float, int, bool]:
        kept = sum(term.text.casefold() in left for term in group.terms)
        return kept / len(group.terms), len(group.terms), group.label == topic.label

    forms: dict[str, list[str]] = {}
    for group in sorted(related.values(), key=overlap, reverse=True):
        kept, _, same_label = overlap(group)
        if kept >= _KEPT_SHARE or (kept and same_label):
            for term in group.terms:
                forms.setdefault(term.text.casefold(), []).extend(term.forms)
            left -= forms.keys()
    return topic._replace(terms=tuple(form for text in topic.terms for form in forms.get(text.casefold(), [text])))
