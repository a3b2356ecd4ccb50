"""Writing a group down: the statement that heads it, and the examples by which other statements are judged."""

import re
from collections import Counter
from itertools import compress

import numpy as np

from gistline.feedback import judge
from gistline.feedback.groups import Pool
from gistline.feedback.judge import LIKELY, Exemplars
from gistline.feedback.reading import Statements
from gistline.index.grammar import verb_shares
from gistline.meaning.encoder import NEUTRAL, STANDS_ALONE, WELL_PUT, Readings
from gistline.meaning.words import look_up
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text.exact import directions
from gistline.text.masking import masked
from gistline.text.scripts import count_words

_EXAMPLES = 12  # enough to fix a finding's centre, and few enough to read
_WELL_PUT = 0.8  # what being well put, or of its group's kind, adds to a headline's chance of standing for it
_PARTICULAR = 0.15  # what each word that the others do not use takes away, since they may not say that
_TIDY = 0.5  # what being tidily typed adds
_WHOLE = 0.4  # and being a whole sentence
_CLAUSE_ALONE = 0.8  # the chance of standing alone that a clause needs to head a group
_SHORTLIST = 10  # headlines that are tried on their group
_SUPPORT = 3.0  # what it adds to a headline that its whole group makes its point
_USUAL_WORDS = 7  # in a good headline
_USUAL_SHARE = 0.4  # of a group's rows, from which a word is theirs and not one author's
_STEM = re.compile(r"[\u4e00-\u9fff]|\b[^\W\d\u4e00-\u9fff]{4,5}")
"""A Chinese character, or the start of a word that is not short."""
_WORD = re.compile(r"[a-z]{3,}")
_UNTIDY = re.compile(
    r"^[a-z]|\bi\b|[A-Z]{3,} [A-Z]{2,}|[.!?,]{2}| [.,!?]|[a-z],[a-z]|[^\w\s.,'’!?()$€£%:/\"，。！？、-]"
)
"""No capital, shouting, doubled or stray marks, and emoji."""


def examples_of(pool: Pool, group: Ints) -> Ints:
    """A group's headline, and then statements that stand for the rest. It has none if no statement can head it."""
    statements, readings = pool.statements, pool.statements.readings
    # An example is saved in the issues file, so it must hold no personal detail.
    texts, firsts = np.unique([text.casefold() for text in statements.texts[group]], return_index=True)
    own = np.sort(group[firsts[[masked(text) == text for text in texts.tolist()]]])
    candidates = own[_may_head(statements.at(own))]
    candidates = candidates[~_has_own_name(pool, group, candidates)]
    if not len(candidates):
        return group[:0]
    features = headline_features(pool, group, candidates)
    chances = judge.models()["headlines"].chances(features) - _PARTICULAR * features[:, -1]
    tidy = np.array([not _UNTIDY.search(label_of(statements, each)) for each in candidates.tolist()])
    merits = chances + _WELL_PUT * readings.qualities[candidates, WELL_PUT] + _TIDY * tidy
    merits += _WHOLE * statements.whole[candidates]
    merits += _WELL_PUT * readings.kinds[candidates, kind_of(readings.at(group))]
    usual = statements.languages[candidates] == pool.language
    best = np.lexsort((-merits, ~usual))[: min(_SHORTLIST, np.count_nonzero(usual) or len(usual))]
    drafts, members = [_under(pool, own, headline) for headline in candidates[best]], readings.at(group)
    # Of the best put, the one whose point most of the group would be judged to make.
    chances = np.array(
        [Exemplars(readings.at(each), readings.at([])).chances(members, pool.plain[group]) for each in drafts]
    )
    chosen = int((merits[best] + _SUPPORT * (chances > LIKELY).mean(axis=1)).argmax())
    # A finding with one example would be taken for one that a person wrote, and judged more loosely.
    return drafts[chosen].repeat(1 + (len(drafts[chosen]) == 1))


def label_of(statements: Statements, headline: int) -> str:
    """A headline as it is shown. A clause is given a capital."""
    text: str = statements.texts[headline]
    return text if statements.whole[headline] else text[0].upper() + text[1:]


def _may_head(statements: Statements) -> Mask:
    """Whether each is a sentence that stands alone, or a well-put English clause that surely does.

    A clause is often the plainest wording of a point. One that opens with a verb has left its subject behind.
    Neither may be cut within a quotation.
    """
    alone, well_put = statements.readings.qualities[:, [STANDS_ALONE, WELL_PUT]].T
    has_subject = verb_shares([text.split()[0] for text in statements.texts]) < LIKELY
    clauses = (statements.languages == "en") & (alone > _CLAUSE_ALONE) & (well_put > LIKELY) & has_subject
    closed = np.array([sum(map(text.count, '"“”')) % 2 == 0 for text in statements.texts], np.bool_)
    found: Mask = np.where(statements.whole, alone > LIKELY, clauses) & closed
    return found


def _has_own_name(pool: Pool, group: Ints, candidates: Ints) -> Mask:
    """Whether each has a word that English lacks and few of its group use, such as a function's name.

    The encoder makes little of such a word, but to a reader it narrows the claim.
    """
    uses, usual = _uses(pool, group, _WORD), _USUAL_SHARE * pool.rows(group)
    said = [set(_WORD.findall(text.casefold())) for text in pool.statements.texts[candidates]]
    rare = sorted({word for words in said for word in words if uses[word] <= usual})
    names = set(compress(rare, ~look_up(rare, np.zeros(len(rare), np.bool_), "en", ()).known)) if rare else set()
    found: Mask = (pool.statements.languages[candidates] == "en") & np.array(
        [bool(each & names) for each in said], bool
    )
    return found


def _uses(pool: Pool, group: Ints, pattern: re.Pattern[str]) -> Counter[str]:
    """How many of a group's rows have each match of a pattern."""
    said = zip(pool.statements.rows[group].tolist(), pool.statements.texts[group], strict=True)
    return Counter(word for _, word in {(row, word) for row, text in said for word in pattern.findall(text.casefold())})


def kind_of(readings: Readings) -> int:
    """The place in KINDS of what most of some statements are."""
    return int(readings.kinds[:, :NEUTRAL].sum(axis=0).argmax())


def headline_features(pool: Pool, group: Ints, candidates: Ints) -> Floats:
    """A row for each statement that might head a group: how central, well put and short it is."""
    readings, texts = pool.statements.readings, pool.statements.texts[candidates].tolist()
    centres = (directions(each[group].sum(axis=0, keepdims=True))[0] for each in (pool.plain, readings.points))
    lengths = np.log([count_words(text) / _USUAL_WORDS for text in texts])
    cosines = [each[candidates] @ centre for each, centre in zip((pool.plain, readings.points), centres, strict=True)]
    return np.column_stack(
        [*cosines, readings.qualities[candidates], lengths, lengths**2, _particulars(pool, group, texts)]
    )


def _particulars(pool: Pool, group: Ints, texts: list[str]) -> Floats:
    """For each text, about how many of its words a group's other rows do not use."""
    uses, usual = _uses(pool, group, _STEM), max(_USUAL_SHARE * pool.rows(group), 1)
    return np.array(
        [sum(max(1 - (uses[stem] - 1) / usual, 0) for stem in _STEM.findall(text.casefold())) for text in texts]
    )


def _under(pool: Pool, group: Ints, headline: int) -> Ints:
    """A headline and its examples. A row gives only one, since a sentence and its own clause are no two witnesses."""
    rows, nearest = (
        pool.statements.rows,
        group[np.argsort(-(pool.vectors[group] @ pool.vectors[headline]), kind="stable")],
    )
    nearest = np.append(headline, nearest)
    return herded(pool.vectors, np.sort(nearest[np.unique(rows[nearest], return_index=True)[1]]), headline)


def herded(vectors: Floats, group: Ints, first: int) -> Ints:
    """Some of a group, whose mean is near the whole group's (kernel herding, Chen, Welling and Smola 2010)."""
    own, chosen = vectors[group], [first]
    typical, repeated = (own * own.mean(axis=0)).sum(axis=1), np.zeros(len(group))
    while len(chosen) < min(_EXAMPLES, len(group)):
        typical[group == chosen[-1]] = -np.inf
        repeated += own @ vectors[chosen[-1]]
        chosen.append(group[(typical - repeated / (len(chosen) + 1)).argmax()])
    return np.array(chosen, np.int64)
