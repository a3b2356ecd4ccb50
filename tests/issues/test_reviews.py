"""The default method on reviews and survey answers."""

import pytest

from gistline import Document, brief


def rows_of(briefing):
    """Each theme's rows, by the first part of their ids."""
    return [sorted(id.split("-")[0] for id in issue.documents) for issue in briefing.issues]


def first_terms(briefing):
    return [issue.terms[0].lower() for issue in briefing.issues]


def test_themes_are_neither_praise_nor_the_product(reviews):
    briefing = brief(reviews)
    assert rows_of(briefing) == [["battery"] * 24, ["lid"] * 16, ["price"] * 8]
    assert [issue.share for issue in briefing.issues] == [24 / 60, 16 / 60, 8 / 60]
    assert not {"blender", "whizzo", "love", "great"} & {t.lower() for i in briefing.issues for t in i.terms}
    assert ([id.split("-")[0] for id in briefing.general], briefing.unassigned) == (["praise"] * 12, ())
    assert briefing.set_aside == ("blank-62", "blank-63", "blank-64")


def test_two_quotes_show_praise_and_complaint(reviews):
    lid = brief(reviews, per_issue=2).issues[1]
    assert sorted(s.text[:-1] for s in lid.sentences) == ["I love how the lid locks", "The lid is flimsy and leaks"]


@pytest.mark.parametrize("as_rows", [True, False])
def test_equal_answers_count_one_by_one_and_are_quoted_once(as_rows):
    texts = ["Great battery"] * 400 + ["The screen is too dim"] * 30
    briefing = brief([Document(text, row=n if as_rows else None) for n, text in enumerate(texts)])
    assert [len(issue.documents) for issue in briefing.issues] == [400, 30]
    assert (sorted(briefing.text.splitlines()), briefing.reprints) == (["Great battery", "The screen is too dim"], ())


def test_a_review_is_in_every_theme_that_it_raises(reviews):
    briefing = brief([*reviews, Document("The lid cracked and so did the battery.", "both", row=99)])
    assert [issue.terms[0] for issue in briefing.issues if "both" in issue.documents] == ["battery", "lid"]


@pytest.mark.parametrize(
    ("texts", "themes"),
    [
        (
            ["这款手机的屏幕很清晰", "屏幕太暗了，很失望", "屏幕不错", "快递很快，好评", "这款手机物流太慢"],
            [{0, 1, 2}, {3, 4}],
        ),
        (
            ["Der Akku ist sehr gut", "Leider ist der Akku schwach", "Ich mag den Akku", "Das Kabel ist zu kurz"],
            [{0, 1, 2}, {3}],
        ),
    ],
)
def test_other_languages(texts, themes):
    briefing = brief([Document(text, str(n)) for n, text in enumerate(texts * 5)])
    assert [{int(id) % len(texts) for id in issue.documents} for issue in briefing.issues] == themes


def test_answers_that_only_judge_still_give_a_briefing():
    briefing = brief(["Love it", "Love it!", "love this", "Terrible", "Terrible."] * 3)
    assert first_terms(briefing) == ["love", "terrible"]
    assert [len(issue.documents) for issue in briefing.issues] == [9, 6]


def test_a_label_keeps_the_general_noun_that_its_word_describes():
    answers = ["I like the flexible hours.", "Flexible hours help with my kids.", "My desk wobbles.", "We need desks."]
    assert "Flexible hours" in [issue.label for issue in brief(answers).issues]
