"""Rebuild the table of word vectors in src/gistline/meaning/data. docs/meaning.md describes the method.

Usage: python training/vectors.py DATA WORDNET CACHE

DATA holds the corpora that `teachers.py` names, WORDNET holds WordNet 3.0's data files, and the teachers' vectors are
kept in CACHE. It needs `pip install torch transformers wordfreq`, and takes about half an hour on one core.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import distilling
import numpy as np
import teachers
from distilling import centred
from scipy import sparse
from teachers import Stem

from gistline.document import Document
from gistline.meaning import table
from gistline.meaning.table import unit_rows
from gistline.text.corpus import Corpus
from gistline.text.words import normalize, profile

STEMS = {"en": 48_000, "de": 32_000, "zh": 28_000, "ja": 20_000, "ru": 20_000, "nl": 20_000}
STEMS |= {"es": 16_000, "fr": 16_000, "pt": 16_000, "it": 16_000}
"""How many of each language's stems the table holds."""
TRANSLATED_INTO = 30_000
"""Foreign words are matched with this many English stems. The rarer ones are mostly names and misspellings."""


class Part(NamedTuple):
    """One language's share of the table. A vector's length is its strength."""

    stems: list[Stem]
    vectors: np.ndarray


def frequencies_of(stems: list[Stem]) -> np.ndarray:
    return np.array([stem.frequency for stem in stems], np.float32)


def idf_of(stems: list[Stem]) -> np.ndarray:
    return -np.log10(frequencies_of(stems))


def count_stems(sentences: list[str], stems: list[Stem]) -> sparse.csr_array:
    """How often each sentence uses each stem."""
    corpus = Corpus([*map(Document, sentences)], {"language": "en"})
    places = {stem.text: place for place, stem in enumerate(stems)}
    terms = profile("en").stems(normalize([*map(corpus.spelling, corpus.first_tokens)]))
    columns = np.array([places.get(term, -1) for term in terms])[corpus.terms]
    rows, listed = corpus.sentence_documents.repeat(corpus.lengths), columns >= 0
    ones = np.ones(listed.sum(), np.float32)
    return sparse.csr_array((ones, (rows[listed], columns[listed])), (len(sentences), len(stems)))


def multilingual_vectors(language: str, stems: list[Stem], cache: Path) -> np.ndarray:
    """What the multilingual teacher makes of each stem, less what marks its language or its prompt."""
    prompts = teachers.prompts(language, [stem.forms[0][0] for stem in stems])
    vectors = teachers.encode(teachers.MULTILINGUAL, prompts, cache)
    with_article = np.array([" " in prompt for prompt in prompts])
    for kind in np.unique(with_article):
        vectors[with_article == kind] = centred(vectors[with_article == kind])
    return vectors


def english_part(sentences: list[str], cache: Path) -> Part:
    stems = teachers.stems_of("en")[: STEMS["en"]]
    words = centred(teachers.encode(teachers.ENGLISH, [stem.forms[0][0] for stem in stems], cache))
    features = np.hstack([words, multilingual_vectors("en", stems, cache)])
    targets = centred(teachers.encode(teachers.ENGLISH, sentences, cache))
    counts = count_stems(sentences, stems)
    return Part(stems, distilling.fit_to_sentences(words, features, frequencies_of(stems), counts, targets))


def foreign_part(language: str, english: Part, cache: Path) -> Part:
    stems = teachers.stems_of(language)[: STEMS[language]]
    own = multilingual_vectors(language, stems, cache)
    bridge = multilingual_vectors("en", english.stems, cache)[:TRANSLATED_INTO]
    targets = english.vectors[:TRANSLATED_INTO]
    nearest = distilling.translations(own, idf_of(stems), bridge, idf_of(english.stems)[:TRANSLATED_INTO])
    mapped = unit_rows(own @ distilling.ridge(bridge, targets, 1.0))
    share = distilling.NEIGHBOUR_SHARE
    vectors = unit_rows(share * unit_rows(nearest @ targets) + (1 - share) * mapped)
    # A word is as strong as its translations, but no stronger than English words of its frequency tend to be.
    strengths = np.linalg.norm(targets, axis=1)
    usual = np.polynomial.Polynomial.fit(idf_of(english.stems)[:TRANSLATED_INTO], strengths, 3)
    own_strengths = np.minimum(nearest @ strengths, 1.3 * usual(idf_of(stems).clip(2, 6))).astype(np.float32)
    return Part(stems, vectors * own_strengths[:, None])


def without_common_direction(part: Part) -> Part:
    """Shift the vectors so that ordinary text sums to nothing, and no two texts are alike just for their language."""
    shares = frequencies_of(part.stems)
    strengths = np.linalg.norm(part.vectors, axis=1)
    return Part(part.stems, part.vectors - strengths[:, None] * (shares @ part.vectors) / (shares @ strengths))


def write(parts: dict[str, Part], folder: Path) -> None:
    keys = np.concatenate([table.keys_of([stem.text for stem in part.stems], code) for code, part in parts.items()])
    idf = np.concatenate([idf_of(part.stems) for part in parts.values()])
    vectors = np.vstack([part.vectors for part in parts.values()])
    strengths = np.linalg.norm(vectors, axis=1)
    unit_rows(vectors)
    codes, centroids = distilling.quantize(vectors @ distilling.balanced_axes(vectors))
    rows = np.column_stack([idf / table.IDF_STEP, strengths / table.STRENGTH_STEP]).round().clip(1, 255)
    # Of two stems with one key, the commoner stays.
    commonest_first = idf.argsort(kind="stable")
    keys, kept = np.unique(keys[commonest_first], return_index=True)
    np.save(folder / "keys.npy", keys)
    np.save(folder / "rows.npy", np.hstack([rows.astype(np.uint8), codes])[commonest_first[kept]])
    np.save(folder / "centroids.npy", centroids)
    (folder / "languages.txt").write_text(" ".join(parts) + "\n", "utf-8")
    (folder / "simplified.txt").write_text("\n".join(teachers.chinese_characters()) + "\n", "utf-8")


def main(data: Path, wordnet: Path, cache: Path) -> None:
    cache.mkdir(parents=True, exist_ok=True)
    english = english_part(teachers.sentences(data, wordnet), cache)
    parts = {code: english if code == "en" else foreign_part(code, english, cache) for code in STEMS}
    write({code: without_common_direction(part) for code, part in parts.items()}, table.FOLDER)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
