"""Word's .docx, with the files that are inserted in it."""

import io
import re
from collections.abc import Iterator
from itertools import groupby

from gistline.document import Document, Skipped
from gistline.reading.decoding import text_of
from gistline.reading.file import File
from gistline.reading.formats.office.body import (
    Block,
    Paragraph,
    add_blocks,
    objects_left_out,
)
from gistline.reading.formats.office.containers import Archive, kind_of
from gistline.reading.formats.office.wordml import Reader
from gistline.reading.prose import Prose

_TIME = re.compile(r"\d:\d")
_CUE = re.compile(r"\s*+\d+:[\d:.]+ --> \d")
_OPENING = 10  # paragraphs, within which a transcript has a time


def read(content: bytes) -> Iterator[Document | Skipped]:
    reader, prose = Reader(Archive(content)), Prose()
    body = reader.body()
    if transcript := _transcript(body):
        yield transcript
    else:
        yield from _add_body(prose, reader, body)
        yield prose.document()


def _add_body(prose: Prose, reader: Reader, body: list[Block | str]) -> Iterator[Skipped]:
    for is_inserted, run in groupby(body, lambda part: isinstance(part, str)):
        if is_inserted:
            for path in run:
                yield from _add_inserted(prose, reader.archive, str(path))
        else:
            add_blocks(prose, [block for block in run if not isinstance(block, str)])
    yield from objects_left_out(reader.drawings.unread)


def _add_inserted(prose: Prose, archive: Archive, path: str) -> Iterator[Skipped]:
    """Report writers insert whole files, which Word converts only when it opens the document."""
    from gistline.reading import mime
    from gistline.reading.formats import format_of, suffix_of, web_archive
    from gistline.reading.formats.office import rtf
    from gistline.reading.markup import add_html

    content = archive.markup(path) if path in archive else b""
    file = File(io.BytesIO(content), suffix_of(path))
    module = format_of(file).module if content else None
    if module == "html":
        add_html(prose, text_of(file))
    elif module == "web_archive":
        add_html(prose, web_archive.page_in(mime.parse(content))[1])
    elif module == "text":
        for line in text_of(file).splitlines():
            prose.add(line)
    elif content.startswith(b"{\\rtf"):
        yield from rtf.add_to(prose, content)
    elif module == "office" and kind_of(content) == "docx":
        reader = Reader(Archive(content, within=archive))
        yield from _add_body(prose, reader, reader.body())
    else:
        yield Skipped("", f"the file inserted in it as {path} was left out; open it in Word and save it again")


def _transcript(blocks: list[Block | str]) -> Document | None:
    """The turns of a meeting, as Teams and transcription services save them."""
    paragraphs = [block for block in blocks if isinstance(block, Paragraph)]
    if len(paragraphs) < len(blocks) or not any(_TIME.search(each.text) for each in paragraphs[:_OPENING]):
        return None
    from gistline.reading.formats import captions, chat

    source = "\n".join(paragraph.text for paragraph in paragraphs)
    return captions.speech_in(source) if _CUE.match(source) else chat.conversation_in(source)
