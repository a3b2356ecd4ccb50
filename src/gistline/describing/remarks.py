"""What makes a sentence of a review or a ticket worth quoting. Each factor gives a number for every sentence."""

import re

import numpy as np

from gistline.describing.pool import Pool, penalties
from gistline.text import exact, flags
from gistline.text.flags import Floats

_FEWEST_WORDS, _BRIEF_WORDS = 8, 20
_LENGTH_POWER = 1.5
_UNSHARED, _HALF_SHARED = 0.2, 1.5  # what a word of one sentence alone counts for; and the uses that win half the rest
_STOP_WORD_WEIGHT = 0.1
_PAIR_SHIFT = 31
_LEAST_COSINE = 0.05
_JUDGING = 0.7  # the tone from which a word is bare praise or blame
_DETAILS, _NO_DETAIL = 3, 0.5  # the words of substance that a sentence should have; what is added to its count
_OF_ANOTHER_ISSUE, _LEADING_TERMS = 0.5, 2
_UNCLEAR_TONE = 0.5
# What each flaw leaves of a sentence's score.
_NEEDS_CONTEXT, _LOWER_CASE, _BROKEN_OFF, _UNPUNCTUATED = 0.4, 0.6, 0.4, 0.8
_ADDRESS, _SHOUTING, _ABUSE, _EXCITED, _SLIP = 0.3, 0.2, 0.05, 0.6, 0.4
_SHOUTED_SHARE = 0.3  # of a sentence's words
_UNKNOWN_IDF = 6.9  # a word that ordinary text lacks has 7
_MARKS = re.compile(r"[!?]{2}|\.{3}|…|[#*~^_]|&\w+;|[\u2600-\u27bf\U0001f000-\U0001faff]")
_SWEARING = re.compile(
    r"\b(?:\w*f+u+c+k|f[*#@]|fck|fuk|\w*shit|sh[*#@!]|crap|damn|wtf|bitch|bastard|ass(?:hole|es)?\b|piss|dick\b"
    r"|suck(?:s|ed)?\b|idiot|moron|stupid|dumb|retard|scheiß|scheiss|arsch|merde|putain|connard|mierda|put[ao]s?\b"
    r"|joder|gilipoll|merda|porra|cazzo|klote|говн|бля|хуй)|他妈的|傻逼|クソ",
    re.IGNORECASE,
)


def typicality(pool: Pool) -> Floats:
    """How much of each sentence's wording the others use too. Private details lower it."""
    corpus, rows = pool.corpus, pool.rows
    words = corpus.terms[pool.tokens]
    opens = np.diff(rows, prepend=-1) != 0
    pairs = words << _PAIR_SHIFT | np.where(opens, (1 << _PAIR_SHIFT) - 1, np.roll(words, 1))
    # Copies of one sentence share a single vote. They are known by a sum over their pairs of words.
    _, wording, copies = np.unique(pool.count(np.sqrt(pairs)), return_inverse=True, return_counts=True)
    scores = np.ones(len(pool.sentences))
    for keys, weights in ((pairs, np.ones(len(words))), (words, _STOP_WORD_WEIGHT + ~corpus.stop[pool.tokens])):
        which = np.unique(keys, return_inverse=True)[1]
        others = (np.bincount(which, 1 / copies[wording][rows])[which] - 1).clip(0)
        scores *= pool.count(weights * (_UNSHARED + others / (others + _HALF_SHARED))) / pool.count(weights)
    worth: Floats = np.sqrt(scores)
    return worth


def closeness(pool: Pool) -> Floats:
    """The cosine of each sentence's meaning with the mean of them all."""
    vectors, used = pool.index.vectors, np.unique(pool.words.indices)
    meanings = pool.words[:, used] @ (vectors.spelled[used] * vectors.strengths[used, None])
    meanings /= np.linalg.norm(meanings, axis=1, keepdims=True).clip(_LEAST_COSINE)
    centre = meanings.sum(axis=0)[:, None]
    cosines: Floats = exact.product(meanings, centre)[:, 0] / max(np.sqrt((centre**2).sum()), _LEAST_COSINE)
    return cosines.clip(_LEAST_COSINE)


def specificity(pool: Pool) -> Floats:
    """Less for a sentence with little in it but praise or blame."""
    details = pool.words @ (np.abs(pool.index.tone.terms) < _JUDGING)
    factors: Floats = np.minimum((details + _NO_DETAIL) / (_DETAILS + _NO_DETAIL), 1)
    return factors


def brevity(pool: Pool) -> Floats:
    """Most for a sentence that is short, but long enough to say something."""
    words = pool.corpus.words[pool.sentences].clip(1)
    factors: Floats = (np.minimum(words / _FEWEST_WORDS, 1) * np.minimum(_BRIEF_WORDS / words, 1)) ** _LENGTH_POWER
    return factors


def wholeness(pool: Pool) -> Floats:
    """Less for a sentence that leans on the one before, or that lacks its start or its end."""
    corpus, sentences = pool.corpus, pool.sentences
    ends, unended = corpus.sentence_bounds[sentences + 1], corpus.marks[sentences] & flags.TERMINAL == 0
    return penalties(
        (
            (corpus.needs_previous_sentence[sentences], _NEEDS_CONTEXT),
            (corpus.first_flags[sentences] & flags.SHAPE == 0, _LOWER_CASE),
            (unended, _UNPUNCTUATED),
            (corpus.stop[ends - 1] & unended | (corpus.gaps[ends] & flags.COLON != 0), _BROKEN_OFF),
        )
    )


def decorum(pool: Pool) -> Floats:
    """Less for swearing, shouting, handles, links and emoji."""
    corpus, tokens, sentences = pool.corpus, pool.tokens, pool.sentences
    texts = list(map(corpus.sentence_text, sentences.tolist()))
    loud = (corpus.flags[tokens] & flags.UPPER != 0) & (corpus.token_ends[tokens] - corpus.token_starts[tokens] > 1)
    return penalties(
        (
            (pool.count(corpus.in_address[tokens]) > 0, _ADDRESS),
            (pool.count(loud) > _SHOUTED_SHARE * corpus.lengths[sentences], _SHOUTING),
            (np.array([bool(_SWEARING.search(text)) for text in texts]), _ABUSE),
            (np.array([bool(_MARKS.search(text)) for text in texts]), _EXCITED),
        )
    )


def spelling(pool: Pool) -> Floats:
    """Less for each word in lower case that neither ordinary text nor the issue's other sentences have."""
    corpus, terms = pool.corpus, pool.corpus.terms[pool.tokens]
    unknown = (pool.index.vectors.weights[terms] > _UNKNOWN_IDF) & (corpus.flags[pool.tokens] & flags.SHAPE == 0)
    factors: Floats = _SLIP ** pool.count(unknown & (np.bincount(terms)[terms] == 1))
    return factors


def exclusivity(pool: Pool) -> Floats:
    """Less for each other theme that a sentence raises."""
    corpus, groups = pool.corpus, pool.grouping.groups
    themes = np.zeros(len(corpus.first_tokens), np.int64)
    for number, group in enumerate(groups, 1):
        words = [term.tokens[0] for term in group.terms[:_LEADING_TERMS] if term.size == 1 and len(term.tokens)]
        themes[corpus.terms[np.array(words, np.int64)]] = number
    for term in pool.group.terms:
        themes[list(pool.index.phrases.words_of(term)) if len(term.tokens) else []] = 0
    width = len(groups) + 1
    rows, raised = np.divmod(np.unique(pool.rows * width + themes[corpus.terms[pool.tokens]]), width)
    factors: Floats = _OF_ANOTHER_ISSUE ** np.bincount(rows, raised > 0, len(pool.sentences))
    return factors


def clarity(pool: Pool) -> Floats:
    """More for a sentence that plainly praises or complains."""
    factors: Floats = _UNCLEAR_TONE + (1 - _UNCLEAR_TONE) * np.abs(pool.tones)
    return factors
