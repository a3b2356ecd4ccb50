"""Reprints: articles that repeat another, found by their links and by their shared three-word shingles."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from gistline.document import Document
from gistline.reading.teasers import with_stock_teaser
from gistline.support.arrays import Ints, Mask
from gistline.text import flags, layout
from gistline.text.corpus import Corpus

_SHORTEST_REPRINT = 16  # in tokens; two people can write a shorter text independently
_REPRINTED = 0.8  # the share of the shorter text's shingles that the longer has too
_LONGEST_MULTIPLE = 3  # a text inside one that is more times its length is quoted, not reprinted
_SUSPECT = 0.3  # the share of sampled shingles from which a pair is compared in full
_RADIX = 1_000_003  # of the polynomial hash of a shingle
_MIXER = 0x2545F4914F6CDD1D  # spreads that hash over the high bits
_MOST_VERSIONS = 2  # a link that more texts of one feed share is the address of their site or section
_SITE = re.compile(r"^https?://(?:www\.)?", re.IGNORECASE)
_TRACKING = re.compile(r"(?<=[?&])(?:utm_\w+|fbclid|gclid)=[^&#]*&?")


def originals(corpus: Corpus, eligible: Mask) -> Ints:
    """For each document, the eligible one that counts in its place, or else itself.

    That is the first copy of the latest version. A version is a new text at the same link, or a copy with new figures.
    """
    places = np.arange(len(eligible))
    found = _same_items(corpus.documents, eligible)
    compared = eligible & (found == places)
    compared[with_stock_teaser(corpus.documents)] = False
    copied = _copies(corpus, compared)
    latest = places.copy()
    for copy in np.flatnonzero(copied != places).tolist():
        if _updates(corpus, copy, latest.item(copied[copy])):
            latest[copied[copy]] = copy
    counted: Ints = latest[copied[found]]
    return counted


def _same_items(documents: Sequence[Document], eligible: Mask) -> Ints:
    """For each published item, the latest version at its link, or the first item with the same title and text."""
    versions: defaultdict[object, list[int]] = defaultdict(list)
    texts: defaultdict[tuple[str, str | None], set[str]] = defaultdict(set)
    published = [each for each in np.flatnonzero(eligible).tolist() if _is_published(documents[each])]
    links = {each: _page(documents[each].link) for each in published}
    for each, link in links.items():
        if link and documents[each].origin:
            texts[link, documents[each].origin].add(documents[each].text)
    shared = {link for (link, _), own in texts.items() if len(own) > _MOST_VERSIONS}
    for each, link in links.items():
        versions[link if link and link not in shared else each].append(each)

    found = list(range(len(documents)))
    firsts: dict[object, int] = {}
    for own in versions.values():
        latest = documents[max(own, key=lambda each: (_moment(documents[each]), each))]
        first = next(
            each for each in own if (documents[each].title, documents[each].text) == (latest.title, latest.text)
        )
        first = firsts.setdefault((latest.title, latest.text), first)
        for each in own:
            found[each] = first
    return np.array(found)


def _is_published(document: Document) -> bool:
    return bool(document.title or document.link or document.outlet)


def _page(link: str | None) -> str:
    """A link without what varies between visits to one page. It is empty for a site's front page."""
    page = _TRACKING.sub("", _SITE.sub("", link.strip())).rstrip("/?&") if link else ""
    return page if "/" in page or "?" in page else ""


def _moment(document: Document) -> tuple[float, str]:
    return document.published or 0.0, str(document.date or "")


def _updates(corpus: Corpus, copy: int, original: int) -> bool:
    """Whether a copy was published later, and has changed a figure."""
    if not (0.0, "") < _moment(corpus.documents[original]) < _moment(corpus.documents[copy]):
        return False
    spans = (slice(*corpus.sentence_bounds[corpus.document_bounds[each : each + 2]]) for each in (copy, original))
    new, old = (set(corpus.terms[span][corpus.flags[span] & flags.NUMBER != 0].tolist()) for span in spans)
    return bool(new - old and old - new)


def _copies(corpus: Corpus, eligible: Mask) -> Ints:
    """For each document, the earliest eligible one that has nearly the same text, or else itself."""
    shown = (corpus.kinds != layout.HIDDEN) & eligible[corpus.sentence_documents]
    owners = np.where(shown, corpus.sentence_documents, -1).repeat(corpus.lengths)[:-2]
    terms = corpus.terms
    shingles = ((terms[:-2] * _RADIX + terms[1:-1]) * _RADIX + terms[2:]) * _MIXER
    bounds = corpus.sentence_bounds[corpus.document_bounds].tolist()

    counted = owners >= 0

    def shingles_of(document: int) -> set[int]:
        own = slice(bounds[document], max(bounds[document + 1] - 2, 0))
        return set(shingles[own][counted[own]].tolist())

    found = np.arange(len(eligible))
    # The quarter of the shingles whose hashes start with two zero bits is enough to find the suspects.
    sampled = counted & (shingles >> 62 == 0)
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
