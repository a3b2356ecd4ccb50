"""The concept-space method from end to end."""

import pytest

from gistline import Document, GistlineError, brief, summarize

PAPER = "Rain fell.\n\nThe old tram stopped.\n\nWind blew.\n\nSnow fell.\n\nAt last the tram left."


def tang(source, **options):
    return brief(source, method="concept-space", **options)


def told(briefing):
    return [(sentence.text, pytest.approx(sentence.score)) for sentence in briefing.issues[0].sentences]


def test_key_issues_are_seeded_by_the_most_frequent_terms(news):
    first, second = tang(news).issues[:2]
    assert {id.split("-")[0] for id in first.documents} == {"ferry"}
    assert "Tolle reef" in first.terms or "Skarvik ferry" in first.terms
    assert not set(first.terms) & set(second.terms)


def test_top_down_scores_by_equation_15():
    assert told(tang(PAPER, issues=[["tram"]], per_issue=1)) == [("The old tram stopped.", 3**-0.5 / 2)]


def test_head_tail_scores_by_equation_16():
    briefing = tang(PAPER, issues=[["tram"]], per_issue=1, position="head-tail")
    assert told(briefing) == [("At last the tram left.", 4**-0.5 / 1)]


def test_words_are_numbered_through_the_paragraph_and_each_occurrence_scores():
    briefing = tang("Bob's dog barked. The tram hit a tram.", issues=[["tram"]])
    assert told(briefing) == [("The tram hit a tram.", 5**-0.5 + 8**-0.5)]


def test_a_headline_is_paragraph_one_and_ranks_its_document_but_is_not_quoted():
    documents = [
        Document("Trams are back.", "plain", "Transport"),
        Document("A tram broke down.", "headed", "Tram woe"),
    ]
    issue = tang(documents, issues=[["tram"]]).issues[0]
    assert issue.documents == ("headed", "plain")
    assert [(s.text, s.paragraph) for s in issue.sentences] == [("A tram broke down.", 2), ("Trams are back.", 2)]


def test_a_title_of_two_sentences_is_not_quoted():
    briefing = tang(Document("All is quiet.", title="Tram woe. Tram stuck"), issues=[["tram"]])
    assert told(briefing) == [("All is quiet.", 0)]


def test_each_anchor_document_gives_a_sentence_before_any_gives_two():
    documents = ["Trams run. Trams stop. Trams turn.", "We waited an hour for a tram."]
    briefing = tang(documents, issues=[["tram"]], per_issue=2)
    assert [s.text for s in briefing.issues[0].sentences] == ["Trams run.", "We waited an hour for a tram."]


def test_no_sentence_serves_two_issues():
    briefing = tang("Trams and buses run.\n\nThe last bus is late.", issues=[["tram"], ["bus", "buses"]])
    assert [[s.text for s in i.sentences] for i in briefing.issues] == [
        ["Trams and buses run."],
        ["The last bus is late."],
    ]


def test_the_frequency_threshold_counts_paragraphs(news):
    assert {term for issue in tang(news, min_frequency=4).issues for term in issue.terms} == {
        *("Skarvik", "ferry", "Skarvik ferry", "Tolle", "reef", "Tolle reef", "nurses", "hospital")
    }
    with pytest.raises(GistlineError, match="lower min_frequency"):
        tang(news, min_frequency=50)


@pytest.mark.parametrize("option", [{"max_terms": 1}, {"net_threshold": 50}])
def test_thresholds_can_keep_terms_apart(news, option):
    assert {len(issue.terms) for issue in tang(news, **option).issues} == {1}


def test_compression_ratio_and_information_loss():
    briefing = tang(PAPER, issues=[["tram"]], per_issue=1)
    assert (briefing.compression_ratio, briefing.information_loss) == (4 / 15, 3 / 5)


def test_a_summary_is_the_anchor_sentences_in_source_order():
    summary = summarize(PAPER, method="concept-space", issues=[["snow"], ["tram"]], per_issue=1)
    assert summary.text == "The old tram stopped. Snow fell."


def test_a_summary_with_room_to_spare_takes_the_rest():
    assert summarize(PAPER, method="concept-space").text == " ".join(PAPER.split())
