"""The summarizing methods. A new one takes a module and a row here.

Each module has `select(corpus, selection, options)`, which offers sentences to the selection, best first.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from gistline.options import CONCEPT_OPTIONS, Options

if TYPE_CHECKING:
    from gistline.budgets.selection import Selection
    from gistline.text.corpus import Corpus

METHODS: dict[str, tuple[str, ...]] = {
    "auto": ("query",),
    "relevance": ("weighting",),
    "lsa": ("weighting",),
    "concept-space": CONCEPT_OPTIONS,
    "lead": (),
    "luhn": (),
    "edmundson": ("bonus_words", "stigma_words", "null_words"),
    "lexrank": (),
    "textrank": (),
    "sumbasic": (),
    "kl": (),
}
"""Each method's name, and the options of its own that it honours."""


@cache
def load(method: str) -> Callable[["Corpus", "Selection", Options], None]:
    """A method's `select`."""
    module = import_module(f"{__name__}.{method.replace('-', '_')}")
    select: Callable[[Corpus, Selection, Options], None] = module.select
    return select
