"""Reprints: articles that repeat an earlier one, found by their shared three-word shingles."""

import numpy as np

from gistline.text import layout
from gistline.text.corpus import Corpus
from gistline.text.flags import Ints, Mask

_SHORTEST_REPRINT = 16  # in tokens; two people can write a shorter text independently
_REPRINTED = 0.8  # the share of the shorter text's shingles that the longer has too
_LONGEST_MULTIPLE = 3  # a text inside one that is more times its length is quoted, not reprinted
_SUSPECT = 0.3  # the share of sampled shingles from which a pair is compared in full
_RADIX, _MIXER = 1_000_003, 0x2545F4914F6CDD1D


def originals(corpus: Corpus, eligible: Mask) -> Ints:
    """For each document, the earliest eligible one that it reprints, or else itself."""
    shown = (corpus.kinds != layout.HIDDEN) & eligible[corpus.sentence_documents]
    owners = np.where(shown, corpus.sentence_documents, -1).repeat(corpus.lengths)[:-2]
    terms = corpus.terms
    shingles = ((terms[:-2] * _RADIX + terms[1:-1]) * _RADIX + terms[2:]) * _MIXER
    bounds = corpus.sentence_bounds[corpus.document_bounds]

    def shingles_of(document: int) -> set[int]:
        own = slice(bounds[document], max(bounds[document + 1] - 2, 0))
        return set(shingles[own][owners[own] >= 0].tolist())

    found = np.arange(len(eligible))
    # The quarter of the shingles whose hashes start with two zero bits is enough to find the suspects.
    sampled = (owners >= 0) & (shingles >> 62 == 0)
    for later, earlier in _suspects(shingles[sampled], owners[sampled], len(eligible)):
        if found[later] == later:
            short, long = sorted([shingles_of(later), shingles_of(earlier)], key=len)
            enough = len(short) + 2 >= _SHORTEST_REPRINT and _LONGEST_MULTIPLE * len(short) >= len(long)
            if enough and len(short & long) >= _REPRINTED * len(short):
                found[later] = found[earlier]
    return found


def _suspects(shingles: Ints, owners: Ints, count: int) -> list[tuple[int, int]]:
    """Pairs of a document and an earlier one that was the last to use many of its shingles, in the documents' order."""
    shift = count.bit_length()
    packed = shingles >> shift << shift | owners
    packed.sort()
    holders = packed & (1 << shift) - 1
    repeats = (packed[1:] >> shift == packed[:-1] >> shift) & (holders[1:] != holders[:-1])
    pairs, shared = np.unique(holders[1:][repeats] * count + holders[:-1][repeats], return_counts=True)
    later, earlier = np.divmod(pairs, count)
    totals = np.bincount(owners, minlength=count)
    likely = shared >= _SUSPECT * np.minimum(totals[later], totals[earlier])
    return list(zip(later[likely].tolist(), earlier[likely].tolist(), strict=True))
