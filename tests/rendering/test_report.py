"""A report on feedback, in words: its findings, what moved, and its themes."""

import json
from dataclasses import replace

import pytest
from lxml import html as markup
from markdown_it import MarkdownIt

from gistline import Change, Document, Issue, Sentence, Summary
from gistline.rendering import FORMATS, directions, feedback, render, wording
from gistline.results import NOW, MixChange, Period, RatingChange


def section(briefing, heading):
    """The lines under a heading of the text."""
    blocks = (block.splitlines() for block in render(briefing).split("\n\n"))
    return next(([line.removeprefix("   ") for line in rest] for first, *rest in blocks if first == heading), None)


def text_of(result):
    """What its page says."""
    return markup.fromstring(render(result, "html")).get_element_by_id("main").text_content()


def with_finding(briefing, id, **fields):
    def edited(issues):
        return tuple(replace(each, **fields) if each.id == id else each for each in issues)

    themes = tuple(replace(theme, points=edited(theme.points)) for theme in briefing.issues)
    return replace(briefing, issues=themes, findings=edited(briefing.findings))


def test_a_report_opens_with_its_findings_by_kind_and_says_none_twice(reviews):
    assert render(reviews).splitlines() == [
        "Briefing of 10 reviews: 4 findings in 2 themes",
        "1 to 10 Jul 2031, mean rating 2.6 out of 5; a finding counts only the reviews that plainly say it",
        "",
        "Problems",
        "   1. My downloads vanish. (3 reviews, 30%, rated 1.0) [row 2, rated 1, 1 Jul 2031]",
        "",
        "Requests",
        "   2. Please add a sleep timer. (2 reviews, 20%, rated 3.0) [row 5, rated 3, 4 Jul 2031]",
        "",
        "Praise",
        "   3. The sound is clear. (2 reviews, 20%, rated 5.0) [row 7, rated 5, 6 Jul 2031]",
        "",
        "Themes",
        "",
        "1. Downloads (5 reviews, 50%; 100% complain, rated 1.4)",
        "   download, offline",
        "   • Downloads use much space. [row 10, rated 2, 9 Jul 2031]",
        "   Includes finding 1 above, and 1 more not quoted.",
        "",
        "2. Playing (4 reviews, 40%; 50% praise, rated 4.0)",
        "   sound",
        "   Includes findings 2 and 3 above.",
        "",
        "Notes",
        "   Praise or blame with no subject: 1 (row 11)",
        "   Columns used: text (text), stars (rating)",
    ]


def test_a_report_says_what_its_shares_are_of(reviews):
    said = render(replace(reviews, set_aside=("11",))).splitlines()[1]
    assert "out of 5; shares are of the 9 reviews with something to say;" in said


def test_findings_of_one_kind_go_by_size(reviews):
    larger = with_finding(reviews, "timer", kind="problem", documents=("5", "6", "7", "8"))
    assert [line[:12] for line in section(larger, "Problems")] == ["1. Please ad", "2. My downlo"]


def test_a_carried_label_is_the_headline_and_a_present_row_gives_the_quote(reviews):
    assert section(with_finding(reviews, "vanish", label="Saved shows disappear."), "Problems") == [
        "1. Saved shows disappear. (3 reviews, 30%, rated 1.0), as in “My downloads vanish.” "
        "[row 2, rated 1, 1 Jul 2031]"
    ]


def test_codes_with_no_rows_are_listed_only_if_the_user_gave_them(reviews):
    assert "Adverts" not in render(reviews)
    assert "Too many adverts." not in render(reviews)
    given = replace(reviews, given=True)
    assert section(given, "1 more theme, not quoted") == ["3. Adverts (0 reviews, 0%)"]
    assert section(given, "Said in no review") == ["Too many adverts."]


def test_without_findings_a_report_opens_with_its_themes(reviews):
    bare = replace(reviews, findings=(), issues=tuple(replace(each, points=()) for each in reviews.issues))
    assert render(bare).splitlines()[3:8] == [
        "Biggest problems",
        "   Downloads: complaints in 5 reviews (50% of all), as in “My downloads vanish.”",
        "",
        "What people like",
        "   Playing: praise in 2 reviews (20% of all), as in “The sound is clear.”",
    ]


def test_a_period_report_opens_with_what_is_up_down_and_new(month):
    assert render(month).split("\n\nProblems")[0].splitlines()[2:] == [
        "Compared with 200 reviews of 1 to 30 Jun 2031",
        "",
        "Up",
        "   “My downloads vanish.”: 30% (3 reviews), from 5.0%",
        "   Downloads (theme): 50% (5 reviews), from 10%",
        "",
        "Down",
        "   “Too many adverts.”: 0% (0 reviews), from 25%",
        "",
        "New",
        "   “Please add a sleep timer.”: 20% (2 reviews), not counted before",
        "",
        "The rating",
        "   Mean rating: down to 2.60, from 3.90. Low ratings: up to 50%, from 20%.",
        "     “My downloads vanish.”: accounts for 60% of the difference (30%, against 5.0%)",
        "",
        "Floods of one text",
        "   2 reviews have the same text, “Please add a sleep timer.”",
        "",
        "The mix of reviews",
        "   Reviews of at most 4 words: up to 60%, from 30%. These shares moved only with that:",
        "     “The sound is clear.”: down to 20%, from 40%",
        "",
        "Trend",
        "   Period: 1 to 31 May 2031 → 1 to 30 Jun 2031 → 1 to 10 Jul 2031",
        "   Reviews: 100 → 200 → 10",
        "   Mean rating: 4.00 → 3.90 → 2.60",
        "   Low ratings: 10% → 20% → 50%",
        "   “My downloads vanish.”: 2.0% → 5.0% → 30%",
        "   “Please add a sleep timer.”: – → – → 20%",
        "   “The sound is clear.”: 40% → 40% → 20%",
    ]


def test_markdown_numbers_the_findings_nests_the_causes_and_tabulates_the_trend(month):
    html = MarkdownIt("commonmark").enable("table").render(render(month, "markdown"))
    assert '<ol start="2">\n<li>Please add a sleep timer. (<strong>2 reviews, 20%, rated 3.0</strong>) [row 5' in html
    assert "from 20%.\n<ul>\n<li>“My downloads vanish.”: accounts for 60%" in html
    assert '<td>Mean rating</td>\n<td style="text-align:right">4.00</td>' in html
    assert "<h2>Themes</h2>\n<h3>1. Downloads" in html


@pytest.mark.parametrize("form", ["page", "notebook"])
def test_the_page_and_a_notebook_say_all_that_the_text_does_of_a_period(month, form):
    html = render(month, "html") if form == "page" else month._repr_html_()
    said = " ".join(" ".join(markup.fromstring(html).xpath("//text()[not(parent::script or parent::style)]")).split())
    for heading in ("Up", "Down", "New", "The rating", "Floods of one text", "The mix of reviews"):
        assert all(part.strip() in said for line in section(month, heading) for part in line.split(": "))
    assert "Mean rating 4.00 3.90 2.60" in said
    assert "Adverts" not in said


def test_the_key_figures_say_how_the_whole_has_moved(month):
    figures = markup.fromstring(render(month, "html")).find_class("key-figures")[0]
    assert [(each.text_content(), each.get("class")) for each in figures] == [
        ("10 reviews 1 to 10 Jul 2031", ""),
        ("2.60 out of 5 Down from 3.90", "worse"),
        ("50% low ratings Up from 20%", "worse"),
    ]
    assert "2.60 out of 5 No clear change from 3.90" in text_of(replace(month, rating_changes=()))


def test_a_row_with_two_problems_counts_once_among_those_that_name_one(reviews):
    two = with_finding(reviews, "timer", kind="problem", documents=("4", "5"))
    assert "40% name a problem below 4 reviews, 2 problems" in text_of(two)


def test_the_head_of_the_page_names_another_theme_only_if_it_has_more_complaints(reviews):
    assert "The theme with the most" not in text_of(reviews)
    downloads, playing, adverts = reviews.issues
    worse = replace(playing, documents=tuple("2345678"), complaints=tuple("234567"), praise=(), share=0.7)
    said = text_of(replace(reviews, issues=(downloads, worse, adverts)))
    assert "in 5 reviews (50%). The theme with the most complaints is Playing, in 6 reviews (60%)." in said


def test_a_label_that_is_its_quote_with_a_capital_is_not_shown_twice(reviews):
    capital = with_finding(reviews, "vanish", label="MY downloads vanish.")
    assert feedback.by_kind(capital)["Problems"][0].is_quote


def test_the_head_of_the_page_names_a_smaller_problem_that_is_new(month):
    page = markup.fromstring(render(with_finding(month, "timer", kind="problem"), "html"))
    assert page.find_class("rising")[0].text_content() == "New: “Please add a sleep timer.”, in 2 reviews (20%)."
    assert "“With the mix”: reviews as a whole changed" in page.text_content()


def test_under_a_change_of_the_mix_only_the_largest_moves_are_told(month):
    moves = tuple(Change(each, NOW, 0.1, 0.2 + n / 10) for n, each in enumerate(month.findings))
    mixed = replace(month, mix_changes=(replace(month.mix_changes[0], explains=moves),))
    assert [line.rpartition(", ")[2] for line in section(mixed, "The mix of reviews")[1:]] == [
        "from 50%",
        "from 40%",
        "from 30%",
        "which the workbook and JSON list",
    ]


def test_the_page_opens_with_the_watch_list_and_marks_its_stories(briefing):
    flood, cup = briefing.issues
    issues = (replace(flood, watched=("Wend",)), replace(cup, watched=("Wend",)))
    watched = replace(briefing, issues=issues, watch={"Wend": ("flood.txt", "cup.txt"), "Acme": ()})
    page = markup.fromstring(render(watched, "html"))
    assert page.xpath("//*[@class='watch-list']//bdi/text()") == ["Wend", "Flood", "Cup final", "Acme"]
    assert page.xpath("//*[@class='watch-list']//dd")[1].text == "Nothing found"
    assert page.find_class("watched")[0].text_content() == "Watched: Wend"


def test_the_page_of_minutes_marks_a_decision_and_dates_it(make_briefing):
    minutes = Document("The hall will be painted.", "may.md", date="2031-05-06")
    decision = Sentence(minutes.text, "may.md", 0, len(minutes.text), role="decided", heading="Repairs")
    matters = make_briefing([minutes], [Issue("Hall", ("hall",), (decision,), ("may.md",), 1)], kind="matters")
    assert "Decided The hall will be painted. 6 May 2031 under “Repairs”" in text_of(matters)


def test_small_findings_are_folded_unless_they_have_moved(month):
    (first, *_), theme = month.findings, month.issues[0]
    points = tuple(replace(first, id=f"f{n}", label=f"Fault {n}") for n in range(1, 13))
    many = replace(month, issues=(replace(theme, points=points),), findings=points, rating_changes=(), mix_changes=())
    page = markup.fromstring(render(replace(many, changes=(Change(points[10], NOW, 0.3, 0.1),)), "html"))
    assert page.xpath("//details[ancestor::*[@class='tallies wrong']]//h3//text()") == [
        f"Fault {n}" for n in (9, 10, 12)
    ]
    assert (
        page.find_class("paper")[0].text_content() == "Smaller ones: 9. Fault 9 (3); 10. Fault 10 (3); 12. Fault 12 (3)"
    )


@pytest.mark.parametrize(("confidence", "written"), [(0.314, "31%"), (0.999, "99%")])
def test_an_answers_page_gives_its_confidence_and_its_caveat(confidence, written):
    sources, said = (Document("It rained.", "a"),), Sentence("It rained.", "a", 0, 10)
    answer = Summary((said,), said.text, "ask", sources=sources, query="Why?", confidence=confidence, caveat="Unsure.")
    assert f"hold an answer: {written}" in text_of(answer)
    assert "Unsure." in text_of(answer)


def test_a_row_with_no_cue_is_listed_with_its_title_marked(reviews):
    titled = tuple(replace(row, title=f"Title {row.id}") for row in reviews.sources)
    content = markup.fromstring(render(replace(reviews, sources=titled), "html")).get_element_by_id("evidence").text
    assert [(each["title"], each["text"][1::2]) for each in json.loads(content)["lists"]["point-0-0"]["entries"]] == [
        ("", ["My downloads vanish."]),
        ("", ["the downloads are gone again."]),
        ("Title 4", []),
    ]


@pytest.mark.parametrize(
    ("value", "share", "words"),
    [
        ("2031-03", 0.4, "Up to 40% in Mar 2031"),
        ("2031-03", 0.1, "Down to 10% in Mar 2031"),
        ("2031-01", 0.4, "Down from 40% in Jan 2031"),
        ("2031-02", 0.4, "Peaked at 40% in Feb 2031"),
    ],
)
def test_which_way_a_finding_is_moving_depends_on_when_it_stood_out(reviews, value, share, words):
    moved, still = reviews.findings[:2]
    totals = dict.fromkeys(["2031-01", "2031-02", "2031-03"], 5)
    dated = replace(reviews, by="month", totals=totals, changes=(Change(moved, value, share, 0.2),))
    assert [str(directions.of(dated, each)) for each in (moved, still)] == [words, "No clear change"]
    assert directions.of(reviews, moved) is None


@pytest.mark.parametrize("format", FORMATS)
def test_a_period_whose_rows_were_all_counted_before_renders(make_briefing, format):
    empty = make_briefing([], [], kind="feedback", reason="There is nothing new.")
    said = render(empty, format)
    assert format in ("plain", "csv", "xlsx") or "There is nothing new." in said


def test_a_title_heads_a_report_and_stays_text(reviews):
    assert render(reviews, title="July\nreport").splitlines()[:2] == ["July report", render(reviews).splitlines()[0]]
    page = markup.fromstring(render(reviews, "html", title="<b>July</b>"))
    assert [page.findtext(f".//{tag}") for tag in ("title", "h1")] == ["<b>July</b>"] * 2
    assert "The biggest problem: “My downloads vanish.”" in page.find_class("verdict")[0].text_content()


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
@pytest.mark.parametrize("value", [NOW, "2.1"])
@pytest.mark.parametrize("moved", [None, "changes", "rating_changes", "mix_changes"])
def test_nothing_is_said_to_differ_only_where_nothing_does(reviews, format, value, moved):
    reviews = with_finding(reviews, "vanish", counts={"2.0": 3, "2.1": 0})
    reviews = replace(reviews, sources=tuple(replace(row, columns={"version": "2.0"}) for row in reviews.sources))
    moves = {
        "changes": (Change(reviews.findings[0], value, 0.3, 0.1),),
        "rating_changes": (RatingChange(value, 2.6, 2.7, 0.28, 0.22, ("low_share",)),),
        "mix_changes": (MixChange(value, "bare praise", 0.4, 0.1),),
    }
    periods = (Period((), 100), Period((), 10)) if value == NOW else ()
    compared = replace(reviews, by="version", totals={"2.0": 5, "2.1": 5}, periods=periods)
    said = render(replace(compared, **{moved: moves[moved]} if moved else {}), format)
    assert ("Nothing differs" in said or "Nothing has moved" in said) == (moved is None)


def test_a_change_across_a_column_may_be_a_findings_and_its_theme_does_not_repeat_it(reviews):
    changes = Change(reviews.issues[0], "2.1", 0.8, 0.2), Change(reviews.findings[0], "2.1", 0.6, 0.0)
    compared = replace(reviews, by="version", totals={"2.0": 5, "2.1": 5}, changes=changes)
    assert section(compared, "What differs, by version") == [
        "“My downloads vanish.”: 60% where version is 2.1, against 0% elsewhere",
        "The workbook and JSON list 1 more change.",
    ]


def test_good_and_bad_ratings_are_percentages(reviews):
    said = render(replace(with_finding(reviews, "vanish", rating=0.4), scale=(0, 1), rating=0.75))
    assert "75% of ratings positive" in said
    assert "My downloads vanish. (3 reviews, 30%, 40% positive) [row 2, rated good," in said


@pytest.mark.parametrize(
    ("names", "scale", "noun"),
    [
        (["content", "score"], (1, 5), "review"),
        (["review_body"], None, "review"),
        (["Description", "Ticket ID", "Satisfaction"], (0, 1), "ticket"),
        (["Description", "Issue key", "Reviewed by"], None, "ticket"),
        (["What could we do better?", "Ticket ID"], (0, 10), "answer"),
        (["comment", "Respondent ID"], (0, 10), "answer"),
        (["comment", "state", "preview"], None, "row"),
    ],
)
def test_rows_are_called_what_the_table_shows_them_to_be(reviews, names, scale, noun):
    row = Document("Slow.", "2", row=2, columns=dict.fromkeys(names, ""))
    assert wording.noun(replace(reviews, sources=(row,), columns={"text": names[0]}, scale=scale)) == noun


def test_a_findings_effect_on_the_rating_is_the_mean_less_that_of_the_other_rows(reviews):
    stars = {row.id: int(row.columns["stars"]) for row in reviews.sources}
    for finding in reviews.findings:
        others = [each for id, each in stars.items() if id not in finding.documents]
        assert feedback.rating_effect(reviews, finding) == pytest.approx(2.6 - sum(others) / len(others))
    assert feedback.rating_effect(reviews, Issue("All", (), (), (), 1.0, rating=2.6, rated=10)) is None
