"""Naming issues in the text's own words."""

import re
from collections.abc import Sequence

import numpy as np

from gistline.issues.index import Index, Term
from gistline.issues.pile import Group, Pile, Units
from gistline.text import flags
from gistline.text.flags import Ints
from gistline.text.scripts import quarter_words

_LONGEST = 5  # tokens in a completed phrase


def joined(texts: Sequence[str]) -> str:
    """A label made of the first terms that do not repeat each other."""
    others = [text for text in texts[1:] if not (within(text, texts[0]) or within(texts[0], text))]
    return capitalised(_comma(texts[0]).join([texts[0], *others[:1]]))


def capitalised(text: str) -> str:
    """A text as the start of a heading. A word with a case of its own, such as "iPod", keeps it."""
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def within(part: str, whole: str) -> bool:
    """Whether one term is a run of another's words."""
    pattern = re.escape(part) if quarter_words(part) else rf"\b{re.escape(part)}"
    return part.casefold() in whole.casefold() and bool(re.search(pattern, whole, re.IGNORECASE))


def unrepeated(terms: Sequence[Term]) -> list[Term]:
    """Terms with those of one spelling made one, as when two languages stem a name differently."""
    kept: dict[str, Term] = {}
    for term in terms:
        first = kept.setdefault(term.text.casefold(), term)
        if first is not term:
            kept[term.text.casefold()] = first._replace(tokens=np.union1d(first.tokens, term.tokens))
    return list(kept.values())


def distinct(groups: Sequence[Group]) -> list[Group]:
    """The groups with no two labels alike. A repeated label gains a term, or failing that a number."""
    seen: dict[frozenset[str], int] = {}
    named = []
    for group in groups:
        label = group.label
        if (key := _key(label)) in seen:
            seen[key] += 1
            longer = [label + _comma(label) + term.text for term in group.terms if not within(term.text, label)]
            label = next((each for each in longer if _key(each) not in seen), f"{label} ({seen[key]})")
        seen[_key(label)] = 1
        named.append(group._replace(label=label))
    return named


def completed(index: Index, tokens: Ints, size: int, share: float = 0.6) -> tuple[Ints, int]:
    """Some occurrences of a phrase, widened by the words that most of them stand beside, as in "Bank of England"."""
    least = max(share * len(tokens), 2)
    for step in (1, -1):
        while size < _LONGEST and (wider := _widened(index, tokens, size, step, least)):
            tokens, size = wider
    return tokens, size


def _widened(index: Index, tokens: Ints, size: int, step: int, least: float) -> tuple[Ints, int] | None:
    """The occurrences with the next content word on one side, if enough of them agree on it."""
    corpus = index.corpus
    for reach in range(1, min(3, _LONGEST - size) + 1):
        if len(tokens) < least:
            break
        edge = tokens + size - 1 if step > 0 else tokens
        beside = (edge + step * reach).clip(0, len(corpus.terms) - 1)
        tied = corpus.gaps[beside + (step < 0)] & (flags.SPACE | flags.JOINER) != 0
        tied &= (corpus.token_sentences[beside] == corpus.token_sentences[edge]) & (beside == edge + step * reach)
        words = corpus.terms[beside[tied]]
        if len(words) < least:
            break
        # A word that most of them share is the middle one when they are sorted.
        agreed = tied & (corpus.terms[beside] == np.sort(words)[len(words) // 2])
        tokens, bits = tokens[agreed], corpus.flags[beside[agreed]]
        if len(tokens) < least:
            break
        named = 2 * np.count_nonzero(bits & flags.CAPITAL) > len(bits)
        if not bits[0] & flags.STOP:
            is_name = 2 * np.count_nonzero(corpus.flags[edge[agreed]] & flags.CAPITAL) > len(bits)
            plain = reach == 1 and not bits[0] & (flags.WIDE_STOP | flags.NUMBER)
            if plain or (named and is_name and not bits[0] & flags.ABBREVIATION):
                return tokens - reach * (step < 0), size + reach
            break
    return None


def opening(pile: Pile, units: Units, unit: int = 0) -> Term:
    """The first words of a unit, to stand for one that has no content word."""
    sentence = units.bounds[unit, 0] + (not pile.shown[units.bounds[unit, 0]])
    token, size = pile.corpus.sentence_bounds.item(sentence), min(pile.corpus.lengths.item(sentence), 3)
    return pile.index.find(pile.index.spelling(np.array([token]), size))


def _key(label: str) -> frozenset[str]:
    return frozenset(re.split(", |、", label.casefold()))


def _comma(text: str) -> str:
    return "、" if quarter_words(text[-1]) else ", "
