"""The themes that are found in feedback: their rows, terms and labels."""

import os
import random
import subprocess
import sys
from itertools import product

import numpy as np
import pytest

from gistline import Collection, Document, brief
from gistline.grouping.issues_file import topic_of
from gistline.text.exact import directions

from . import tables

COACH = {
    "luggage": """
        My luggage was left at the depot.
        The luggage came off soaking wet.
        Someone else took my suitcase.
        My suitcase never reached Varden.
        They lost my baggage on the way.
    """,
    "driver": """
        The driver shouted at my mother.
        Our driver was rude to everybody.
        A rude driver who never said a word.
        The driver helped me up the steps.
    """,
    "wifi": """
        The wifi dropped every few miles.
        No wifi for the whole way.
        I could not get on the wifi or the internet.
    """,
}
ABROAD = {
    "breakfast": """
        The breakfast was cold.
        We had a lovely breakfast with fresh eggs.
        Breakfast ends too early.
        Das Frühstück war kalt und es gab nicht viel davon.
        早餐很丰盛。
    """,
    "pool": """
        The pool was shut for the whole of our stay.
        The pool is too small to swim in.
        La piscina estaba cerrada y no se podía nadar en ella.
        La piscina es muy pequeña para los niños.
        La piscina estaba sucia por la mañana.
    """,
}
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Sunday")


def subjects(briefing):
    """The subjects of each theme's rows, by its label."""
    return {issue.label: sorted(id.split()[0] for id in issue.documents) for issue in briefing.issues}


def terms(briefing):
    return {word for issue in briefing.issues for term in issue.terms for word in term.lower().split()}


def as_rows(texts):
    return [Document(text, str(n), row=n) for n, text in enumerate(texts)]


@pytest.fixture(scope="module")
def reviews():
    return Collection(tables.reviews())


@pytest.mark.parametrize("table", [COACH, ABROAD, tables.SURVEY, tables.SPANISH])
def test_one_subject_is_one_theme_whatever_the_wording_or_language(table):
    wanted = [[subject] * len(tables.lines(text)) for subject, text in table.items()]
    assert sorted(subjects(brief(tables.rows(table), kind="feedback")).values()) == sorted(wanted)


def test_bare_praise_is_in_no_theme(reviews):
    briefing = reviews.brief()
    assert sorted(map(set, subjects(briefing).values()), key=min) == [{each} for each in sorted(tables.REVIEWS)]
    general = {each.text for each in reviews.documents if each.id in briefing.general}
    assert {"Love it!", "Great product.", "Awful."} <= general <= set(tables.BARE)


def test_a_row_is_in_every_theme_that_it_raises():
    rows = tables.stays()
    found = [set(issue.documents) for issue in brief([document for document, _ in rows]).issues]
    wrong, missed = [], []
    for subject in {subject for _, raised in rows for subject in raised}:
        own = {document.id for document, raised in rows if subject in raised}
        nearest = max(found, key=lambda members: len(members & own) / len(members | own))
        wrong += nearest - own
        missed += own - nearest
    assert len(wrong) <= 0.05 * len(rows) and len(missed) <= 0.2 * len(rows)


@pytest.mark.parametrize(
    ("texts", "themes"),
    [
        (["The battery dies fast.", "Battery life is poor.", "Delivery was late."], [[0, 1], [2]]),
        (["Der Akku ist sehr gut", "Leider ist der Akku schwach", "Das Kabel ist zu kurz"], [[0, 1], [2]]),
        (["这款手机的屏幕很清晰", "屏幕太暗了，很失望", "屏幕不错", "快递很快", "物流太慢"], [[0, 1, 2], [3, 4]]),
        (["Love it", "Love it!", "love this", "Terrible", "Terrible."], [[0, 1, 2], [3, 4]]),
    ],
)
def test_a_few_rows_have_themes(texts, themes):
    assert sorted(sorted(map(int, issue.documents)) for issue in brief(as_rows(texts)).issues) == themes


def test_labels_are_the_writers_noun_phrases():
    assert {"Parking spaces", "Training"} <= set(subjects(brief(tables.rows(tables.SURVEY))))
    answers = ["I like the flexible hours.", "Flexible hours help with my kids.", "My desk wobbles.", "We need desks."]
    assert {issue.label for issue in brief(answers).issues} == {"Flexible hours", "Desks"}


def test_a_label_is_in_the_tables_main_language():
    labels = subjects(brief(tables.rows(ABROAD, COACH)))
    assert [label for label, own in labels.items() if "pool" in own] == ["Pool"]


@pytest.mark.parametrize("subject", ["This update", "Salesforce", "salesforce"])
def test_the_main_subject_is_a_theme_however_it_is_written(subject):
    faults = ("is far too slow", "keeps crashing", "loses my notes", "is confusing")
    texts = [f"On {day} I found that {subject} {fault}." for day, fault in product(DAYS, faults)]
    issues = brief(as_rows([*texts, *tables.lines(COACH["driver"] + COACH["wifi"].strip())])).issues
    assert any(set(map(str, range(len(texts)))) <= set(issue.documents) for issue in issues)


def test_the_product_its_handle_and_undetected_languages_are_no_themes():
    frames = ("With Coachly, {}", "On this coach {}", "@coachhelp {} See https://coachly.example/trips", "{}")
    said = [line for table in (COACH, tables.SURVEY) for text in table.values() for line in tables.lines(text)]
    hindi = [f"ye {word} bahut accha hai bhai kya" for word in ("gaadi", "safar", "raasta", "khana", "kiraya", "log")]
    texts = [frame.format(text) + "!" * n for frame, text, n in product(frames, said, range(3))]
    found = terms(brief(as_rows([*texts, *hindi, *(f"{text} yaar" for text in hindi)])))
    assert {"luggage", "driver", "wifi"} <= found
    assert not {"coachly", "coach", "coachhelp", "https", "example", "hai"} & found


def test_stop_words_are_kept_out_of_terms():
    assert "suitcase" in terms(brief(tables.rows(COACH)))
    assert not {"suitcase", "driver"} & terms(brief(tables.rows(COACH), extra_stop_words=["suitcases", "driver"]))


def test_a_term_only_adds_rows_and_joined_themes_have_both_sets(reviews):
    first, second, *_ = issues = reviews.brief().issues
    one, other = map(topic_of, issues[:2])

    def rows(topic):
        return set(reviews.brief(issues=[topic]).issues[0].documents)

    assert rows(one) == set(first.documents)
    assert rows(one._replace(terms=one.terms[1:])) <= rows(one) < rows(one._replace(terms=(*one.terms, other.terms[0])))
    joined = one._replace(terms=one.terms + other.terms, points=one.points + other.points)
    assert rows(joined) == {*first.documents, *second.documents}


def test_a_finding_is_under_the_theme_of_its_subject(reviews):
    pairs = [(theme, point) for theme in reviews.brief().issues for point in theme.points]
    assert pairs
    assert all(theme.documents[0].split()[0] == point.documents[0].split()[0] for theme, point in pairs)


def test_themes_do_not_depend_on_the_order_of_the_rows(reviews):
    shuffled = random.Random(1).sample(list(reviews.documents), len(reviews.documents))
    assert list(map(topic_of, brief(shuffled).issues)) == list(map(topic_of, reviews.brief().issues))


def test_themes_do_not_depend_on_the_number_of_threads():
    texts = [document.text for document in tables.rows(tables.REVIEWS, tables.TICKETS, tables.SURVEY, COACH)]
    code = f"import gistline; print([(i.label, i.terms, i.documents) for i in gistline.brief({texts!a}).issues])"
    outputs = {
        subprocess.run(
            [sys.executable, "-"],
            input=code.encode(),
            env=os.environ | dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "PYTHONHASHSEED"], threads),
            capture_output=True,
            check=True,
        ).stdout
        for threads in "12"
    }
    assert len(outputs) == 1
    assert b"luggage" in outputs.pop()


def test_products_on_the_grid_are_exact():
    left, right = directions(np.random.default_rng(0).normal(size=(100, 256))).reshape(2, 50, 256)
    assert np.array_equal(left @ right.T, left.astype(np.float64) @ right.T.astype(np.float64))


def test_a_theme_is_not_quoted_for_a_late_term_in_another_sense():
    rows = ["Bluetooth drops every minute.", "Bluetooth will not pair with my tablet.", "Cold weather cuts its life."]
    terms = "Bluetooth: Bluetooth / connection / pairing / signal / range / wireless / link / cuts"
    (theme,) = brief(rows, kind="feedback", issues=[terms], sentences=3).issues
    assert (sorted(theme.documents), sorted(each.text for each in theme.sentences)) == (["0", "1", "2"], rows[:2])
