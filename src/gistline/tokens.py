"""Counting a language model's tokens: exactly with its tokenizer, or else by a cautious estimate."""

import math
import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from gistline.errors import OptionError

_HUB_NAME = re.compile(r"[A-Za-z0-9][\w.-]*(?:/[\w.-]+)?")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_PATTERNS = {
    "digit": r"[0-9]",
    "space before a digit": r" (?=[0-9])",
    "comma or full stop": r"[,.]",
    "other mark": r"[!-+\-/:-@\[-`{-~‘’“”–—]",
    "line break or tab": r"[\x00-\x1f\x7f]",
    "further space": r"(?<=\s) ",
    "accented letter": r"[\xc0-\xff]",
    "Cyrillic, Greek, Hebrew or Arabic letter": r"[а-яёά-ώא-תء-ي]",
    "kana": r"[ぁ-ヿ、。]",
    "Chinese character": r"[一-鿿]",
}
COSTS = {
    "digit": 1.05,
    "space before a digit": 0.87,
    "comma or full stop": 1.25,
    "other mark": 0.79,
    "line break or tab": 1.04,
    "further space": 1.04,
    "accented letter": 1.04,
    "Cyrillic, Greek, Hebrew or Arabic letter": 1.49,
    "kana": 1.76,
    "Chinese character": 2.34,
    "word": 1.06,
    "letter of an unknown word": 0.29,
    "letter of a word in capitals": 0.28,
}
"""In tokens, as `python -m training.tokens` prints them."""
MARGIN = 3
"""Added once, since chance counts for more in a short text."""


def pieces_of(text: str) -> dict[str, int]:
    """How many of each kind of piece a text has."""
    known = _english_words()
    words = _WORD.findall(text)
    unknown = [word for word in words if word.lower() not in known]
    capitals = [word for word in words if word.isupper() and len(word) > 1]
    pieces = {name: len(pattern.findall(text)) for name, pattern in _patterns().items()}
    return pieces | {
        "word": len(words),
        "letter of an unknown word": sum(map(len, unknown)),
        "letter of a word in capitals": sum(map(len, capitals)),
    }


def estimate(text: str) -> int:
    """A count of tokens that real tokenizers seldom pass."""
    return math.ceil(sum(COSTS[name] * count for name, count in pieces_of(text).items())) + fixed_cost(text)


def fixed_cost(text: str) -> int:
    """The margin, and a token for each byte of the characters that have no cost. No tokenizer makes more of them."""
    return MARGIN + (0 if text.isascii() else len(_counted().sub("", text).encode(errors="surrogatepass")))


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(pattern) for name, pattern in _PATTERNS.items()}


@cache
def _counted() -> re.Pattern[str]:
    return re.compile("|".join([r"[\x00-\x7f]+", *_PATTERNS.values()]))


@cache
def _english_words() -> frozenset[str]:
    """Common English words, which tokenizers mostly keep whole."""
    return frozenset(files("gistline.text").joinpath("forms.txt").read_text("ascii").split())


@lru_cache(4)
def counter(tokenizer: str) -> Callable[[str], int]:
    """The exact count by a tokenizer.json, a folder that holds one, or a hub model. Special tokens are not added."""
    try:
        from tokenizers import Tokenizer
    except ImportError:
        raise OptionError('tokenizer needs the tokenizers library; install it with pip install ".[tokens]".') from None
    path = Path(tokenizer).expanduser()
    is_local = path.exists() or path.suffix == ".json" or not _HUB_NAME.fullmatch(tokenizer)
    try:
        if is_local:
            compiled = Tokenizer.from_file(path / "tokenizer.json" if path.is_dir() else path).compile()
        else:
            compiled = Tokenizer.from_pretrained(tokenizer).compile()
    except Exception as error:  # The library and the hub's client raise many kinds.
        cause = " ".join(str(error).split())[:120]
        raise OptionError(
            f"The tokenizer {tokenizer!r} cannot be loaded ({cause}); "
            "give a tokenizer.json, a folder that holds one, or a hub model's name."
        ) from None

    def count(text: str) -> int:
        # A file may ask for truncation or padding, which would make every long text seem to fit.
        encodable = text.encode(errors="replace").decode()
        return len(compiled.encode(encodable, add_special_tokens=False, truncation=None, padding=None))

    return count
