"""Candidate phrases: runs of content words, which a word such as "of" may link."""

from typing import NamedTuple

import numpy as np

from gistline.phrases.usage import spellings
from gistline.support.arrays import Ints, Mask
from gistline.text import flags, layout
from gistline.text.corpus import Corpus
from gistline.text.gaps import Break

_LINKS = {
    "en": "of s",
    "fr": "de du des d la l à en",
    "es": "de del la los las",
    "pt": "de do da dos das",
    "it": "di d del dell della dello dei degli delle",
    "ca": "de d del dels la l",
    "ro": "de",
    "de": "von",
    "nl": "van",
    "ja": "の",
}
"""The stop words that may stand inside a phrase."""
_LONGEST = 6  # words in a candidate
_MOST_CHARACTERS = 80  # in a candidate; a longer run is an address or a code
_MOST_PHRASES = 3000  # the commonest candidates that are scored, which bounds the time
_MOST_USES = 32  # of a candidate that its features are taken from
_OPENING = 120
"""In runs."""
_LONG_DOCUMENT = 20
"""In sentences."""
_LONGEST_INTERJECTION = 3  # words, as in "Yes, of course."
_LEAST_LABELS = 3  # A word that opens so many labels is a speaker's name.
_LONGEST_LABEL = 4  # words in a speaker's name


class Candidates(NamedTuple):
    """Phrases and their uses. Runs with the same content terms, in any order, are uses of one phrase."""

    counts: Ints
    """How often each phrase is used."""
    documents: Ints
    """How many documents use each."""
    bounds: Ints
    """Where each phrase's uses start in the arrays below, and where the last end. A common one has an even sample."""
    firsts: Ints
    """Each use's first token."""
    lasts: Ints
    lengths: Ints
    """In words. Tokens that a mark ties together, as in "F-16", are one word."""
    follows: Mask
    """For each token and one more, whether it goes on from the one before with no punctuation between."""


def find(corpus: Corpus, least: int = 0) -> Candidates:
    """The corpus's phrases. Of very many, only the commonest few thousand are kept, or `least` if that is more."""
    tied, follows = _joins(corpus)
    firsts, lasts, lengths = _runs(corpus, tied, follows, _prose(corpus))
    if not len(firsts):
        firsts, lasts, lengths = _runs(corpus, tied, follows, np.ones(len(corpus.terms), np.bool_))
    sums = np.concatenate((np.zeros(1, np.uint64), (_scattered(corpus.terms) * ~corpus.stop).cumsum()))
    keys = sums[lasts + 1] - sums[firsts]

    # One sort of packed numbers groups the uses by phrase, and keeps each phrase's in the order of the text.
    bits = len(keys).bit_length()
    packed = np.sort(keys << np.uint64(bits) | np.arange(len(keys), dtype=np.uint64))
    order = (packed & np.uint64((1 << bits) - 1)).view(np.int64)
    opens = _changes(packed >> np.uint64(bits))
    starts = opens.nonzero()[0]
    counts = np.append(starts[1:], len(order)) - starts
    documents = np.ones_like(counts)
    if len(corpus.documents) > 1 and len(starts):
        owners = corpus.sentence_documents[corpus.token_sentences[firsts[order]]]
        documents = np.add.reduceat(opens | _changes(owners), starts, dtype=np.int64)

    # Past the opening, a phrase that is used once has a chance only if it is a whole run of several words.
    use = order[starts]
    whole = (lengths[use] > 1) & _stands_alone(corpus, follows, firsts[use], lasts[use])
    kept = ((counts > 1) | whole | (use < _OPENING)).nonzero()[0]
    if len(kept) > (most := max(least, _MOST_PHRASES)):
        kept = kept[np.lexsort((use[kept], -counts[kept]))[:most]]
    starts, counts, documents = starts[kept], counts[kept], documents[kept]

    sizes = np.minimum(counts, _MOST_USES)
    bounds = np.concatenate(((0,), sizes.cumsum()))
    phrase = np.arange(len(sizes)).repeat(sizes)
    uses = order[starts[phrase] + (np.arange(len(phrase)) - bounds[phrase]) * counts[phrase] // sizes[phrase]]
    return Candidates(counts, documents, bounds, firsts[uses], lasts[uses], lengths[uses], follows)


def titles(corpus: Corpus) -> Mask:
    """Whether each sentence is its document's title."""
    return corpus.starts < corpus.offsets[corpus.sentence_documents]


def _stands_alone(corpus: Corpus, follows: Mask, firsts: Ints, lasts: Ints) -> Mask:
    """Whether each run has punctuation, a stop word or a general word on both sides."""
    solid = corpus.flags & flags.WIDE_STOP == 0
    touches = follows.copy()
    touches[1:-1] &= solid[:-1] & solid[1:]
    return ~(touches[firsts] | touches[lasts + 1])


def _changes(values: np.ndarray) -> Mask:
    changes = np.ones(len(values), np.bool_)
    changes[1:] = values[1:] != values[:-1]
    return changes


def _scattered(terms: Ints) -> np.ndarray:
    """Terms as well-mixed 64-bit numbers, so that different sets of them have different sums."""
    mixed = np.arange(1, terms.max(initial=0) + 2, dtype=np.uint64)
    for factor in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        mixed *= np.uint64(factor)
        mixed ^= mixed >> np.uint64(31)
    return mixed[terms]


def _prose(corpus: Corpus) -> Mask:
    """The tokens to take phrases from: those of prose, titles and headings."""
    title = titles(corpus)
    # In a long text a very short sentence is an interjection, such as "Oh, right."
    chatter = (corpus.lengths <= _LONGEST_INTERJECTION) & (corpus.kinds == layout.SENTENCE)
    chatter &= (np.diff(corpus.document_bounds) > _LONG_DOCUMENT)[corpus.sentence_documents]
    wanted: Mask = (~(corpus.noise | chatter) | title | (corpus.kinds == layout.HEADING))[corpus.token_sentences]

    # A label that opens sentence after sentence, as "Chair:" does, names a speaker or a field.
    colons = (corpus.gaps[1:-1] & (flags.COLON | flags.JOINER) == flags.COLON).nonzero()[0]
    if len(colons) >= _LEAST_LABELS:
        sentences = corpus.token_sentences[colons]
        starts = corpus.sentence_bounds[sentences]
        short = (colons - starts < _LONGEST_LABEL) & ~title[sentences]
        starts, colons = starts[short], colons[short]
        repeated = np.bincount(corpus.terms[starts])[corpus.terms[starts]] >= _LEAST_LABELS
        for offset in range(_LONGEST_LABEL):
            wanted[np.minimum(starts + offset, colons)[repeated]] = False
    return wanted


def _joins(corpus: Corpus) -> tuple[Mask, Mask]:
    """Whether each token is part of the word before it, and whether it may be part of the phrase before it."""
    bits, gaps = corpus.flags, corpus.gaps
    follows = gaps & flags.SPACE != 0
    tied = np.zeros_like(follows)
    joined = (gaps[1:-1] & flags.JOINER).nonzero()[0] + 1
    marks = np.array([corpus.text[end] for end in corpus.token_ends[joined - 1].tolist()], "U1")
    either, both = bits[joined - 1] | bits[joined], bits[joined - 1] & bits[joined]
    elides = ((marks == "'") | (marks == "’")) & (either & flags.STOP != 0)
    parts = ((marks == ",") | (marks == ":")) & (both & flags.NUMBER == 0)
    parts |= ((marks == ".") | (marks == "/")) & (either & flags.UNSPACED != 0)
    follows[joined] = ~parts
    tied[joined] = ~(parts | elides)
    # A full stop inside a sentence closes an abbreviation, as in "U.S. Senate".
    follows[1:-1] |= (gaps[1:-1] >> flags.BREAK_SHIFT == Break.STOP.value) & (bits[:-1] & flags.CAPITAL != 0)
    follows[corpus.sentence_bounds] = tied[corpus.sentence_bounds] = False
    return tied, follows


def _runs(corpus: Corpus, tied: Mask, follows: Mask, wanted: Mask) -> tuple[Ints, Ints, Ints]:
    """Every run's first token, last token and length in words, in the order of the text."""
    bounds = (~tied).nonzero()[0]
    heads, tails = bounds[:-1], bounds[1:] - 1
    reached = np.concatenate(((0,), (~corpus.stop).cumsum()))[bounds]
    content = (reached[1:] > reached[:-1]) & wanted[heads] & ~corpus.in_address[heads]
    goes_on = np.append(follows[heads] & (content | _links(corpus)[corpus.terms[heads]]), False)

    ends = np.zeros((len(heads), _LONGEST), np.bool_)
    starts = content.nonzero()[0]
    for extra in range(_LONGEST):
        ends[:, extra][starts] = content[extra:][starts]
        starts = starts[goes_on[extra + 1 :][starts]]
    starts, extras = ends.nonzero()
    firsts, lasts = heads[starts], tails[starts + extras]
    # A phrase needs a word that is not a figure, a lone letter or as general as "said" and "year".
    letter = (corpus.token_ends - corpus.token_starts == 1) & (corpus.flags & flags.UNSPACED == 0)
    general = (corpus.flags & (flags.WIDE_STOP | flags.NUMBER) != 0) | (letter & ~tied[1:])
    reached = np.concatenate(((0,), (~general).cumsum()))
    size = corpus.token_ends[lasts] - corpus.token_starts[firsts]
    kept = (reached[lasts + 1] > reached[firsts]) & (size <= _MOST_CHARACTERS)
    if "de" in corpus.languages:
        kept &= _may_be_noun(corpus)[heads[starts + extras]]
    return firsts[kept], lasts[kept], extras[kept] + 1


def _may_be_noun(corpus: Corpus) -> Mask:
    """German gives every noun a capital, so a phrase ends on one, unless the writer does without them."""
    documents = corpus.sentence_documents[corpus.token_sentences]
    marked = corpus.flags & flags.SHAPE != 0
    careful = (np.array(corpus.languages) == "de")[documents]
    careful &= (8 * np.bincount(documents, marked) > np.bincount(documents))[documents]
    allowed: Mask = marked | ~careful
    return allowed


def _links(corpus: Corpus) -> Mask:
    """Whether each term is a linking word in one of the corpus's languages."""
    linking = {word for code in set(corpus.languages) for word in _LINKS.get(code, "").split()}
    links = corpus.stop[corpus.first_tokens]
    links[links] = [word in linking for word in spellings(corpus, corpus.first_tokens[links])]
    return links
