"""Rebuild the table of word vectors in src/gistline/meaning/data. docs/meaning.md describes the method.

Usage: python -m training.vectors DATA WORDNET DICTIONARIES CACHE

DATA holds the corpora that `teachers.py` names. WORDNET holds WordNet 3.0, as Debian's wordnet-base installs it.
DICTIONARIES holds Debian's dict-freedict packages of version 2022.12.07 between the languages in `dictionaries.py`.
The teachers' vectors are kept in CACHE. It needs `pip install torch transformers wordfreq jieba`, and takes about
half an hour on one core.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from gistline.document import Document
from gistline.meaning import table
from gistline.meaning.table import unit_rows
from gistline.text.corpus import Corpus
from gistline.text.words import normalize, profile
from training import dictionaries, distilling, teachers
from training.distilling import centred
from training.teachers import Stem

STEMS = {"en": 48_000, "de": 32_000, "zh": 28_000, "ja": 20_000, "ru": 20_000, "nl": 20_000}
STEMS |= dict.fromkeys(["es", "fr", "pt", "it"], 16_000) | dict.fromkeys(["pl", "sv"], 12_000)
STEMS |= dict.fromkeys(["ar", "hi", "tr", "ko", "cs", "id", "uk"], 8000)
"""How many of each language's stems the teachers read. English comes first."""
SAME_MEANING = 0.7
"""A word less similar than this to its stem's commonest form gets a row of its own."""
BRIDGE_SIZE = 24_000
"""Foreign words are matched with this many English ones. The rarer ones are mostly names and misspellings."""
NEIGHBOUR_SHARE = 0.7
"""How much of a foreign word's vector comes from its nearest English words. The rest comes from a linear map."""
NEARNESS, CONFIDENCE = (0.35, 0.7), (0.1, 1.0)
"""How far to trust the teacher, by how near the nearest English word is. The dictionaries bear this line out."""
ENGLISH_CONFIDENCE = 1.5
LEAST_CONFIDENCE, COMMON_IDF = 0.2, 4.5
"""A stem that is neither trusted nor common is left out, since its spelling serves better than a wrong meaning."""
STRENGTH_MARGIN = 1.3
"""A foreign word is as strong as its translations, up to this many times what is usual at its frequency."""


class Part(NamedTuple):
    """One language's stems, with a vector for each."""

    stems: list[Stem]
    vectors: np.ndarray


class Estimate(NamedTuple):
    """Where a language's stems lie in the table's space, before the dictionaries are consulted."""

    directions: np.ndarray
    strengths: np.ndarray
    confidence: np.ndarray


def frequencies_of(stems: list[Stem]) -> np.ndarray:
    return np.array([stem.frequency for stem in stems], np.float32)


def idf_of(stems: list[Stem]) -> np.ndarray:
    return -np.log10(frequencies_of(stems))


def read(language: str, freedict: Path, cache: Path) -> Part:
    """A language's stems, then its words that stray from theirs, as the multilingual teacher has them."""
    stems = teachers.stems_of(language)[: STEMS[language]]
    forms = teachers.other_forms(language, stems, dictionaries.words(freedict, language))
    entries = stems + [form for _, form in forms]
    prompts = teachers.prompts(language, [entry.forms[0][0] for entry in entries])
    vectors = teachers.encode(teachers.MULTILINGUAL, prompts, cache)
    # Centring takes off what marks the language, or the article in a prompt.
    with_article = np.array([" " in prompt for prompt in prompts])
    for kind in np.unique(with_article):
        vectors[with_article == kind] = centred(vectors[with_article == kind])
    similarities = (vectors[len(stems) :] * vectors[[place for place, _ in forms]]).sum(axis=1)
    kept = [*range(len(stems)), *(len(stems) + np.flatnonzero(similarities < SAME_MEANING))]
    return Part([entries[n] for n in kept], vectors[kept])


def count_stems(sentences: list[str], stems: list[Stem]) -> sparse.csr_array:
    """How often each English sentence uses each stem."""
    corpus = Corpus([*map(Document, sentences)], {"language": "en"})
    places = {stem.text: place for place, stem in enumerate(stems)}
    words = normalize([*map(corpus.spelling, range(len(corpus.terms)))])
    pairs = zip(words, profile("en").stems(words), strict=True)
    columns = np.array([places.get(table.WHOLE_WORD + word, places.get(stem, -1)) for word, stem in pairs])
    rows, listed = corpus.sentence_documents.repeat(corpus.lengths), columns >= 0
    ones = np.ones(listed.sum(), np.float32)
    return sparse.csr_array((ones, (rows[listed], columns[listed])), (len(sentences), len(stems)))


def fit_english(english: Part, sentences: list[str], cache: Path) -> Estimate:
    """English vectors that add up to the English teacher's sentence vectors."""
    words = centred(teachers.encode(teachers.ENGLISH, [stem.forms[0][0] for stem in english.stems], cache))
    targets = centred(teachers.encode(teachers.ENGLISH, sentences, cache))
    features, counts = np.hstack([words, english.vectors]), count_stems(sentences, english.stems)
    vectors = distilling.fit_to_sentences(words, features, frequencies_of(english.stems), counts, targets)
    strengths = np.linalg.norm(vectors, axis=1)
    return Estimate(unit_rows(vectors), strengths, np.full_like(strengths, ENGLISH_CONFIDENCE))


def translate(foreign: Part, english: Part, fitted: Estimate) -> Estimate:
    """A language's vectors, by way of the English words that the multilingual teacher finds like its own."""
    common = idf_of(english.stems).argsort(kind="stable")[:BRIDGE_SIZE]
    bridge, bridge_idf, idf = english.vectors[common], idf_of(english.stems)[common], idf_of(foreign.stems)
    strengths = fitted.strengths[common]
    targets = fitted.directions[common] * strengths[:, None]
    axes = distilling.principal_axes(bridge)
    nearest, nearness = distilling.translations(foreign.vectors @ axes, idf, bridge @ axes, bridge_idf)
    mapped = unit_rows(foreign.vectors @ distilling.ridge(bridge, targets, 1.0))
    directions = unit_rows(NEIGHBOUR_SHARE * unit_rows(nearest @ targets) + (1 - NEIGHBOUR_SHARE) * mapped)
    usual = np.polynomial.Polynomial.fit(bridge_idf, strengths, 3)(idf.clip(2, 6))
    own_strengths = np.minimum(nearest @ strengths, STRENGTH_MARGIN * usual).astype(np.float32)
    return Estimate(directions, own_strengths, np.interp(nearness, NEARNESS, CONFIDENCE).astype(np.float32))


def reconcile(stems: dict[str, list[Stem]], estimates: list[Estimate], links: sparse.csr_array) -> dict[str, Part]:
    """Correct the foreign vectors by the dictionaries. The length of a vector that comes back is its strength."""
    directions, strengths, confidence = map(np.concatenate, zip(*estimates, strict=True))
    vectors = distilling.retrofit(directions, confidence, links, len(stems["en"]))
    trusted = np.linalg.norm(vectors, axis=1) >= LEAST_CONFIDENCE
    vectors = unit_rows(vectors) * strengths[:, None]
    parts, start = {}, 0
    for code, own in stems.items():
        common = (idf_of(own) < COMMON_IDF) & [not stem.text.startswith(table.WHOLE_WORD) for stem in own]
        kept = np.flatnonzero(trusted[start : start + len(own)] | common)
        parts[code] = without_common_direction(Part([own[n] for n in kept], vectors[start + kept]))
        start += len(own)
    return parts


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


def main(data: Path, wordnet: Path, freedict: Path, cache: Path) -> None:
    cache.mkdir(parents=True, exist_ok=True)
    parts = {code: read(code, freedict, cache) for code in STEMS}
    english, *others = parts.values()
    fitted = fit_english(english, teachers.sentences(data, wordnet), cache)
    estimates = [fitted, *(translate(part, english, fitted) for part in others)]
    stems = {code: part.stems for code, part in parts.items()}
    write(reconcile(stems, estimates, dictionaries.links(freedict, stems)), table.FOLDER)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
