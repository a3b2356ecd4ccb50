"""Gistline and its peers behind one call, from raw texts to results."""

import re
from collections.abc import Callable
from functools import partial
from importlib import import_module

Run = Callable[[list[str]], object]
WORDS = 70


class _Tokenizer:
    """For sumy, whose own tokenizer is slower and needs a download."""

    language = "english"

    def to_sentences(self, paragraph: str) -> list[str]:
        return [each for each in import_module("sentencex").segment("en", paragraph) if each.strip()]

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_]+", sentence)


def _sumy(module: str, name: str) -> Callable[[str], object]:
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.utils import get_stop_words

    summarizer = getattr(import_module(f"sumy.summarizers.{module}"), name)(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    return lambda text: summarizer(PlaintextParser.from_string(text, _Tokenizer()).document, 3)


def runner(name: str) -> Run:
    """A peer's name, one of Gistline's functions, or one of its methods."""
    import gistline

    if name == "brief":
        return gistline.brief
    if name == "summarize_each":
        return lambda texts: list(gistline.summarize_each(texts, words=WORDS))
    makers: dict[str, Callable[[], Callable[[str], object]]] = {
        "lede": lambda: partial(import_module("lede").summarize, max_length=6 * WORDS),
        "summa": lambda: partial(import_module("summa.summarizer").summarize, words=WORDS),
        "YAKE": lambda: import_module("yake").KeywordExtractor(top=10).extract_keywords,
        "sumy LSA": lambda: _sumy("lsa", "LsaSummarizer"),
        "sumy LexRank": lambda: _sumy("lex_rank", "LexRankSummarizer"),
        "keyphrases": lambda: gistline.keyphrases,
    }
    one = makers[name]() if name in makers else partial(gistline.summarize, words=WORDS, method=name)
    return lambda texts: [one(text) for text in texts]
