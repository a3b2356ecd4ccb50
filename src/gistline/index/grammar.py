"""Which phrases read as the name of a thing, judged by how their words are used in ordinary text."""

from functools import cache
from pathlib import Path

import numpy as np

from gistline.index.phrases import NAME_SHARE, Phrases
from gistline.phrases import usage
from gistline.support.arrays import Floats, Ints, Mask
from gistline.text import flags
from gistline.text.corpus import Corpus
from gistline.text.scripts import is_spaced

PARTS = ("noun", "adjective", "verb", "participle", "gerund", "adverb")
_LEAST_SHARE = 0.3  # the tables of usage for other languages are small, and so rule nothing out
_USES_READ = 40
_TAGGED = Path(__file__).with_name("parts_of_speech.npz")


@cache
def _tagged() -> usage.Table:
    """A tagger's counts for English words, from training/parts_of_speech.py."""
    with np.load(_TAGGED) as saved:
        words = saved["words"].tobytes().decode().split("\n")
        return usage.Table({word: row for row, word in enumerate(words)}, saved["values"].T / usage.LEVELS)


def languages_of(corpus: Corpus, tokens: Ints) -> "np.ndarray[tuple[int], np.dtype[np.str_]]":
    """The language of each token's document."""
    if len(corpus.distinct_languages) == 1:
        return np.full(len(tokens), corpus.languages[0])
    documents = corpus.sentence_documents[corpus.token_sentences[tokens]].tolist()
    return np.array([corpus.languages[document] for document in documents], np.str_)


def parts_of_speech(corpus: Corpus, tokens: Ints) -> Floats:
    """For each token, how often its word is each of PARTS. A stop word is none of them.

    Outside English, only nouns and verbs are told apart.
    """
    shares, spoken = np.zeros((len(tokens), len(PARTS))), languages_of(corpus, tokens)
    english = spoken == "en"
    shares[english] = _tagged().look_up(usage.spellings(corpus, tokens[english]))
    if english.all():
        return shares * ~corpus.stop[tokens, None]
    noun, verb = word_classes(corpus, tokens[~english])
    # German gives every noun a capital.
    noun = np.where(spoken[~english] == "de", corpus.flags[tokens[~english]] & flags.CAPITAL != 0, noun)
    judged = np.column_stack([noun, (1 - noun) * (1 - verb), (1 - noun) * verb])
    shares[~english, :3] = judged.clip(np.where(spoken[~english, None] == "de", 0, _LEAST_SHARE))
    return shares * ~corpus.stop[tokens, None]


def word_classes(corpus: Corpus, tokens: Ints) -> tuple[Floats, Floats]:
    """How like a noun, and how like a verb, each token is, from 0 to 1. With no table, every word is a noun."""
    return _classes(usage.describe(corpus, tokens), corpus.flags[tokens] & flags.UNSPACED != 0)


def noun_shares(words: list[str], language: str) -> Floats:
    """How like a noun each of some words is, from 0 to 1."""
    if language == "de":
        return np.array([word[0].isupper() for word in words], np.float64)
    lowered = [word.lower() for word in words]
    if language == "en":
        return _tagged().look_up(lowered)[:, PARTS.index("noun")]
    return _classes(usage.table(language).look_up(lowered), np.array([not is_spaced(word) for word in words]))[0]


def verb_shares(words: list[str]) -> Floats:
    """How often each of some English words is a verb or a participle."""
    shares = _tagged().look_up([word.lower() for word in words])
    return shares[:, PARTS.index("verb")] + shares[:, PARTS.index("participle")]


def _classes(described: Floats, unspaced: Mask) -> tuple[Floats, Floats]:
    column = dict(zip(usage.COLUMNS, described.T, strict=True))
    # The Chinese "determiner" 的 follows nouns as readily as it precedes them.
    takes_object = np.where(unspaced, 0.2, column["before_determiner"])
    evidence = (column["after_determiner"] - column["after_verb_cue"]) / 2 + column["before_verb_cue"] - takes_object
    modifies = 1.5 * (column["before_content"] - 0.8).clip(0)
    known = column["known"] > 0
    return np.where(known, (0.4 + 2 * (evidence - modifies)).clip(0, 1), 1), known * (-5 * evidence).clip(0, 1)


def as_noun(corpus: Corpus, tokens: Ints) -> str:
    """The usual spelling among a word's occurrences, much preferring its noun: "selection" over "selected"."""
    tokens = tokens[:: len(tokens) // _USES_READ + 1]
    spellings = list(map(corpus.spelling, tokens.tolist()))
    examples = dict(zip(spellings, tokens.tolist(), strict=True))
    if len(examples) == 1:
        return spellings[0]
    nouns = dict(zip(examples, word_classes(corpus, np.array([*examples.values()]))[0].tolist(), strict=True))
    return max(nouns, key=lambda spelling: spellings.count(spelling) * (nouns[spelling] ** 2 + 0.03))


def noun_phrase_scores(phrases: Phrases, numbers: Ints) -> Floats:
    """How fit each phrase is to name an issue, from 0 to 1: a name, or a run with no verb that ends in a noun."""
    corpus, sizes = phrases.corpus, phrases.sizes[numbers]
    first = phrases.tokens[(phrases.bounds[numbers] + phrases.bounds[numbers + 1]) // 2]
    tokens = np.stack([first, first + sizes // 2, first + sizes - 1])
    # Looking up one token of each word keeps this quick on a large pile.
    examples = np.full(phrases.word_count, -1)
    examples[corpus.terms[tokens[:, ::-1]].T] = tokens[:, ::-1].T
    words = (examples >= 0).nonzero()[0]
    noun, verb = np.zeros((2, phrases.word_count))
    noun[words], verb[words] = word_classes(corpus, examples[words])
    named = phrases.capitalised[: phrases.word_count] > NAME_SHARE
    noun[named], verb[named] = 1, 0
    head, middle, tail = corpus.terms[tokens]
    fit = (0.2 + 0.8 * noun[tail]) * np.where(sizes > 1, 1 - 0.7 * np.maximum(verb[head], verb[middle]), 1)
    fit *= np.where(phrases.enclosed[numbers] >= 0.8, 0.5, 1)
    # A role before a name, as in "manager Alex Ferguson", adds nothing to it.
    fit *= np.where(named[tail] & (phrases.capitalised[numbers] < 0.3), 0.4, 1)
    # Nor does a lone character, such as a measure word, make a good edge.
    fit *= np.where(
        (phrases.fragments[head] | phrases.fragments[tail]) & (corpus.flags[first] & flags.UNSPACED != 0), 0.4, 1
    )
    scores: Floats = fit * np.where(phrases.word_parts[numbers], 0.1, 1)
    return scores
