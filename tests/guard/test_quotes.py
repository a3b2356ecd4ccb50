"""Quotes are the sentences that a reader would pass on."""

from dataclasses import replace

from gistline import Document, brief

from . import articles

AMPLE = 2000


def quotes(documents, **options):
    """Each issue's sentences, by the subject of its best document."""
    issues = brief(documents, **options).issues
    return {issue.documents[0].split()[0]: [sentence.text for sentence in issue.sentences] for issue in issues}


def test_a_story_is_told_by_its_leads():
    told = quotes(articles.news(), per_issue=2, words=AMPLE)
    for story in ("flood", "trial", "nurses", "dockers", "deficit"):
        assert articles.NEWS[f"{story} 1"].startswith(told[story][0])
    assert not [
        text
        for text in quotes(articles.news(), per_issue=6, words=AMPLE)["flood"]
        if text.startswith(articles.UNFIT_NEWS)
    ]


def dated(*texts, title=None):
    return [Document(text, f"fire {n}", title, date=f"2031-05-0{n}") for n, text in enumerate(texts, 1)]


def test_a_sentence_that_repeats_a_quote_gives_way():
    lead = "A fire destroyed the grain warehouse at Lornby docks on Friday night, the harbour master said."
    again = "The Lornby docks warehouse was full of grain when the fire broke out, according to its owners."
    further = "Shipping will be sent to another port until the quay has been inspected."
    reports = [Document(f"{lead} {again} {further}", "fire 1")]
    assert further in quotes(reports, kind="stories", sentences=2)["fire"]


def test_the_latest_figure_is_quoted():
    fire = dated(*articles.FIRE)
    fire[-1] = replace(fire[-1], date=fire[0].date + "T03:00:00")
    fire[1] = replace(fire[1], date=fire[0].date + "T02:00:00")
    assert "73" in quotes(fire, kind="stories", sentences=1)["fire"][0]


def test_the_fresher_of_two_reports_is_quoted():
    one, other = articles.FIRE[0].replace("50 people", "people"), articles.FIRE[2].replace("73 people", "people")
    for old, new in ((one, other), (other, one)):
        reports = dated(old, "Pictures of the warehouse fire at Lornby docks", new)
        reports[1] = replace(reports[1], date=reports[2].date)
        assert new.startswith(quotes(reports, kind="stories", per_issue=1)["fire"][0])


def told_of_the_fire(first):
    """The quotes from some reports of one fire, the first of which has the best place."""
    documents = [Document(text, f"fire {n}") for n, text in enumerate([first, *articles.FIRE])]
    (told,) = quotes(documents, kind="stories", per_issue=1).values()
    return told


def test_a_lead_that_does_not_stand_alone_gives_way():
    for lead in articles.POOR_LEADS:
        assert not lead.startswith(told_of_the_fire(lead)[0])


def test_a_lead_that_says_little_gives_way():
    assert not articles.IDLE_LEAD.startswith(told_of_the_fire(articles.IDLE_LEAD)[0])


def test_an_article_that_hardly_belongs_is_not_quoted():
    documents = [
        Document(articles.STRAY, "beer"),
        *(Document(text, f"fire {n}") for n, text in enumerate(articles.FIRE)),
    ]
    assert not [text for text in quotes(documents, kind="stories")["fire"] if text in articles.STRAY]


def test_an_issue_that_the_user_wrote_is_told_in_their_terms():
    (issue,) = brief(articles.news(), issues=[["barrier"]], per_issue=3).issues
    assert ["barrier" in sentence.text for sentence in issue.sentences] == [True] * 3


def test_a_story_opens_on_what_its_headline_says():
    for word, headline in (("Doctors", "Doctors count the injured"), ("Smoke", "Smoke is still rising")):
        fire = [Document(text, f"fire {n}", headline) for n, text in enumerate(articles.FIRE)]
        assert quotes(fire, kind="stories", per_issue=1)["fire"][0].startswith(word)


def test_the_headline_is_not_quoted_again():
    headline = "Warehouse fire at Lornby docks forces hundreds of people from their homes"
    fire = dated(f"{headline}. Crews fought the warehouse fire all night.", title=headline)
    assert quotes(fire, kind="stories", sentences=1)["fire"] == ["Crews fought the warehouse fire all night."]


def test_only_what_is_unseen_is_quoted():
    documents = articles.news()
    known = [document for document in documents if document.id.endswith(("1", "2"))]
    told = [text for own in quotes(documents, known=known, words=AMPLE).values() for text in own]
    assert any("recount" in text for text in told)
    assert not [text for text in told if any(text in document.text for document in known)]


def test_a_reports_subjects_are_told_by_sentences_that_stand_alone():
    told = {
        issue.label: [each.text for each in issue.sentences] for issue in brief(articles.REPORT, per_issue=2).issues
    }
    assert not [text for own in told.values() for text in own if text.startswith(articles.UNFIT_REPORT)]
    assert all("bins" in text for text in told["Household waste"])
    assert "Profits from the wind turbines lower every household's electricity bill." in told["Wind turbines"]
    assert all(label.lower() in text.lower() for label in ("Wind turbines", "Health centre") for text in told[label])


def test_a_further_quote_adds_a_fact():
    lead = "The Orlen dam burst at dawn on Monday and flooded three villages."
    again = "Three villages were flooded on Monday morning when the dam at Orlen burst."
    further = "Engineers had reported cracks in the Orlen dam to the ministry last winter, before it burst."
    reports = [Document(text, f"dam {n}", "Orlen dam bursts") for n, text in enumerate([lead, again, further])]
    told = quotes(reports, kind="stories", words=AMPLE)["dam"]
    assert further in told
    assert len({lead, again}.intersection(told)) == 1
