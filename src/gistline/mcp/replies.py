"""Replies that fit a budget. A client may show its model the text, the data or both, so both are counted."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from gistline import rendering
from gistline.budgets.budget import Budget
from gistline.budgets.tokens import estimate
from gistline.document import Document
from gistline.errors import OptionError
from gistline.rendering import citations
from gistline.rendering.records import Record, dumps, flat, record
from gistline.rendering.safety import line, lines
from gistline.rendering.sections import CUT, LAID_OUT, shown
from gistline.rendering.wording import percent
from gistline.results import Paragraph, Sentence, Summary

DEFAULT_TOKENS = 4000  # room for a default briefing, and little of a model's context
MOST_SKIPPED = 5
"""How many unread files a reply names. `list_documents` has the rest."""
FURTHER = "Give more tokens for the rest."
_ENVELOPE = 30  # tokens of the protocol's own keys around the two parts
_FEWEST_CHARS = 30  # of a cut quote; fewer say nothing
_QUOTE_FIELDS = ("text", "document", "start", "end", "page", "time", "cut", "column")


class Reply(NamedTuple):
    """A result for a model to read, and the same as data."""

    text: str
    record: Record

    @property
    def tokens(self) -> int:
        return estimate(self.text) + estimate(dumps(self.record)) + _ENVELOPE


def largest(reply_of: Callable[[int], Reply], sizes: Sequence[int], tokens: int | None) -> Reply:
    """The reply of the largest size that fits. The sizes go up."""
    reply_of, tokens = cache(reply_of), tokens or DEFAULT_TOKENS
    if reply_of(sizes[-1]).tokens <= tokens:
        return reply_of(sizes[-1])
    if (least := reply_of(sizes[0]).tokens) > tokens:
        raise OptionError(f"The shortest reply takes {least} tokens with its data; give at least tokens={least}.")
    return reply_of(sizes[bisect_right(sizes, tokens, 1, key=lambda size: reply_of(size).tokens) - 1])


def cut(name: str, items: Sequence[object], most: int) -> Record:
    """The start of a list. `NAME_left_out` says how many entries it lost."""
    return {name: list(items[:most])} | ({f"{name}_left_out": len(items) - most} if len(items) > most else {})


def quote_record(quote: Sentence | Paragraph) -> Record:
    """A quote's words and place, which is all that `read` needs."""
    fields = flat(quote)
    return {name: fields[name] for name in _QUOTE_FIELDS if fields.get(name) is not None and fields[name] is not False}


def citation(quote: Sentence, document: Document) -> str:
    """By the document's own id, which `read` takes."""
    return line(", ".join(filter(None, [document.id, citations.place(quote, document)])))


def summary_reply(summary: Summary, tokens: int | None) -> Reply:
    """The command's own output if it fits. Otherwise the details go first, and then the weakest sentences."""
    whole, quotes = record(summary), summary.sentences
    confidence = [f"Confidence: {percent(summary.confidence)}\n"] if quotes and summary.confidence is not None else []
    text = "".join([rendering.render(summary, "text", with_sources=True), *confidence])
    reply = Reply(text, whole | cut("skipped", whole["skipped"], MOST_SKIPPED))
    if reply.tokens <= (tokens or DEFAULT_TOKENS):
        return reply
    ranked = quotes if summary.method == "ask" else sorted(quotes, key=lambda each: -each.score)
    facts = {name: whole[name] for name in ("reason", "confidence", "caveat") if whole[name] is not None}
    notes = [line(note) for note in (summary.reason, summary.caveat, *confidence) if note]
    if summary.skipped:
        facts["skipped_left_out"] = len(summary.skipped)
        notes.append(f"Skipped: {len(summary.skipped):,}")
    documents = {each.id: each for each in summary.sources}

    def reply_of(size: int) -> Reply:
        """From 1 up, a size is a number of sentences. Each step below that cuts a character from the best one."""
        best = set(ranked[:size])
        kept = [each for each in quotes if each in best] if size > 0 else [_start(ranked[0], size - 1)]
        data = {"sentences": list(map(quote_record, kept))} | facts
        said = [*notes, *(f"{_shown(each)} [{citation(each, documents[each.document])}]" for each in kept)]
        if lost := len(quotes) - len(kept):
            data["sentences_left_out"] = lost
            said.append(FURTHER)
        return Reply("\n".join(said), data)

    least = min(_FEWEST_CHARS + 1 - len(ranked[0].text), 1) if quotes else 1
    return largest(reply_of, range(least, max(len(quotes), 1) + 1), tokens)


def _start(quote: Sentence, end: int) -> Sentence:
    keep = min(Budget("chars", len(quote.text) + end, len).start_of(quote.text), len(quote.text) - 1)
    return replace(quote, text=quote.text[:keep], end=quote.start + keep, cut=True)


def _shown(quote: Sentence) -> str:
    return lines(quote.text) + CUT * quote.cut if quote.kind in LAID_OUT else shown(quote)
