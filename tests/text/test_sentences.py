import random

import pytest

from gistline import Document, split
from gistline.document import Block


def texts(source, **options):
    return [" ".join(sentence.text.split()) for sentence in split(source, **options)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Prof. Ilse Maro met Mr. Tan at St. Bride's.", "They spoke for approx. two hours."],
        ["Rain fell on the U.S. Midwest.", "It stayed dry in the U.K.", "The wind dropped."],
        ["Use a soft cloth (e.g. Merino wool), as Fig. 2 shows.", "Okafor et al. (2020) agree."],
        ["J. R. Hale paid $4.25 for version 1.2.3.", "That was in 2019.", "Prices rose."],
        ["“Why now?” Ann asked.", "“Stop!”", "Nobody did."],
        ["It cost €3.50.", "2022 was cheaper."],
        ["Add 2 qt. of water.", "Stir."],
        ["i like the car.", "it is fast."],
        ["Он жил в г. Москве с 1990 г.", "Потом уехал."],
        ["They met on Oct. 3.", "Nothing came of it."],
        ["She finished No. 4 in the race.", "He said no.", "Nobody asked again."],
        ["“Is it open?” she asked.", "The guard said, “Not today.”", "They left."],
        ["Wait... was that the bell?", "Yes!", "run for it"],
        ["the pump failed at noon.", "nobody noticed until evening."],
        ["Best soup in town! 😋", "The bread was stale. 👎🏽", "Go anyway."],
        ["Write to help@shop.Example.com or call os.Path() first.", "See www.Example.org today."],
        ["The mill closed in 1931.[4]", "A school took its place. [5]", "It still stands."],
        ["Am 3. Oktober kam Dr. Weber z. B. mit dem Zug, und er blieb bis zum 5. Mai.", "Das war es dann auch."],
        ["Il a dit : « Nous partons. »", "Elle est restée."],
        ["¿Dónde está la Sra. Ruiz?", "¡No lo sé!"],
        ["नदी में पानी बढ़ गया।", "लोग घर लौट आए।"],
        ["هل وصل القطار؟", "لم يصل بعد."],
    ],
)
def test_sentences_in_running_text(expected):
    assert texts(" ".join(expected)) == expected


@pytest.mark.parametrize(
    "expected",
    [
        ["The dam held.", "Farmers cheered.", "The road reopened."],
        ["她问：“车来了吗？”", "没有人回答。", "3号线停运了！"],
        ["新版用了Go 1.22编译。", "It is faster. ", "明天发布。"],
        ["彼は「もう帰る。」と言った。", "雨が降っていた。"],
    ],
)
def test_sentences_with_no_space_between(expected):
    assert texts("".join(expected)) == [each.strip() for each in expected]


def test_thai_sentences_end_at_spaces():
    expected = ["โรงเรียนเปิดห้องสมุดใหม่เมื่อสัปดาห์ที่แล้วนี้เอง", "นักเรียนยืมหนังสือได้คนละสามเล่มต่อสัปดาห์"]
    assert texts(" ".join(expected)) == expected


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_wrapped_lines_are_one_paragraph(newline):
    lines = [
        "The ferry to the island will be run from",
        "Easter by a firm that is based in the old",
        "Town Hall. Fares stay.",
    ]
    found = split(newline.join(lines))
    assert [(" ".join(s.text.split()), s.paragraph) for s in found] == [
        ("The ferry to the island will be run from Easter by a firm that is based in the old Town Hall.", 1),
        ("Fares stay.", 1),
    ]


def test_headings_items_and_paragraphs():
    text = (
        "Garden plan\nThe beds are dug in March, once the ground has thawed. Seeds follow.\n\n"
        "1. Tools\n\nBring these:\n\n"
        "- A spade\n- Two buckets\n\n1. Dig the bed\n2. Rake it flat.\n\n## Cost\n\nIt is free."
    )
    assert [(s.text, s.kind, s.paragraph) for s in split(text)] == [
        ("Garden plan", "heading", 1),
        ("The beds are dug in March, once the ground has thawed.", "sentence", 2),
        ("Seeds follow.", "sentence", 2),
        ("Tools", "heading", 3),
        ("Bring these:", "sentence", 4),
        ("A spade", "item", 5),
        ("Two buckets", "item", 6),
        ("Dig the bed", "item", 7),
        ("Rake it flat.", "item", 8),
        ("Cost", "heading", 9),
        ("It is free.", "sentence", 10),
    ]


def test_one_answer_a_line():
    lines = [
        "Parking is hard to find after nine",
        "The showers are often out of order",
        "Staff were kind to my children",
    ]
    assert texts("\n".join(lines)) == lines


@pytest.mark.parametrize("dateline", ["OSLO, Norway --", "Lima, May 2 (Wire) -", "(WIRE)"])
def test_a_dateline_is_no_part_of_the_first_sentence(dateline):
    space = "" if dateline == "(WIRE)" else " "
    assert texts(f"{dateline}{space}" + "The port reopened. " * 40)[:2] == [dateline, "The port reopened."]


@pytest.mark.parametrize("review", ["GREAT - Boils fast.", "Kettle (Red) - Boils fast.", "WARNING -- It leaks."])
def test_a_short_review_keeps_an_opening_that_looks_like_a_dateline(review):
    assert texts(review) == [review]


def test_a_title_is_paragraph_one_and_no_sentence():
    found = split(Document("Ships are back.", "port", "Port reopens. At last"))
    assert [(s.text, s.document, s.start, s.paragraph) for s in found] == [("Ships are back.", "port", 0, 2)]


def test_own_spans_are_used_as_they_are():
    text = "Skip this. One. Still one\n\nand more. Two"
    assert [s.text for s in split(Document(text, spans=[(11, 36), (37, 40)]))] == ["One. Still one\n\nand more.", "Two"]


def test_marked_blocks_pages_and_times():
    text = "Why now?\n\nThe roof leaks. It must go."
    document = Document(text, blocks=[Block(0, 8, "heading")], pages=[0, 26], times=[(0, 1.5), (26, 9.0)])
    assert [(s.kind, s.page, s.time) for s in split(document)] == [
        ("heading", 1, 1.5),
        ("sentence", 1, 1.5),
        ("sentence", 2, 9.0),
    ]


@pytest.mark.parametrize("count", [61, 100, 5000, 40_000])
def test_unpunctuated_text_is_cut_into_pieces(count):
    rng = random.Random(count)
    words = [rng.choice(["and", "the", "pump", "valve", "so", "we", "check", "water"]) for _ in range(count)]
    pieces = texts(" ".join(words))
    assert " ".join(pieces).split() == words
    assert max(len(piece.split()) for piece in pieces) <= 60


def test_a_long_sentence_with_commas_stays_whole():
    sentence = "The list names " + ", ".join(f"town number {n}" for n in range(25)) + "."
    assert texts(sentence) == [sentence]


@pytest.mark.parametrize("seed", range(40))
def test_any_text_splits_into_ordered_slices_that_hold_its_letters(seed):
    rng = random.Random(seed)
    parts = "Ab cd EF. . ! ? “ ” ( ) [ ] 3 12. 中文 。 ก 😀 é \ud800 \0 - • # Dr. … _".split()
    parts += [" ", " ", "\n", "\n\n", "\r"]
    documents = ["".join(rng.choices(parts, k=rng.randrange(80))) for _ in range(5)]
    found = split(documents)
    for number, text in enumerate(documents):
        own = [s for s in found if s.document == str(number)]
        assert all(s.text and s.text == s.text.strip() == text[s.start : s.end] for s in own)
        offsets = [offset for s in own for offset in (s.start, s.end)]
        assert offsets == sorted(offsets)
        assert all(sum(s.text.count(letter) for s in own) == text.count(letter) for letter in "AE中กé")
