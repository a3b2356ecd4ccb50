"""What is settled about each document before its text is scanned: which of it to read, and in what language."""

from collections.abc import Sequence
from itertools import pairwise

from gistline.document import Block, Document
from gistline.options import TextOptions
from gistline.text import datelines, languages
from gistline.text.scripts import flatten
from gistline.text.words import Profile, own_profile, profile


def parts_of(document: Document) -> tuple[str, str, str]:
    """A document's share of the corpus's text: a break, its title, and its text with dateline and speakers blank."""
    blanked = datelines.length_in(document)
    text = " " * blanked + document.text[blanked:] if blanked else document.text
    if document.blocks and document.spans is None:
        text = _without_speakers(text, document.blocks)
    return "\n\n", f"{flatten(document.title)}\n\n" if document.title else "", text


def _without_speakers(text: str, blocks: Sequence[Block]) -> str:
    parts, reached = [], 0
    for start, end in sorted(block[:2] for block in blocks if block.kind == "speaker"):
        if reached <= start < end <= len(text):
            parts += [text[reached:start], " " * (end - start)]
            reached = end
    return "".join([*parts, text[reached:]])


def languages_of(documents: Sequence[Document], bounds: list[int], options: TextOptions) -> list[str]:
    """Each document's language. The documents between two bounds are one source, and are judged together."""
    if language := options.get("language"):
        return [languages.code_of(language)] * len(documents)
    codes = []
    for low, high in pairwise(bounds):
        codes += languages.detect([document.text for document in documents[low:high]])
    return codes


def profiles_of(codes: list[str], options: TextOptions) -> list[Profile]:
    """Each language with the caller's stop words."""
    own, extra = options.get("stop_words"), options.get("extra_stop_words")
    if own is None and not extra:
        return list(map(profile, codes))
    lists = None if own is None else frozenset(own), frozenset(extra or ())
    return list(map({code: own_profile(code, *lists) for code in set(codes)}.__getitem__, codes))
