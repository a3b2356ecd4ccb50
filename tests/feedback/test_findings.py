import pytest

import gistline
from gistline.feedback.typed import taught
from gistline.grouping.issues_file import dump, parse, topic_of

CRASHES = [
    "The app crashes all the time.",
    "It keeps crashing.",
    "the app crashes constantly",
    "Nice design. The app crashes a lot though.",
    "App keeps crashing!!",
    "It crashes every day.",
]
DARK_MODE = [
    "Please add a dark mode.",
    "I wish there was a dark mode.",
    "needs a dark mode",
    "There is no dark mode.",
    "Could you add dark mode?",
]
DRIVERS = ["The driver was rude.", "Very rude driver", "My driver was so rude to me.", "The drivers are rude."]
QUICK = [
    "The car arrived quickly.",
    "My car came very fast.",
    "The car arrived so fast!",
    "Cars always arrive quickly.",
]
OTHERS = [
    "It never crashes.",
    "Good driver",
    "The driver was kind and polite.",
    "The flashing banner is a danger to people with epilepsy.",
    "The fares are far too high.",
    "The price is fair.",
    *["Please fix this.", "Please fix it", "fix this please", "Fix it now!"],
    *["I love my Nimbo Mini.", "Love the Nimbo Mini!", "We love the Nimbo Mini.", "I really love the Nimbo Mini."],
    *["Great app", "Best app ever!", "I love this app.", "Awesome app"],
]
ROWS = [*CRASHES, *DARK_MODE, *DRIVERS, *QUICK, *OTHERS]


@pytest.fixture(scope="module")
def reviews():
    return gistline.Collection(ROWS)


def said(issue, rows=ROWS):
    return {rows[int(id)] for id in issue.documents}


def test_findings_are_the_points_that_many_make_with_neither_filler_nor_opposites(reviews):
    found = [(each.kind, said(each)) for each in reviews.brief(kind="feedback").findings]
    wanted = [("problem", CRASHES), ("request", DARK_MODE), ("problem", DRIVERS), ("praise", QUICK)]
    assert found == [(kind, set(rows)) for kind, rows in wanted]


def test_a_finding_is_stated_in_an_authors_words_and_stands_under_a_theme(reviews):
    briefing = reviews.brief(kind="feedback")
    for finding in briefing.findings:
        (sentence,) = finding.sentences
        assert ROWS[int(sentence.document)][sentence.start : sentence.end] == sentence.text == finding.label
        (theme,) = [theme for theme in briefing.issues if finding in theme.points]
        assert set(finding.documents) <= set(theme.documents)
    assert briefing.findings[0] in briefing.issues[0].points


def test_the_words_that_make_the_point_are_given(reviews):
    briefing = reviews.brief(kind="feedback")
    assert CRASHES[3][slice(*briefing.cues(briefing.findings[0])["3"])] == "The app crashes a lot though."


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("Rude driver", DRIVERS),
        ("The app crashes", CRASHES),
        ("Price", OTHERS[4:6]),
        ("Epilepsy", OTHERS[3:4]),
        ("Vegetarian meals", []),
    ],
)
def test_a_typed_theme_may_be_a_claim_a_subject_or_a_rare_word(reviews, name, rows):
    (theme,) = reviews.brief(themes=[name]).issues
    assert said(theme) == set(rows)


def test_a_typed_word_takes_the_rows_that_say_it():
    rows = ["The work is exhausting.", "Interesting work", "The canteen is closed."]
    assert said(gistline.brief(rows, themes=["Work"]).issues[0], rows) == set(rows[:2])


def test_a_moved_row_teaches_a_finding_its_wording(reviews):
    theme = topic_of(reviews.brief(kind="feedback").issues[0])
    rows = ["The screen freezes all the time.", "My screen keeps freezing.", "The fares are far too high."]
    learnt = theme._replace(points=(taught(theme.points[0], ["The screen keeps freezing."], []),))
    before, after = (gistline.brief(rows, issues=[each]).issues[0].points[0] for each in (theme, learnt))
    assert (said(before, rows), said(after, rows)) == (set(), set(rows[:2]))


@pytest.mark.parametrize(
    ("rows", "other"),
    [
        (
            ["Das Zimmer war schmutzig.", "Unser Zimmer war sehr dreckig.", "Das Zimmer war nicht sauber."],
            "Das Zimmer war sehr sauber.",
        ),
        (
            ["La habitación estaba sucia.", "Habitación muy sucia.", "La habitación no estaba limpia."],
            "La habitación estaba muy limpia.",
        ),
        (
            ["La chambre était sale.", "Notre chambre était très sale.", "La chambre n'était pas propre."],
            "La chambre était très propre.",
        ),
        (["房间很脏。", "我们的房间太脏了。", "房间不干净。"], "房间非常干净。"),
    ],
)
def test_findings_in_the_other_measured_languages(rows, other):
    rows = [*rows, other, *CRASHES]
    findings = gistline.brief(rows, kind="feedback").findings
    assert set(rows[:3]) in [said(each, rows) for each in findings]


def test_a_language_that_is_not_measured_has_themes_and_no_counted_findings():
    rows = ["La camera era molto sporca.", "La nostra camera era sporca.", "La camera non era pulita."] * 2
    briefing = gistline.brief(rows, kind="feedback", language="it")
    assert not briefing.findings
    assert said(briefing.issues[0], rows) == set(rows)


def test_a_sentence_that_many_repeat_is_judged_as_strictly_as_any_finding():
    others = ["I signed up in May.", "My name is Sam.", "Two stars.", "Thanks."]
    rows = [*(f"{other} The app crashes when I upload a photo." for other in others), "Uploading a photo is slow."]
    found = gistline.brief(rows, kind="feedback")
    again = gistline.brief(rows, issues=parse(dump(found.issues)))
    assert [said(each.findings[0], rows) for each in (found, again)] == [set(rows[:4])] * 2
    assert len(topic_of(again.findings[0]).examples) == 2


def test_a_name_that_one_author_uses_does_not_head_a_finding():
    others = ["the window freezes", "my window keeps freezing", "the window is frozen again", "window freezes a lot"]
    rows = ["RedrawAll freezes the window.", *others, *DARK_MODE, *DRIVERS]
    (finding,) = [each for each in gistline.brief(rows, kind="feedback").findings if "1" in each.documents]
    assert finding.label in others
