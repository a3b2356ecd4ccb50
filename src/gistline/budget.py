"""Budgets: how long a result may be, and how text is measured against that."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from gistline.errors import OptionError
from gistline.options import BUDGETS
from gistline.text.scripts import count_words, flatten

WORDS_PER_PAGE = 250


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
    if (given == ["tokens"]) != (options.get("count_tokens") is not None):
        raise OptionError("tokens and count_tokens go together; give the limit and the function that counts them.")
    unit = given[0] if given else "words"
    limit = options[unit] if given else default_words
    if unit == "pages":
        return Budget("words", limit * WORDS_PER_PAGE, count_words)
    return Budget(unit, limit, options["count_tokens"] if unit == "tokens" else _MEASURES[unit])
