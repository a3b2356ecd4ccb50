"""What the table of word vectors is distilled from: words, sentences, and the models that encode them.

This needs PyTorch, transformers and wordfreq, which Gistline itself does not.
"""

import csv
import hashlib
import json
import random
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import wordfreq

from gistline.document import Document
from gistline.meaning.table import WHOLE_WORD
from gistline.text.corpus import Corpus
from gistline.text.scripts import other_words
from gistline.text.words import normalize, profile
from training.data import records

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WORDS_READ = 150_000
BATCH_TOKENS = 1024
MAX_TOKENS = 64
CHUNK = 4000
"""Texts are encoded and cached this many at a time, so that a stopped run loses little."""
LEAST_FORM_FREQUENCY = 1e-6
ARTICLES = {"de": "das", "fr": "le", "es": "el", "pt": "o", "it": "il", "nl": "het"}

PROSE = {"bbc": 12_000, "cnn": 12_000, "qmsum": 4000, "squality": 4000, "pubmed": 4000, "scisummnet": 2000}
PROSE |= {"earnings_calls": 4000, "bc3": 1000, "kp_kpcrowd": 4000}
"""How many sentences are drawn from each corpus."""
REVIEWS = {"amazon_alexa.tsv": "verified_reviews", "netflix_reviews.csv": "content"}
REVIEWS |= {"threads_reviews.csv": "review_description"}
REVIEW_SENTENCES = 9000
WORDNET_SENTENCES = 60_000


class Stem(NamedTuple):
    text: str
    frequency: float
    forms: list[tuple[str, float]]
    """Its words, each with its frequency, the commonest first."""


@cache
def stems_of(language: str) -> list[Stem]:
    """A language's stems, the commonest first."""
    listed = wordfreq.get_frequency_dict({"no": "nb"}.get(language, language))
    words = [word for word in list(listed)[:WORDS_READ] if not any(c.isdigit() or c in "'’.:_·" for c in word)]
    words = [word for word in words if word[0].isalpha()]
    if language not in ("en", *ARTICLES) and not max(words[:20], key=len).isascii():
        words = [word for word in words if not word.isascii()]
    # The segmenter cuts the ending off a Japanese verb, and what is left serves as its stem.
    heads = [other_words(word)[0] for word in words] if language == "ja" else words
    forms = defaultdict(list)
    for word, head, stem in zip(words, heads, profile(language).stems(normalize(heads)), strict=True):
        if all("ぁ" <= letter <= "ゖ" for letter in word[len(head) :]):
            forms[stem].append((word, listed[word]))
    stems = [Stem(stem, sum(frequency for _, frequency in own), own) for stem, own in forms.items()]
    return sorted(stems, key=lambda stem: -stem.frequency)


def other_forms(language: str, stems: list[Stem], translated: set[str]) -> list[tuple[int, Stem]]:
    """The words, other than each stem's commonest, whose own meaning can be told. Each comes with its stem's place.

    Outside English, that takes a dictionary entry or a token of the teacher's own.
    """
    forms = [(n, form) for n, stem in enumerate(stems) for form in stem.forms[1:] if form[1] >= LEAST_FORM_FREQUENCY]
    tokenizer = _tokenizer(MULTILINGUAL)
    return [
        (place, Stem(WHOLE_WORD + word, frequency, [(word, frequency)]))
        for place, (word, frequency) in forms
        if language == "en" or (language in ARTICLES and (word in translated or len(tokenizer.tokenize(word)) == 1))
    ]


def prompts(language: str, words: list[str]) -> list[str]:
    """Each word as the multilingual teacher reads it best.

    Word lists are in lower case, so a capital is restored where the teacher then needs fewer tokens. A word that
    English spells alike follows an article, which tells the French "pain" from the English.
    """
    tokenizer = _tokenizer(MULTILINGUAL)
    lower, upper = (tokenizer(each)["input_ids"] for each in (words, [word.capitalize() for word in words]))
    tie = language == "de"
    cased = [w.capitalize() if len(u) < len(s) + tie else w for w, s, u in zip(words, lower, upper, strict=True)]
    if language not in ARTICLES:
        return cased
    english = set(wordfreq.top_n_list("en", 30_000))
    return [f"{ARTICLES[language]} {word}" if word.lower() in english else word for word in cased]


def chinese_characters() -> tuple[str, str]:
    """Traditional characters, and the simplified one under which the word list counts each."""
    from wordfreq.chinese import SIMPLIFIED_MAP

    return "".join(map(chr, SIMPLIFIED_MAP)), "".join(SIMPLIFIED_MAP.values())


def sentences(data: Path, wordnet: Path) -> list[str]:
    """English sentences of many kinds, shuffled. WordNet's definitions and examples bring in the rarer words."""
    shuffler, drawn = random.Random(0), []

    def draw(texts: list[str], count: int) -> None:
        usable = sorted({" ".join(text.split()) for text in texts if 3 <= len(text.split()) <= 32})
        drawn.extend(shuffler.sample(usable, min(count, len(usable))))

    def split(texts: list[str]) -> list[str]:
        corpus = Corpus([Document(text) for text in texts if text.strip()], {"language": "en"})
        return [*map(corpus.sentence_text, range(len(corpus)))]

    for name, count in PROSE.items():
        draw(split([document["text"] for case in records(data, name) for document in case["documents"]]), count)
    for name, column in REVIEWS.items():
        with (data / name).open(encoding="utf-8-sig", newline="") as lines:
            rows = csv.DictReader(lines, delimiter="\t" if name.endswith("tsv") else ",")
            draw(split([row[column] for row in rows]), REVIEW_SENTENCES)
    lines = [line for path in sorted(wordnet.glob("data.*")) for line in path.read_text("latin-1").splitlines()]
    draw([part.strip(' "') for line in lines for part in line.partition(" | ")[2].split(";")], WORDNET_SENTENCES)
    shuffler.shuffle(drawn)
    return drawn


@cache
def _tokenizer(name: str):  # noqa: ANN202
    from transformers import AutoTokenizer

    return AutoTokenizer.from_pretrained(name)


@cache
def _network(name: str):  # noqa: ANN202
    import torch
    from torch.ao import quantization
    from transformers import AutoModel

    settings = {torch.nn.Linear: quantization.per_channel_dynamic_qconfig}
    return quantization.quantize_dynamic(AutoModel.from_pretrained(name).eval(), settings)


def encode(name: str, texts: list[str], folder: Path) -> np.ndarray:
    """A teacher's unit vector for each text, cached in a folder."""
    parts = []
    for start in range(0, len(texts), CHUNK):
        chunk = texts[start : start + CHUNK]
        path = folder / f"{hashlib.sha256(json.dumps([name, chunk]).encode()).hexdigest()[:20]}.npy"
        if not path.exists():
            np.save(path, _encode(name, chunk).astype(np.float16))
        parts.append(np.load(path))
    return np.concatenate(parts).astype(np.float32)


def _encode(name: str, texts: list[str]) -> np.ndarray:
    import torch

    network = _network(name)
    tokens = _tokenizer(name)(texts, truncation=True, max_length=MAX_TOKENS)["input_ids"]
    lengths = np.array([*map(len, tokens)])
    vectors = np.empty((len(texts), network.config.hidden_size), np.float32)
    # A batch holds texts of one length, so nothing is padded.
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for batch in np.array_split(alike, len(alike) * length // BATCH_TOKENS + 1):
            with torch.inference_mode():
                vectors[batch] = network(torch.tensor([tokens[n] for n in batch]))[0].mean(dim=1).numpy()
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
