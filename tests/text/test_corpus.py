import numpy as np
import pytest

from gistline import Document, keyphrases, split
from gistline.document import Block
from gistline.reading.sources import documents_of
from gistline.text import exact, flags
from gistline.text.corpus import Corpus


def tokens(corpus, mask=None):
    return [corpus.spelling(token) for token in range(len(corpus.terms)) if mask is None or mask[token]]


@pytest.mark.parametrize("size", [255, 256, 300, 20_000])
def test_counts_hold_for_a_span_of_any_length(size):
    text = "Go on. " + "the NATO 7 " * size + "ends. Stop it."
    corpus = Corpus([Document(text, spans=[(0, 6), (7, len(text) - 9), (len(text) - 8, len(text))])])
    columns = [flags.STOPS, flags.CAPITALS, flags.UPPERS, flags.NUMBERS, flags.SYMBOLS]
    assert corpus.counts[1, columns].tolist() == [size, size, size, size, 0]
    assert corpus.counts[2, columns].tolist() == [1, 1, 0, 0, 0]
    assert corpus.words[1] == 3 * size + 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C, C++ and C# on .NET.", ["C", "C++", "and", "C#", "on", ".NET"]),
        ("C/C++ (.Net), f#, Notepad++ or Disney+.", ["C", "C++", ".Net", "f#", "Notepad++", "or", "Disney+"]),
        ("用C++和.NET写", ["用", "C++", "和", ".NET", "写"]),
        ("a+b, x + 1, tea+milk, page#top, Order# 5", ["a", "b", "x", "1", "tea", "milk", "page", "top", "Order", "5"]),
        ("ASP.NET fell.Net sales .Never", ["ASP", "NET", "fell", "Net", "sales", "Never"]),
    ],
)
def test_marks_that_are_part_of_a_name(text, expected):
    assert tokens(Corpus([Document(text)])) == expected


def test_such_names_are_terms_of_their_own():
    corpus = Corpus([Document("C, C++, C#, net and .NET")])
    assert corpus.terms_of("c c++ c# net .net") == [[0, 1, 2, 3, 5]]


def test_such_names_are_key_phrases():
    text = "We moved from C++ to C# on .NET. The team likes C#. The engine is still in C++. Tools run on .NET."
    assert {"C++", "C#", ".NET"} <= {phrase.text for phrase in keyphrases(text, 6)}


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("See https://t.co/Ab3?x=1 today", "See today"),
        ("See www.example.org/help, or bit.ly/abc today", "See or today"),
        ("Mail ada.lee+shop@mail.example.co.uk today", "Mail today"),
        ("Thanks.@big_air and @Tom. Bags came", "Thanks and Bags came"),
        ("请看http://example.cn/a1今天 @小明 今天", "请 看 今天 今天"),
        ("Booking.com was slow", "Booking was slow"),
        ("Meet @ noon, and/or at 3.30/4", "Meet noon and or at 3 30 4"),
    ],
)
def test_the_pieces_of_addresses_are_known(text, kept):
    corpus = Corpus([Document(text)])
    assert " ".join(tokens(corpus, ~corpus.in_address)) == kept


def test_no_phrase_holds_a_piece_of_an_address():
    rows = [f"@bigair lost luggage http://t.co/x{n} help@bigair.com" for n in range(5)]
    corpus = Corpus([Document(row) for row in rows])
    assert {corpus.spelling(token) for token in corpus.phrases(1, flags.STOP)[0]} == {"lost", "luggage"}
    assert [phrase.text for phrase in keyphrases(rows)] == ["lost luggage"]


def test_a_sentence_knows_the_heading_above_it_in_its_own_document():
    first = Document("It rained.\n\n# The  roads\n\nTwo shut. One sank.\n\n## Costs\n\nThey rose.", title="Storm")
    found = [(s.text, s.heading) for s in split([first, "All is well."]) if s.kind == "sentence"]
    assert found == [
        ("It rained.", None),
        ("Two shut.", "The roads"),
        ("One sank.", "The roads"),
        ("They rose.", "Costs"),
        ("All is well.", None),
    ]


def test_a_speaker_is_no_part_of_a_sentence():
    document = Document("Ada: We ship today.\n\nTom: Good.", blocks=[Block(0, 4, "speaker"), Block(21, 25, "speaker")])
    assert [(s.text, s.start) for s in split(document)] == [("We ship today.", 5), ("Good.", 26)]


def test_an_exact_product_is_close_and_does_not_depend_on_the_order_of_adding():
    rng = np.random.default_rng(0)
    left, right, order = rng.normal(size=(50, 300)), rng.normal(size=(300, 7)), rng.permutation(300)
    assert exact.product(left, right) == pytest.approx(left @ right, abs=1e-4)
    assert (exact.product(left, right) == exact.product(left[:, order], right[order])).all()


def test_each_row_of_a_table_is_one_sentence():
    rows = ["Part | Note", "Valve | It leaks. Replace it", "pump | " + "very " * 90 + "old"]
    text = "\n".join(rows)
    assert [s.text for s in split(Document(text, blocks=[Block(0, len(text), "table")]))] == rows


def test_speech_has_no_headings():
    document = Document(
        "Ada: Good news\n\nTom: We ship today.", blocks=[Block(0, 4, "speaker"), Block(16, 20, "speaker")]
    )
    assert [s.kind for s in split(document)] == ["sentence", "sentence"]


def test_a_heading_that_recurs_gives_way_to_the_one_that_it_belongs_to():
    text = (
        "# Roof\n\nIt leaks.\n\n## Decision\n\nMend it.\n\n# Gate\n\n## Decision\n\nSell it.\n\n## Cost\n\nNone is due."
    )
    assert [s.heading for s in split(text) if s.kind == "sentence"] == ["Roof", "Roof", "Gate", "Cost"]


@pytest.mark.parametrize(
    ("line", "cited"),
    [
        ("7", None),
        ("Page 12", None),
        ("│ Open or shut │", "Roads"),
        ("Timeout = 30", "Roads"),
        ("[1] Set by the council", "Roads"),
        ("2024", "2024"),
        ("7 Bridges", "7 Bridges"),
    ],
)
def test_only_a_heading_worth_showing_is_cited(line, cited):
    assert split(f"Roads\n\nTwo shut.\n\n{line}\n\nOne sank.")[-1].heading == cited


def test_a_lead_in_is_no_heading():
    found = split("Action items:\n\nShip it.\n\nIt runs like this:\n\nPress go. Wait.")
    assert [s.text for s in found if s.kind == "heading"] == ["Action items:"]


def test_no_heading_is_guessed_where_the_format_marks_them():
    text = "One\n\nLed by Ada\n\nIt works.\n\nTwo\n\nIt fails.\n\nSix\n\nIt ends."
    blocks = [Block(text.index(word), text.index(word) + 3, "heading", 1) for word in ("One", "Two", "Six")]
    assert [s.text for s in split(Document(text, blocks=blocks)) if s.kind == "heading"] == ["One", "Two", "Six"]


def test_a_long_text_whose_words_get_shorter_keeps_them_all():
    words = ["extraordinarily"] * 3000 + ["river"] * 8000 + ["ox"] * 30_000
    corpus = Corpus([Document(" ".join(words))])
    assert [corpus.spelling(token) for token in range(len(corpus.terms))] == words
    assert corpus.terms.tolist() == [0] * 3000 + [1] * 8000 + [2] * 30_000


def test_a_list_of_texts_gives_the_documents_that_each_would_alone():
    documents = documents_of(["One.", ""])
    assert documents == (Document("One.", "0"), Document("", "1"))
    assert documents[0].columns is not documents[1].columns


def test_each_document_of_a_long_mixed_corpus_is_read_in_its_own_language():
    texts = ["The kettles were running and they are all in the shop.", "Les chevaux sont dans la cour et ils mangent."]
    corpus = Corpus([Document(text) for text in texts * 2000])
    alone = np.concatenate([Corpus([Document(text)]).stop for text in texts])
    assert corpus.languages[:2] == ["en", "fr"]
    assert (corpus.stop.reshape(2000, -1) == alone).all()
