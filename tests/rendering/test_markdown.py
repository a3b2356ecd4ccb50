import random

import pytest
from markdown_it import MarkdownIt

from gistline import Keyphrase
from gistline.rendering import render
from gistline.rendering.listings import Phrases

PIECES = [*"*_`#>-+=|~[]()<&;!\\ .", "1.", "2) ", "&amp;", "<b>", "![a](b)", "---", "```", "word"]


def test_a_briefing_has_headings_and_lists(briefing):
    assert render(briefing, "markdown").startswith(
        "# Briefing of 6 documents: 2 stories\n\n"
        "## 1. Flood (3 documents, 50%)\n\n"
        "*river, inquiry*\n\n"
        "- The river rose. \\[flood.txt, ¶2\\]\n"
        "- An inquiry began. \\[inquiry.pdf, p. 3, ¶7\\]\n\n"
        "## 1 more story, not quoted\n\n"
        "- 2\\. Cup final (1 document, 25%)\n"
    )


@pytest.mark.parametrize("form", ["point", "passage"])
def test_any_text_is_read_back_as_that_text(form):
    parser, chance = MarkdownIt("commonmark").enable(["strikethrough", "table"]), random.Random(1)
    for _ in range(300):
        text = " ".join("".join(chance.choices(PIECES, k=chance.randint(1, 6))).split()) or "x"
        _, body = [t for t in parser.parse(render(Phrases([Keyphrase(text, 1)]), "markdown", form)) if t.children]
        assert [(child.type, child.content) for child in body.children] == [("text", text)]


def test_the_page_of_a_list_holds_no_markup_from_a_document():
    page = render(Phrases([Keyphrase("<script>go()</script>", 1)]), "html")
    assert "<li>&lt;script&gt;go()&lt;/script&gt;</li>" in page
