"""The paragraphs around a citation, within a budget."""

from collections.abc import Sequence
from dataclasses import replace

from gistline.document import Document
from gistline.errors import OptionError
from gistline.mcp.listing import described
from gistline.mcp.replies import DEFAULT_TOKENS, Reply, largest, quote_record
from gistline.rendering import citations
from gistline.rendering.listings import Matches
from gistline.rendering.records import record
from gistline.results import Paragraph


def reply(
    document: Document, paragraphs: Sequence[Paragraph], offset: int, before: int, chars: int, tokens: int | None
) -> Reply:
    """As much as `around` gives within a budget for the whole reply. The record's details are the first to go."""

    def reply_of(size: int, *, whole: bool = False) -> Reply:
        shown = around(document, paragraphs, offset, before, size)
        more = bool(shown) and shown[-1].end < paragraphs[-1].end
        # The text format would put each paragraph on one line, and so spoil code and tables.
        blocks = [f"[{citations.place(one, document) or citations.name(document)}]\n{one.text}" for one in shown]
        blocks.append(f"To read on, give start={shown[-1].end} and before=0." if more else "The document ends here.")
        text = "\n\n".join([described(document), *blocks])
        if whole:
            return Reply(text, record(Matches(document.id, shown, [document], more=more)))
        return Reply(text, {"paragraphs": list(map(quote_record, shown)), "more": more})

    if (whole := reply_of(chars, whole=True)).tokens <= (tokens or DEFAULT_TOKENS):
        return whole
    return largest(reply_of, range(1, min(chars, len(document.text) + 1) + 1), tokens)


def offset_of(
    document: Document, paragraphs: Sequence[Paragraph], *, start: int | None, paragraph: int | None, page: int | None
) -> int:
    """Where a citation points, by the most exact of its parts."""
    if start is not None:
        if start > len(document.text):
            raise OptionError(f"start cannot be {start}; the document has {len(document.text)} characters.")
        return start
    if paragraph is not None:
        last = paragraphs[-1].paragraph if paragraphs else 0
        if paragraph > last:
            raise OptionError(f"paragraph cannot be {paragraph}; the document has {last}.")
        return next(one.start for one in paragraphs if one.paragraph >= paragraph)
    if page is not None:
        if page > len(document.pages):
            raise OptionError(f"page cannot be {page}; the document has {len(document.pages) or 'no'} pages.")
        return document.pages[page - 1]
    return 0


def around(
    document: Document, paragraphs: Sequence[Paragraph], offset: int, before: int, chars: int
) -> list[Paragraph]:
    """The paragraph at an offset, up to `before` earlier ones, and then as many later ones as fit in `chars`."""
    at = next((index for index, one in enumerate(paragraphs) if one.end > offset), None)
    if at is None:
        return []
    cited = paragraphs[at]
    room = chars - len(cited.text)
    if room < 0:
        start = max(cited.start, offset - (chars // 4 if before else 0))
        end = min(cited.end, start + chars)
        page, time = document.page_at(start), document.time_at(start)
        return [replace(cited, text=document.text[start:end], start=start, end=end, page=page, time=time)]
    first, last = at, at + 1
    while first > max(at - before, 0) and len(paragraphs[first - 1].text) <= room:
        first -= 1
        room -= len(paragraphs[first].text)
    while last < len(paragraphs) and len(paragraphs[last].text) <= room:
        room -= len(paragraphs[last].text)
        last += 1
    return list(paragraphs[first:last])
