"""The words by which two texts are compared."""

import re
import unicodedata
from collections.abc import Sequence

from gistline.evaluation import porter
from gistline.text import languages
from gistline.text.scripts import HAN, KANA, THAI_AND_KIN, letters_in, other_words, runs_of


def language_of(texts: Sequence[str]) -> str:
    """The language in which to score. English may hold a few foreign letters, which ROUGE then leaves out."""
    text = "\n".join(texts)
    code = languages.detect([text])[0]
    if code not in ("en", languages.UNKNOWN):
        return code
    foreign = 0 if text.isascii() else sum(map(str.isalpha, re.findall(r"[^\x00-\x7f]", text)))
    mixed = foreign and (10 * foreign > len(text) or 50 * letters_in(text, HAN + KANA) > len(text))
    return languages.UNKNOWN if mixed else "en"


def words(text: str) -> list[str]:
    """Lower-case words in any script. A Chinese or Japanese character is one word."""
    # NFKC takes one Thai vowel apart, and the word breaker's dictionary needs it whole.
    text = unicodedata.normalize("NFKC", text).lower().replace("\u0e4d\u0e32", "\u0e33")
    # `\w` would break a word at each vowel sign or combining accent.
    text = text.translate({ord(each): " " for each in set(text) if unicodedata.category(each)[0] not in "LMN"})
    if not text.isascii():
        text = runs_of(HAN + KANA).sub(lambda run: f" {' '.join(run[0])} ", text)
        text = runs_of(THAI_AND_KIN).sub(lambda run: f" {' '.join(other_words(run[0]))} ", text)
    return text.split()


def rouge_tokens(text: str, language: str, stem: bool) -> list[str]:
    """English as rouge-score reads it, and other languages with all their letters."""
    found: list[str] = re.findall("[a-z0-9]+", text.lower()) if language == "en" else words(text)
    if not stem:
        return found
    return [porter.stem(word) if len(word) > 3 and word.isascii() else word for word in found]
