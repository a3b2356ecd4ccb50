"""Budgets: how long a result may be, and how text is measured against that."""

from collections.abc import Callable, Mapping
from os import fspath
from os.path import abspath, exists
from typing import Any, NamedTuple

from gistline.errors import OptionError
from gistline.options import BUDGETS
from gistline.text.scripts import count_words, flatten

WORDS_PER_PAGE = 250
"""A typed page, double-spaced."""
_WORDS_PER_UNIT = {"words": 1, "sentences": 22, "chars": 1 / 6, "tokens": 0.75}
"""In ordinary English prose."""


class Budget(NamedTuple):
    """A limit in sentences, words, chars or tokens, or a ratio that is not yet worked out in words."""

    unit: str
    limit: float
    measure: Callable[[str], int]
    """The size of one flattened sentence, or (sentences aside) of joined ones."""

    def of(self, source_words: int) -> "Budget":
        """This budget for a source of the given length."""
        if self.unit != "ratio":
            return self
        return Budget("words", max(int(self.limit * source_words + 1e-9), 1), count_words)

    def in_words(self) -> float:
        """About how many English words fit in a budget that is no ratio."""
        return self.limit * _WORDS_PER_UNIT[self.unit]

    def start_of(self, text: str) -> int:
        """How many characters of a text fit, ending with a whole word if one does."""
        low, high = 0, len(text)
        while low < high:
            middle = (low + high + 1) // 2
            low, high = (middle, high) if self.measure(flatten(text[:middle])) <= self.limit else (low, middle - 1)
        if not text[:low].strip():
            raise OptionError(f"Not one character fits in {self.limit:g} {self.unit}; give a larger budget.")
        start = text[:low].rstrip()
        inside_word = text[len(start) : len(start) + 1].strip() and count_words(start[-4:]) == len(start[-4:].split())
        whole = start.rsplit(maxsplit=1)[0] if inside_word else start
        return len(whole if self.measure(flatten(whole)) <= self.limit else start)


ONE_SENTENCE = Budget("sentences", 1, lambda _: 1)
_MEASURES = {"sentences": ONE_SENTENCE.measure, "words": count_words, "ratio": count_words, "chars": len}


def budget_of(options: Mapping[str, Any], default_words: int) -> Budget:
    """The one budget among checked options."""
    given = [unit for unit in BUDGETS if options.get(unit) is not None]
    if len(given) > 1:
        raise OptionError(f"There are budgets in both {given[0]} and {given[1]}; give only one.")
    counters = [name for name in ("tokenizer", "count_tokens") if options.get(name) is not None]
    if len(counters) > 1:
        raise OptionError("Both tokenizer and count_tokens say how to count; give only one.")
    if counters and given != ["tokens"]:
        raise OptionError(f"{counters[0]} needs a budget in tokens; give one, or leave it out.")
    unit = given[0] if given else "words"
    limit = options[unit] if given else default_words
    if unit == "pages":
        return Budget("words", limit * WORDS_PER_PAGE, count_words)
    return Budget(unit, limit, _token_counter(options) if unit == "tokens" else _MEASURES[unit])


def is_estimated(options: Mapping[str, Any]) -> bool:
    """Whether the options give a budget in tokens with no way to count them exactly."""
    return options.get("tokens") is not None and not (options.get("tokenizer") or options.get("count_tokens"))


def _absolute(name: str) -> str:
    """A tokenizer is kept by its name, which must not mean another file after a change of folder."""
    return abspath(name) if exists(name) else name  # noqa: PTH100, PTH110


def _token_counter(options: Mapping[str, Any]) -> Callable[[str], int]:
    from gistline.budgets import tokens

    if is_estimated(options):
        return tokens.estimate
    return options.get("count_tokens") or tokens.counter(_absolute(fspath(options["tokenizer"])))
