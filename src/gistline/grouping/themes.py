"""The themes of reviews and survey answers. A row belongs to every theme that it raises."""

from functools import partial

import numpy as np

from gistline.grouping.base import Group
from gistline.grouping.cover import Rules, Vocabulary, cover
from gistline.index import grammar, kinds, opinions, terms
from gistline.index.core import Index
from gistline.index.phrases import NO_TOKENS, Term
from gistline.index.units import Units
from gistline.text.flags import Mask

_RULES = Rules(min_unexplained=0.25, max_overlap=0.5, min_cooccurrence=0.8)
_MOST_THEMES = 30


def themes(index: Index, units: Units, asked: Mask | None) -> list[Group]:
    """The themes of some rows, the largest first. `asked` marks the rows that hold a word of the query."""
    vocabulary, count = Vocabulary(index, units), len(units)
    unfit = vocabulary.vague() | _product_names(vocabulary)
    fit = ~(unfit[vocabulary.first_words] | unfit[vocabulary.last_words])
    worth = np.where(vocabulary.sizes == 1, 0.9, 0.8) * vocabulary.noun_phrase**0.5 * fit
    least = min(max(2, count**0.5 / 4, count / 300), max(count / 4, 1))
    find = partial(cover, vocabulary, family=partial(_family, vocabulary), rules=_RULES, most=_MOST_THEMES, asked=asked)
    groups = find(worth, least=least) or find(vocabulary.noun_phrase, least=1)
    groups = [group._replace(terms=(_as_noun(index, group.terms[0]), *group.terms[1:])) for group in groups]
    return sorted(groups, key=lambda group: -len(group.units))


def _as_noun(index: Index, term: Term) -> Term:
    return term._replace(text=grammar.as_noun(index.corpus, term.tokens)) if term.size == 1 else term


def _product_names(vocabulary: Vocabulary) -> Mask:
    """For each word, whether it names what is reviewed, as "this blender" does, or a name that many reviews use."""
    phrases, corpus, numbers = vocabulary.index.phrases, vocabulary.index.corpus, vocabulary.numbers
    lists, count = opinions.wordlist(corpus), len(vocabulary.units)
    names = np.zeros(phrases.word_count, np.bool_)
    judging = [column for column, text in enumerate(vocabulary.spelled) if text in lists.tones]
    # In headlines and the like, a frequent name is a theme.
    if vocabulary.frequency[judging].sum() < 0.25 * count and kinds.personal_share(corpus) < 0.015:
        return names
    pointers = [phrases.find(word) for word in sorted(lists.pointers)]
    pointed = np.concatenate([NO_TOKENS, *(each.tokens + each.size for each in pointers)])
    pointed = np.bincount(corpus.terms[pointed[pointed < len(corpus.terms)]], minlength=phrases.word_count)
    named = phrases.capitalised[numbers] > 0.3
    named |= pointed[vocabulary.first_words] >= 0.2 * phrases.counts[numbers] + 1
    names[numbers[(vocabulary.sizes == 1) & named & (vocabulary.frequency >= max(0.01 * count, 3))]] = True
    return names


def _family(vocabulary: Vocabulary, column: int) -> list[Term]:
    """A word with the forms of it that a stemmer misses, such as "uncomfortable"."""
    spelled = vocabulary.spelled
    kin = [other for other, text in enumerate(spelled) if other != column and _same_root(spelled[column], text)]
    return terms.unrepeated([vocabulary.index.phrases.term(vocabulary.numbers[each]) for each in [column, *kin]])


def _same_root(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len(short) < 6 or " " in long or len(long) > len(short) + 6:
        return False
    negated = long[:2] in ("un", "in") and long[2:].startswith(short[:7])
    return negated or (len(short) >= 8 and long.startswith(short[: max(len(short) - 2, len(long) - 4)]))
