"""Counting a language model's tokens: exactly with its tokenizer, or else by a cautious estimate."""

import json
import math
import re
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from gistline.errors import OptionError
from gistline.support.extras import missing_extra

_FILE = "tokenizer.json"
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


def load_tokenizer(path: Path, max_tokens: int | None = None) -> Any:
    """The tokenizer in a tokenizer.json. Whatever the file asks for, it pads nothing, and cuts only at `max_tokens`.

    Version 1 of the library has other setters and needs compiling, while transformers still holds users to version 0.
    """
    from tokenizers import Tokenizer

    cut = max_tokens and {"max_length": max_tokens, "direction": "Right", "strategy": "LongestFirst", "stride": 0}
    tokenizer = Tokenizer.from_str(json.dumps(json.loads(path.read_bytes()) | {"padding": None, "truncation": cut}))
    return tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer


def encodable(text: str) -> str:
    """Tokenizers refuse the halves of surrogate pairs, which JSON can hold."""
    return text.encode(errors="replace").decode()


@lru_cache(4)
def counter(name: str) -> Callable[[str], int]:
    """The exact count by a tokenizer.json, a folder that holds one, or a hub model. Special tokens are not added."""
    if not all(map(find_spec, ("tokenizers", "huggingface_hub"))):
        raise OptionError(f"A tokenizer {missing_extra('tokens')}")
    try:
        tokenizer = load_tokenizer(_file_of(name))
    except Exception as error:  # The library and the hub's client raise no narrower class.
        cause = " ".join(str(error).split())[:120]
        raise OptionError(
            f"The tokenizer {name!r} cannot be loaded ({cause}); "
            "give a tokenizer.json, a folder that holds one, or a hub model's name."
        ) from None
    return lambda text: len(tokenizer.encode(encodable(text), add_special_tokens=False))


def _file_of(name: str) -> Path:
    path = Path(name).expanduser()
    if path.exists() or path.suffix == ".json" or not _HUB_NAME.fullmatch(name):
        return path / _FILE if path.is_dir() else path
    from huggingface_hub import hf_hub_download

    return Path(hf_hub_download(name, _FILE))
