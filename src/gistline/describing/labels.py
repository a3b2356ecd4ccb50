"""Each issue's label, in the text's own words."""

import re
from dataclasses import replace

from gistline.describing import titles
from gistline.grouping.base import Group, Grouping
from gistline.index.core import Index
from gistline.index.phrases import NAME_SHARE, Term
from gistline.index.terms import within


def labelled(index: Index, grouping: Grouping) -> Grouping:
    """The grouping with a label for each issue that has none. No label made here repeats another."""
    seen = {_key(group.label): 1 for group in grouping.groups if group.label}
    groups = []
    for group in grouping.groups:
        if not group.label:
            group = group._replace(label=_distinct(_label(index, grouping, group), group, seen))
        groups.append(group)
    return replace(grouping, groups=tuple(groups))


def _label(index: Index, grouping: Grouping, group: Group) -> str:
    if group.edited:
        return titles.joined([term.text for term in group.terms])
    inside, units = grouping.units.mask(group.units), grouping.units.of
    # A term gives way to a longer one that holds it.
    whole = [t for t in group.terms if not any(t is not other and within(t.text, other.text) for other in group.terms)]
    heads = []
    for term in sorted(whole or group.terms, key=lambda term: not within(group.terms[0].text, term.text)):
        own = term.tokens[inside[units[index.corpus.token_sentences[term.tokens]]]]
        heads.append(titles.Head(term._replace(tokens=own) if len(own) else term, _is_name(index, term), term.weight))
    return titles.title(index.phrases, heads)


def _is_name(index: Index, term: Term) -> bool:
    first = index.corpus.terms[term.tokens[0]]
    return term.text[0].isupper() and bool(index.phrases.capitalised[first] > NAME_SHARE or term.text.istitle())


def _distinct(label: str, group: Group, seen: dict[frozenset[str], int]) -> str:
    """A label that is already in use gains a term, or failing that a number."""
    if (key := _key(label)) in seen:
        seen[key] += 1
        longer = [label + titles.comma(label) + term.text for term in group.terms if not within(term.text, label)]
        label = next((each for each in longer if _key(each) not in seen), f"{label} ({seen[key]})")
    seen[_key(label)] = 1
    return label


def _key(label: str) -> frozenset[str]:
    return frozenset(re.split(r"[\s,、]+", label.casefold())) - {"and"}
