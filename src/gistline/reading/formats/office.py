"""Word, OpenDocument, RTF and EPUB, through anydoc's document model. Notes at the foot or the end are left out."""

import re
from collections.abc import Iterable, Iterator

import anydoc

from gistline.document import Document
from gistline.reading.file import File, Unreadable, checked_archive, locked
from gistline.reading.prose import SENTENCE_END, Prose

_CAPTION = re.compile(r"\s*(?:Figure|Fig\.|Table|图|表)\s*\d+(?:[.-]\d+)?\s*[:.：–—]")
_PARAGRAPH_END = re.compile(r"\n\s*\n|(?<=[.!?。！？:：])[ ]*+\n")


def read(file: File) -> Iterator[Document]:
    content = checked_archive(file)
    try:
        model = anydoc.to_document(
            content, anydoc.format_from_bytes(content) or anydoc.format_from_extension(file.suffix)
        )
    except anydoc.EncryptedError:
        raise locked() from None
    except anydoc.ResourceLimitError as error:
        raise Unreadable(f"it expands past a limit ({error.limit}); split it, or save it as plain text") from None
    prose = Prose()
    _add(prose, model.blocks)
    yield prose.document()


def _add(prose: Prose, blocks: Iterable[anydoc.Block], *, item: bool = False) -> None:
    for block in blocks:
        if block.kind == "heading":
            prose.add_heading(_text(block.content), top=block.level == 1)
        elif block.kind == "paragraph":
            _add_paragraph(prose, block.content or [], item)
        elif block.list:
            for entry in block.list.items:
                _add(prose, entry.blocks, item=True)
        elif block.table:
            _add_table(prose, block.table)
        elif block.blocks:
            _add(prose, block.blocks)
        elif block.text:
            prose.add(block.text, "code")


def _add_paragraph(prose: Prose, content: list[anydoc.Inline], item: bool) -> None:
    text = _text(content)
    if len(text) < 150 and _is_contents_entry(content):
        return
    # Many people make a heading with the bold button.
    if len(text) < 100 and not item and not SENTENCE_END.search(text.rstrip()) and _is_bold(content):
        prose.add_heading(text, top=False)
        return
    for paragraph in _PARAGRAPH_END.split(text):
        prose.add(paragraph, "caption" if _CAPTION.match(paragraph) else None, item=item)


def _is_contents_entry(content: list[anydoc.Inline]) -> bool:
    shown = [inline for inline in content if _text([inline]).strip()]
    return all(inline.target and inline.target.kind != "external" for inline in shown)


def _is_bold(content: list[anydoc.Inline]) -> bool:
    styles = [inline.style for inline in content if inline.text and inline.text.strip()]
    return bool(styles) and all(style and style.bold for style in styles)


def _add_table(prose: Prose, table: anydoc.Table) -> None:
    for row in table.grid:
        cells = [slot.cell.blocks for slot in row if slot.cell]
        if len(cells) > 1 and all(len(blocks) < 2 and all(b.content is not None for b in blocks) for blocks in cells):
            prose.add_row([_text(blocks[0].content) for blocks in cells if blocks])
        else:
            for blocks in cells:
                _add(prose, blocks)


def _text(content: list[anydoc.Inline] | None) -> str:
    return "".join("\n" if i.kind == "line_break" else i.text or _text(i.content) for i in content or ())
