"""PowerPoint's .pptx: the slides that are shown, with their diagrams, charts and speaker's notes."""

from collections.abc import Iterator

from gistline.document import Document, Skipped
from gistline.reading.formats.office.body import add_slide, objects_left_out
from gistline.reading.formats.office.containers import Archive
from gistline.reading.formats.office.drawings import ON, Drawings
from gistline.reading.prose import Prose


def read(content: bytes) -> Iterator[Document | Skipped]:
    deck, prose, unread = Archive(content), Prose(), 0
    main = deck.main_part("ppt/presentation.xml")
    slides = deck.related(main, "slide")
    for number, entry in enumerate(deck.xml(main).iterfind("{*}sldIdLst/{*}sldId"), 1):
        path = slides.get(next((value for name, value in entry.items() if name.endswith("}id")), ""), "")
        if path not in deck:
            yield Skipped("", f"slide {number} is missing from the file; get a whole copy")
        elif (slide := deck.xml(path)).get("show", "1") in ON:
            drawings = Drawings(deck, path)
            blocks = list(drawings.blocks(slide, item=True))
            for notes in deck.related(path, "notesSlide").values():
                blocks += drawings.blocks(deck.xml(notes), item=False) if notes in deck else ()
            add_slide(prose, number, blocks)
            unread += drawings.unread
    yield prose.document()
    yield from objects_left_out(unread)
