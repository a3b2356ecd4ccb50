"""The default method on reviews and survey answers."""

from dataclasses import replace

import pytest

from gistline import Document, brief
from gistline.index import opinions
from gistline.text.corpus import Corpus


def counts(briefing):
    return [(issue.label, len(issue.documents)) for issue in briefing.issues]


def test_themes_are_neither_praise_nor_the_product(reviews):
    briefing = brief(reviews)
    assert counts(briefing) == [("Battery", 24), ("Lid", 16), ("Price", 8)]
    assert [issue.share for issue in briefing.issues] == [24 / 60, 16 / 60, 8 / 60]
    assert {id.split("-")[0] for id in briefing.unassigned} == {"praise"}
    assert briefing.set_aside == ("blank-62", "blank-63", "blank-64")


def test_two_quotes_show_praise_and_complaint(reviews):
    lid = brief(reviews, per_issue=2).issues[1]
    assert sorted(s.text[:-1] for s in lid.sentences) == ["I love how the lid locks", "The lid is flimsy and leaks"]


@pytest.mark.parametrize("as_rows", [True, False])
def test_equal_answers_count_one_by_one_and_are_quoted_once(as_rows):
    texts = ["Great battery"] * 400 + ["The screen is too dim"] * 30
    briefing = brief([Document(text, row=n if as_rows else None) for n, text in enumerate(texts)])
    assert counts(briefing) == [("Battery", 400), ("Screen", 30)]
    assert (briefing.text.splitlines(), briefing.reprints) == (["Great battery", "The screen is too dim"], ())


def test_a_review_is_in_every_theme_that_it_raises(reviews):
    briefing = brief([*reviews, Document("The lid cracked and so did the battery.", "both", row=99)])
    assert [issue.label for issue in briefing.issues if "both" in issue.documents] == ["Battery", "Lid"]


@pytest.mark.parametrize(
    ("texts", "labels"),
    [
        (
            ["这款手机的屏幕很清晰", "屏幕太暗了，很失望", "屏幕不错", "快递很快，好评", "这款手机物流太慢"],
            ["屏幕", "物流"],
        ),
        (
            ["Der Akku ist sehr gut", "Leider ist der Akku schwach", "Ich mag den Akku", "Das Kabel ist zu kurz"],
            ["Akku", "Kabel"],
        ),
    ],
)
def test_other_languages(texts, labels):
    assert [issue.label for issue in brief(texts * 5).issues][:2] == labels


def test_answers_that_only_judge_still_give_a_briefing():
    assert counts(brief(["Love it", "Love it!", "love this", "Terrible", "Terrible."] * 3)) == [
        ("Love", 9),
        ("Terrible", 6),
    ]


@pytest.mark.parametrize(
    ("text", "sign"),
    [("It is good.", 1), ("It isn't very good.", -1), ("No problems at all.", 1), ("It is blue.", 0), ("音质不好", -1)],
)
def test_tone(text, sign):
    corpus = Corpus([Document(text)])
    tone = opinions.tone(corpus, 0, opinions.wordlist(corpus), {0})
    assert (tone > 0) - (tone < 0) == sign


def test_a_rating_column_is_scaled(reviews):
    rows = [
        replace(row, columns={"Stars": cell}) for row, cell in zip(reviews, ["1", "3.0 of 5", "5", ""], strict=False)
    ]
    assert opinions.ratings(rows).tolist() == [-1, 0, 1, 0]


def test_a_label_keeps_the_general_noun_that_its_word_describes():
    answers = ["I like the flexible hours.", "Flexible hours help with my kids.", "My desk wobbles.", "We need desks."]
    assert "Flexible hours" in [issue.label for issue in brief(answers).issues]
