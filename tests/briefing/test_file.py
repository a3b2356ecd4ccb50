import random

import pytest

from gistline import GistlineError
from gistline.grouping.issues_file import FINDING_KINDS, Topic, dump, parse, topics_of
from gistline.reading import decode


@pytest.mark.parametrize(
    ("line", "topic"),
    [
        ("Merger: SingTel / Cable & Wireless", Topic("Merger", ("SingTel", "Cable & Wireless"))),
        ("INTERNET/HUTCHISON/", Topic(None, ("INTERNET", "HUTCHISON"))),
        (r"Hours\: late: 24\/7 / 10\:30", Topic("Hours: late", ("24/7", "10:30"))),
        ("Price/value: price", Topic("Price/value", ("price",))),
        ("电池：续航／充电", Topic("电池", ("续航", "充电"))),
        (" :  free   trade / free trade", Topic(None, ("free trade",))),
    ],
)
def test_a_line_is_a_label_and_terms(line, topic):
    assert parse(line) == [topic]


def test_a_file_from_notepad_reads_as_a_clean_one():
    assert parse("\ufeff# mine\r\n\r\nA: x / y\r\nz\r\n") == [Topic("A", ("x", "y")), Topic(None, ("z",))]


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "holds no issue"), ("a\nPrice:", "Line 2 .* no term"), ("a: b: c", "Line 1 .* colon"), ("/ ? /", "no term")],
)
def test_a_malformed_file_names_its_fault(text, message):
    with pytest.raises(GistlineError, match=message):
        parse(text)


@pytest.mark.parametrize(("issues", "message"), [([], "empty"), ([["a"], []], "Issue 2"), ([[1]], "list of terms")])
def test_a_malformed_list_names_its_fault(issues, message):
    with pytest.raises(GistlineError, match=message):
        topics_of(issues)


def test_any_marks_survive_a_round_trip():
    rng = random.Random(0)

    def text():
        return "".join(rng.choices("#:/\\：／a", k=3)) + "x" + "".join(rng.choices("#:/\\", k=2))

    topics = [Topic(rng.choice([None, text()]), (text() + "1", text())) for _ in range(200)]
    assert parse(dump(topics)) == topics


CODEBOOK = """
[5c1f0a] Delivery: parcel / courier
    name: Shipping
    [a1b2c3] problem: Parcels arrive damaged: every time / always
        example: The box was crushed.
        not: "The box was  fine."
        moved out: id:R7
    Request: Let me choose a day
    example: It came by post.

Price:
\tname: Price

[fixed text]
    What went wrong?
"""


def test_a_codebook_holds_findings_under_their_themes():
    damaged = Topic("Parcels arrive damaged: every time / always", (), "a1b2c3", (), ("id:R7",), "problem")
    damaged = damaged._replace(examples=("The box was crushed.",), counterexamples=("The box was  fine.",))
    day = Topic("Let me choose a day", (), kind="request", examples=("Let me choose a day",))
    delivery = Topic("Delivery", ("parcel", "courier"), "5c1f0a", names=("Shipping",), points=(damaged, day))
    themes = [delivery._replace(examples=("It came by post.",)), Topic("Price", (), "", names=("Price",))]
    assert parse(CODEBOOK) == [theme._replace(fixed=("What went wrong?",)) for theme in themes]


def test_deleting_a_themes_line_merges_all_that_it_has_into_the_one_above():
    text = "A: a\n  name: One\n  problem: It leaks\n    example: Water drips\nB: b\n  name: Two\n  praise: It is quiet"
    [merged] = parse(text.replace("B: b\n", ""))
    assert merged.names == ("One", "Two")
    assert [each.examples for each in merged.points] == [("Water drips",), ("It is quiet",)]


def test_an_editors_spaces_and_accents_change_no_example():
    assert parse("A: a\n\xa0 example: The\xa0cafe\u0301  shut")[0].examples == ("The café shut",)


def test_indentation_means_nothing_in_a_list_of_lines():
    assert parse("A: x\n    B: y") == [Topic("A", ("x",)), Topic("B", ("y",))]
    assert parse("  name: x\n  problem: y") == [Topic("name", ("x",)), Topic("problem", ("y",))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A: a\n  name: A\n  exmple: b", "Line 3 .* must start with one of name"),
        ("A: a\n  problem: b\n    praise: c", "Line 3 .* under a finding"),
        ("A: a\n  problem:", "Line 2 .* not one sentence"),
        ("A: a\n  example:", "Line 2 .* no text"),
        ("A: a\n  name: b\n    example: c", "Line 2 .* indented under it"),
        ("[fixed text]\n  Why?", "holds no issue"),
    ],
)
def test_a_malformed_codebook_names_its_fault(text, message):
    with pytest.raises(GistlineError, match=message):
        parse(text)


def test_every_field_survives_a_round_trip_whatever_its_characters():
    rng = random.Random(0)
    odd = [
        *'#:/\\：／"[]+-~ \t\r\n\x00\x1e\x85\xa0\u2028\ufeff\ud83dé电😀',
        "e\u0301",
        "example: ",
        "[fixed text]",
        "[abcdef] ",
    ]

    def texts(least=0):
        count = rng.randint(least, 2)
        return tuple("".join([*rng.choices(odd, k=2), "x", *rng.choices(odd, k=2)]) for _ in range(count))

    def code(**fields):
        label = rng.choice(["[fixed text]", "#1: a/b", 'name: "x"', '"Quoted"'])
        lists = {name: texts() for name in ("moved_in", "moved_out", "counterexamples", "names", "rivals")}
        terms = tuple(rng.sample(["24/7", "a AND b", "电池"], rng.randint(0, 2)))
        return Topic(label, terms, f"{rng.getrandbits(24):06x}", examples=texts(1), **lists, **fields)

    fixed = texts(2)
    kinds = (None, *FINDING_KINDS)
    codebook = [code(points=tuple(code(kind=kind) for kind in kinds), fixed=fixed) for _ in range(40)]
    codes = [*codebook, *codebook[0].points]
    assert all(any(getattr(each, name) for each in codes) for name in Topic._fields)
    assert parse(decode(dump(codebook).encode())) == codebook


def test_saved_examples_are_masked():
    said = "Nobody answers at ann@example.com"
    text = dump([Topic("Help", (), examples=(said,), points=(Topic(said, (), examples=(said,)),))])
    assert "ann@" not in text
    assert text.count("Nobody answers at •••@") == 3
