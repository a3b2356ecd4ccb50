import random

import pytest

from gistline import Document
from gistline.feedback.statements import MOST_STATEMENTS, prose, statements
from gistline.feedback.table import Table


def cut(text, fixed=frozenset()):
    return [text[start:end] for start, end, _ in statements(prose(text, fixed))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It costs $9.99 now. Dr. Lee agreed!", ["It costs $9.99 now.", "Dr. Lee agreed!"]),
        ("Nice app but it crashes", ["Nice app but it crashes"]),
        ("I like it but it crashes daily.", ["I like it but it crashes daily.", "I like it", "it crashes daily."]),
        ("Low pay, long hours", ["Low pay, long hours", "Low pay", "long hours"]),
        ("- No training\n2) Old tools", ["No training", "Old tools"]),
        ("房间很干净。隔音不好！", ["房间很干净。", "隔音不好！"]),
        ("<!-- Describe the bug -->\n### Steps\nIt hangs.\n```\nfatal error\n```\n_No response_", ["It hangs."]),
        ("{color:red}Export fails.{color} !screen shot.png! {code}x = 1{code}", ["Export fails."]),
        (
            "It hangs.\nhttps://example.org/issues/7\nSee the log (http://example.org/a.txt)",
            ["It hangs.", "See the log"],
        ),
        ("- [x] I have searched the issues\n> quoted reply\nSaving is slow.", ["Saving is slow."]),
    ],
)
def test_statements(text, expected):
    assert cut(text) == expected


def test_any_text_gives_trimmed_slices_in_order():
    chance, pieces = random.Random(0), [*"ab .,;!?\n-*。，😀", " but ", " and ", "word ", "<!--", "-->", "```", "1) "]
    for _ in range(500):
        text = "".join(chance.choices(pieces, k=chance.randrange(60)))
        spans = statements(prose(text))
        assert len(prose(text)) == len(text)
        assert [span.start for span in spans] == sorted(span.start for span in spans)
        assert all(start < end and text[start:end] == text[start:end].strip() for start, end, _ in spans)


def test_a_huge_row_is_read_only_so_far():
    assert cut("It fails. " * 1000) == ["It fails."] * MOST_STATEMENTS


def test_a_forms_text_is_set_aside_and_a_common_answer_is_not():
    things = "printer screen desk chair phone laptop lamp door window kettle router mouse".split()
    rows = [f"Tell us about your visit\nWhat went wrong? The {thing} broke.Read More\nLow pay" for thing in things]
    assert cut(rows[0], Table([Document(row) for row in rows]).fixed) == ["The printer broke.", "Low pay"]
