"""Counts how words are used in unlabelled text, for the key phrase model. `training.phrases` runs this."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gistline.document import Document
from gistline.phrases import usage
from gistline.text import flags
from gistline.text.corpus import Corpus

SOURCES = {
    "en": ("bbc", "cnn", "multinews", "duc2006", "duc2007", "scisummnet", "pubmed"),
    "fr": ("orangesum_fr",),
    "es": ("basse_es", "xlsum_es"),
    "de": ("klexikon_de",),
    "zh": ("newsbench_zh", "clts_samples_zh", "xlsum_zh", "vcsum_zh"),
}
"""None of these has key phrase labels."""
# What comes before a noun phrase, and what comes before a verb.
_DETERMINERS = {
    "en": "the a an its their his our your my",
    "fr": "le la les l un une du des ce cette ces son sa ses leur leurs au aux",
    "es": "el la los las un una unos unas su sus del al este esta",
    "de": "der die das den dem des ein eine einen einem einer eines im am zum zur seine ihre",
    "zh": "的 个 個 一个 一個 种 種 这个 這個 一种 一種 这些 這些",
}
_VERB_CUES = {
    "en": "i we you he she they who which will would can could may should must "
    "is are was were be been has have had not",
    "fr": "je j il ils elle elles on nous vous qui ne n se s a ont est sont été avait être pas",
    "es": "se que no ha han había fue fueron es son ser está están le les me nos",
    "de": "ich wir er sie es man sich nicht hat haben ist sind wird werden wurde wurden kann können zu",
    "zh": "不 也 都 就 会 會 要 将 將 已 已经 已經 能 可以 还 還 被 并 並 地 所 很 是",
}
_MOST_WORDS = 26_000
_LEAST_USES = 3
_PRIOR_USES = 3
_PASSAGE = 300
"""Burstiness is measured in passages of this many tokens, since documents differ so much in length."""


def write(language: str, documents: Sequence[Document], folder: Path) -> None:
    """Count the words of documents in one language, and save the table."""
    corpus = Corpus(documents, {"language": language})
    spelled = usage.spellings(corpus, np.arange(len(corpus.terms)))
    words = sorted(set(spelled))
    numbers = {word: number for number, word in enumerate(words)}
    tokens = np.array([numbers[word] for word in spelled])
    classes = [np.isin(words, lists[language].split()) for lists in (_DETERMINERS, _VERB_CUES)]
    counts = np.bincount(tokens)
    sums = np.column_stack([np.bincount(tokens, event) for event in _events(corpus, *(c[tokens] for c in classes))])

    # An ending's rates are the mean over its words, and are the prior for each of them.
    rates, endings = sums / counts[:, None], {}
    prior = np.tile(rates.mean(axis=0), (len(words), 1))
    for size in (1, 3):
        names, which, sizes = np.unique(["-" + word[-size:] for word in words], return_inverse=True, return_counts=True)
        totals = np.column_stack([np.bincount(which, column) for column in rates.T])
        prior = (totals[which] + _PRIOR_USES * prior) / (sizes[which, None] + _PRIOR_USES)
        endings |= {str(names[n]): prior[w] for w, n in enumerate(which) if sizes[n] >= 4}
    smoothed = (sums + _PRIOR_USES * prior) / (counts[:, None] + _PRIOR_USES)

    per_million = 1e6 * counts / len(tokens)
    rows = np.column_stack([np.ones(len(words)), np.log1p(per_million) / 10, np.sqrt(smoothed), *classes])
    common = Counter({n: counts[n] for n, word in enumerate(words) if counts[n] >= _LEAST_USES and word.isalpha()})
    table = {words[n]: rows[n] for n, _ in common.most_common(_MOST_WORDS)}
    table |= {ending: np.concatenate(([1, 0], np.sqrt(row), [0, 0])) for ending, row in endings.items()}
    table[""] = np.concatenate(([1, 0], np.sqrt(rates.mean(axis=0)), [0, 0]))
    keys = sorted(table)
    values = np.rint(np.clip([table[key] for key in keys], 0, 1) * usage.LEVELS).astype(np.uint8)
    text = np.frombuffer("\n".join(keys).encode(), np.uint8)
    np.savez_compressed(folder / f"{language}.npz", words=text, values=np.ascontiguousarray(values.T))


def _events(corpus: Corpus, determiner: np.ndarray, verb_cue: np.ndarray) -> list[np.ndarray]:
    """Whether each token is a case of each of the columns from "burstiness" to "before_mark"."""
    follows = corpus.gaps & (flags.SPACE | flags.JOINER) != 0
    follows[corpus.sentence_bounds] = False
    passages = np.arange(len(corpus.terms)) // _PASSAGE * len(corpus.first_tokens) + corpus.terms
    _, which, uses = np.unique(passages, return_inverse=True, return_counts=True)
    neighbours = determiner, verb_cue, ~corpus.stop
    return [
        (1 - 1 / uses[which]) ** 2,
        (corpus.flags & flags.CAPITAL != 0) & follows[:-1],
        *(np.roll(kind, 1) & follows[:-1] for kind in neighbours),
        *(np.roll(kind, -1) & follows[1:] for kind in neighbours),
        ~follows[1:],
    ]
