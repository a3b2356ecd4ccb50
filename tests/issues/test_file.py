import random

import pytest

from gistline import GistlineError
from gistline.issues_file import Topic, dump, parse, topics_of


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
