"""Only what is new."""

import pytest

from gistline import Document, brief, read, summarize, timeline

BLAST = "At least 50 people were killed when a warehouse exploded in the port of Tolle on Tuesday."
STADIUM = "The city council approved the plan for a new stadium on Monday."
SHARES = "Shares in Norvik rose sharply after the company reported record profits."
CLIMBERS = "Two climbers are missing on Mount Hale after a storm."
MAYOR = "The former mayor, Ida Roos, was charged with fraud."
KNOWN = [BLAST, STADIUM, SHARES, CLIMBERS, MAYOR]


@pytest.mark.parametrize(
    "sentence",
    [
        BLAST.upper(),
        "A blast at a Tolle port warehouse on Tuesday left at least 50 dead.",
        "Fifty people died in Tuesday's explosion at a warehouse in Tolle harbour.",
        "2 climbers went missing on Mount Hale following a storm.",
        "Ida Roos, the former mayor, faces fraud charges.",
    ],
)
def test_the_same_news_in_other_words_is_not_new(sentence):
    summary = summarize(sentence, known=KNOWN)
    assert (summary.sentences, summary.reason) == ((), "Nothing here is new.")


@pytest.mark.parametrize(
    "sentence",
    [
        BLAST.replace("50", "73"),
        CLIMBERS.replace("Two", "Three"),
        STADIUM.replace("approved", "rejected"),
        STADIUM.replace("approved", "did not approve"),
        STADIUM.replace("approved", "postponed"),
        SHARES.replace("rose", "fell"),
        "The two climbers missing on Mount Hale have been rescued.",
        "The former mayor, Ida Roos, was cleared of fraud.",
        "Police arrested the manager of the Tolle port warehouse.",
    ],
)
def test_a_changed_figure_or_outcome_is_new(sentence):
    assert summarize([*KNOWN, sentence], known=KNOWN).text == sentence


def test_a_new_headline_over_a_known_teaser_is_new():
    teaser = "Hospitals are struggling to treat all the casualties."
    known = [Document(teaser, "a", "Heatwave grips Norvik")]
    today = [Document(teaser, "again", "Heatwave grips Norvik"), Document(teaser, "b", "Tolle port blast kills 73")]
    briefing = brief(today, known=known)
    assert (briefing.known, [issue.headline for issue in briefing.issues]) == (("again",), [today[1].title])
    assert [sentence.document for sentence in summarize(today, known=known).sentences] == ["b"]


def test_a_reworded_headline_is_not_new():
    known = [Document(BLAST, "a", "Tolle warehouse explosion kills 50")]
    assert brief([Document(BLAST, "b", "50 killed in explosion at Tolle warehouse")], known=known).known == ("b",)


HEADLINES = [
    "Dam bursts above Aldermoor, 12 dead",
    "Twelve killed as Aldermoor dam bursts",
    "Mayor resigns over bribes",
]
LONG_TEASER = (
    "This story is for our subscribers only, so please sign in or take out a subscription to read all of it now."
)


@pytest.mark.parametrize("teaser", ["Read all about it on our site.", LONG_TEASER])
def test_a_stock_teaser_neither_joins_items_nor_hides_them(teaser):
    today = [Document(teaser, str(n), title, date="2024-03-05", outlet="Town") for n, title in enumerate(HEADLINES)]
    briefing = brief(today, known=[Document(teaser, "old", "School wins chess cup")])
    assert [sorted(issue.documents) for issue in briefing.issues] == [["0", "1"], ["2"]]
    assert (briefing.reprints, timeline(today).documents) == ((), ("0", "1", "2"))


def test_a_feed_with_a_stock_teaser_is_quoted_by_its_headlines(tmp_path):
    items = "".join(f"<item><title>{each}</title><description>{LONG_TEASER}</description></item>" for each in HEADLINES)
    (tmp_path / "town.rss").write_text(f"<rss><channel><title>Town</title>{items}</channel></rss>")
    assert brief(read(tmp_path / "town.rss")).issues[1].sentences[0].text == HEADLINES[2]


@pytest.fixture
def days(news):
    by_id = {document.id: document for document in news}
    first = [by_id[id] for id in ("ferry-1", "ferry-2", "strike-1", "strike-2")]
    return first, [by_id[id] for id in ("ferry-1", "ferry-3", "ferry-4", "strike-2", "comet-1", "comet-2")]


def test_stories_continue_under_their_ids_and_labels(days):
    yesterday = brief(days[0])
    ferry = next(issue for issue in yesterday.issues if "ferry-1" in issue.documents)
    for known in (yesterday, days[0]):
        today = brief(days[1], known=known)
        stories = {issue.status: issue for issue in today.issues}
        assert {status: sorted(issue.documents) for status, issue in stories.items()} == {
            "continuing": ["ferry-3", "ferry-4"],
            "new": ["comet-1", "comet-2"],
        }
        assert (stories["continuing"].id, stories["continuing"].label) == (ferry.id, ferry.label)
        assert (today.known, today.unassigned) == (("ferry-1", "strike-2"), ())


def test_only_an_articles_new_sentences_are_quoted(news):
    updated = Document(news[0].text + " Divers have sealed two cracks below the waterline.", "update")
    briefing = brief([updated, news[4]], known=news)
    assert briefing.text == "Divers have sealed two cracks below the waterline."


def test_when_nothing_is_new_it_says_so(news):
    briefing = brief(news, known=news, issues=[["ferry"]])
    assert (briefing.issues, briefing.text, briefing.reason) == ((), "", "Nothing here is new.")


@pytest.mark.parametrize("known", [[], "", [" "]])
def test_with_nothing_known_every_story_is_new(news, known):
    issues = brief(news, known=known).issues
    assert [(issue.status, issue.documents) for issue in issues] == [("new", i.documents) for i in brief(news).issues]


def test_another_event_with_the_same_names_is_a_new_story():
    known = [
        "Norvik Air unveiled a supersonic jet with engines designed by Ida Roos.",
        "Ida Roos showed drawings of the supersonic jet that Norvik Air will test.",
    ]
    today = [
        "Norvik Air filed for bankruptcy after creditors of Ida Roos refused a loan.",
        "Creditors forced Norvik Air and Ida Roos into bankruptcy over unpaid debts.",
    ]
    assert {issue.status for issue in brief(today, known=known, kind="stories").issues} == {"new"}


def test_a_new_story_does_not_take_the_label_that_a_continuing_one_keeps():
    comet = ["Astronomers found a green comet near Jupiter.", "The green comet near Jupiter delighted astronomers."]
    (unrelated,) = brief(comet, kind="stories").issues
    yesterday = brief([BLAST], kind="stories", issues=[f"{unrelated.label}: warehouse"])
    today = brief([BLAST.replace("50", "73"), *comet], known=yesterday, kind="stories")
    labels = {issue.status: issue.label for issue in today.issues}
    assert labels["continuing"] == unrelated.label != labels["new"]


@pytest.mark.parametrize(
    ("known", "today"),
    [
        ("The board is in talks to bring Ida Roos back as Norvik's chief.", "Ida Roos is back as Norvik's chief."),
        ("The Tolle dam could burst within days.", "The Tolle dam has burst."),
        ("Lockdown rules for Aldermoor and other areas.", "Lockdown rules for Pellam and other areas."),
    ],
)
def test_what_has_now_happened_or_happened_elsewhere_is_new(known, today):
    assert summarize(today, known=known).text == today


def test_a_report_with_an_updated_figure_continues_its_story():
    flood = "The River Wend flooded {} homes in Aldermoor after three days of heavy rain, the council said."
    today = brief([flood.format(600), CLIMBERS], known=[flood.format(400), MAYOR], kind="stories")
    assert {issue.documents: issue.status for issue in today.issues} == {("0",): "continuing", ("1",): "new"}
