"""Following a matter from meeting to meeting: average linkage of items, by their words and their meaning."""

import numpy as np
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from gistline.minutes.items import Item
from gistline.support.arrays import Floats, Ints, ranges
from gistline.text import exact, flags
from gistline.text.corpus import Corpus

SAME_MATTER = 0.29
"""The mean similarity from which two sets of items are one matter."""
_FOLLOW_UP = 2 * SAME_MATTER
"""The similarity to one item's body from which a lone, untitled item joins its matter. One pair is weaker evidence."""
_TITLE_WEIGHT = 2.0
"""What an item's title counts for beside a few sentences under it."""
_LONG_ITEM = 15
"""Beside this many sentences, it counts for half of that."""
_UNTITLED = 1.2
"""What the similarity of two items gains for each that has no title, and so less to match by."""
_OTHER_TICKET = 0.75
"""What it keeps if their titles give different tickets."""
_RARITY_POWER = 2
"""Of the logarithm of a word's rank in ordinary text."""
_FEW_ITEMS = 20
"""Added to the number of items in taking their mean, since a few of them may well be on one matter."""
_MEANING_SHARE = 0.5
"""Of a similarity. The rest is from shared words."""
_MOST_TOGETHER = 3000
"""Items that are compared at once, since each pair takes memory. A longer series is linked a stretch at a time."""


def linked(corpus: Corpus, all_items: list[Item]) -> list[list[int]]:
    """The places of each matter's items, in order."""
    matters: dict[tuple[int, int], list[int]] = {}
    for start in range(0, len(all_items), _MOST_TOGETHER):
        items = all_items[start : start + _MOST_TOGETHER]
        for place, cluster in enumerate(_clusters(corpus, items).tolist() if len(items) > 1 else [0], start):
            matters.setdefault((start, cluster), []).append(place)
    return list(matters.values())


def _clusters(corpus: Corpus, items: list[Item]) -> Ints:
    distances = squareform((1 - _similarities(corpus, items, _TITLE_WEIGHT)).clip(0), checks=False)
    clusters: Ints = hierarchy.fcluster(hierarchy.average(distances), 1 - SAME_MATTER, "distance")
    # A line of news may take up what was last said of a matter, and share nothing with its title.
    titled = np.array([item.title is not None for item in items])
    alone = (~titled & (np.bincount(clusters)[clusters] == 1)).nonzero()[0]
    by_body = _similarities(corpus, items, 0)[alone] * titled
    follows = by_body.max(axis=1) >= _FOLLOW_UP
    clusters[alone[follows]] = clusters[by_body.argmax(axis=1)[follows]]
    return clusters


def _similarities(corpus: Corpus, items: list[Item], title_weight: float) -> Floats:
    weights = title_weight / (1 + np.array([[len(item.body)] for item in items]) / _LONG_ITEM)
    titles, bodies = np.array([item.title_vector for item in items]), np.array([item.body_vector for item in items])
    meanings, words = exact.directions(weights * titles + bodies), _words(corpus, items, weights)
    # All of one body's business sounds alike, so what the items have in common is taken away.
    meanings = exact.directions(meanings - meanings.sum(axis=0) / (len(items) + _FEW_ITEMS))
    similar: Floats = (
        _MEANING_SHARE * exact.product(meanings, meanings.T) + (1 - _MEANING_SHARE) * (words @ words.T).toarray()
    )
    untitled = np.array([item.title is None for item in items])
    similar *= np.outer(_UNTITLED**untitled, _UNTITLED**untitled)
    names = np.unique([item.name.casefold() for item in items], return_inverse=True)[1]
    tickets = np.array([item.ticket for item in items])
    similar[(tickets[:, None] != "") & (tickets != "")] *= _OTHER_TICKET
    similar[(tickets[:, None] == tickets) & (tickets != "") | (names[:, None] == names) & ~untitled] = 1
    # Two titles in one meeting are two matters, however alike.
    meetings = np.array([item.document if item.title else -1 - place for place, item in enumerate(items)])
    similar[meetings[:, None] == meetings] = 0
    return similar


def _words(corpus: Corpus, items: list[Item], title_weights: Floats) -> sparse.csr_array:
    """Each item's TF-IDF vector."""
    bodies = _terms(corpus, [item.body for item in items])
    titles = _terms(corpus, [[item.first] * bool(item.title) for item in items])
    idf = np.log((len(items) + 1) / ((bodies + titles).sign().sum(axis=0) + 0.5))
    # A word that is rare in ordinary text, such as a product's name, tells more than one that is only rare here.
    idf *= np.log(corpus.ranks + 2) ** _RARITY_POWER
    return _unit(_unit(bodies.log1p() * idf) + _unit(titles.sign() * idf) * title_weights)


def _terms(corpus: Corpus, sentences: list[list[int]]) -> sparse.csr_array:
    """How often each list of sentences has each content word."""
    flat = np.array([each for own in sentences for each in own], np.int64)
    tokens = ranges(corpus.sentence_bounds[flat], corpus.sentence_bounds[flat + 1])
    rows = np.arange(len(sentences)).repeat(list(map(len, sentences))).repeat(corpus.lengths[flat])
    content = (corpus.flags[tokens] & flags.WIDE_STOP == 0) & ~corpus.in_address[tokens]
    cells = rows[content], corpus.terms[tokens[content]]
    return sparse.csr_array((np.ones(content.sum()), cells), shape=(len(sentences), len(corpus.first_tokens)))


def _unit(rows: sparse.sparray) -> sparse.csr_array:
    lengths = np.sqrt((rows * rows).sum(axis=1))
    return sparse.csr_array(rows / np.where(lengths > 0, lengths, 1)[:, None])
