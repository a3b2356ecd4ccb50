"""Each theme's praise, complaints and rating."""

import numpy as np
import pytest

from gistline import Document, brief
from gistline.feedback.tone import sides

ISSUES = ["Sound: sound", "App: app"]
PRAISE, COMPLAINT = "The sound is wonderful.", "The sound is dreadful."


def table(*rows):
    return [
        Document(text, str(n), row=n + 2, columns={"text": text, "rating": str(rating)})
        for n, (text, rating) in enumerate(rows)
    ]


def test_a_row_and_its_rating_settle_a_faint_statement_and_not_a_clear_one():
    statements, rows = np.array([0.1, 0.95, 0, 0, 0]), np.array([-0.5, -0.5, 0, 0, 0.4])
    assert sides(statements, rows).tolist() == [-1, 1, 0, 0, 1]
    assert sides(statements, rows, np.array([1, -1, -1, np.nan, np.nan])).tolist() == [1, 1, -1, 0, 1]


def test_a_row_praises_one_theme_and_complains_of_another_whatever_its_rating():
    rows = table(("Great sound, awful app.", 1), ("The app is excellent but the sound is terrible.", 5))
    sound, app = brief(rows, kind="feedback", issues=ISSUES).issues
    assert (sound.praise, sound.complaints) == (("0",), ("1",))
    assert (app.praise, app.complaints) == (("1",), ("0",))


@pytest.mark.parametrize(
    ("text", "praises"),
    [
        ("The strap is soft and comfortable.", True),
        ("The strap broke after a week.", False),
        ("I wish the strap were longer.", False),
        ("The strap is not comfortable.", False),
    ],
)
def test_faults_wishes_and_denials_are_complaints(text, praises):
    [strap] = brief([text, "It arrived on Monday."], kind="feedback", issues=["Strap: strap"]).issues
    assert (bool(strap.praise), bool(strap.complaints)) == (praises, not praises)


@pytest.mark.parametrize(
    ("term", "texts"),
    [
        ("Zimmer", ["Das Zimmer war sehr schön und sauber.", "Das Zimmer war leider schmutzig und laut."]),
        ("comida", ["La comida estaba muy buena y deliciosa.", "La comida estaba fría y muy mala."]),
        ("房间", ["房间很干净，也很舒适。", "房间很脏，太糟糕了。"]),
    ],
)
def test_other_languages(term, texts):
    [theme] = brief(texts, kind="feedback", issues=[[term]]).issues
    assert (theme.praise, theme.complaints) == (("0",), ("1",))


@pytest.mark.parametrize(("best", "worst"), [(5, 1), (1, 5)])
@pytest.mark.parametrize("method", ["auto", "concept-space"])
def test_a_scale_runs_the_way_the_texts_say(best, worst, method):
    rows = table(*[(PRAISE, best), (COMPLAINT, worst)] * 10)
    assert brief(rows, method=method).scale == (worst, best)


def test_a_filter_keeps_the_whole_tables_scale():
    rows = table(*[(PRAISE, 1), (COMPLAINT, 5)] * 10)
    briefing = brief(rows, kind="feedback", issues=ISSUES[:1], where={"rating": 1})
    assert briefing.scale == (5, 1)
    assert briefing.issues[0].complaints == ()
