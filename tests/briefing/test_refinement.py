"""Edited issues, and backward search."""

from dataclasses import replace

import pytest

from gistline import Collection, Document, GistlineError, brief
from gistline.grouping.issues_file import Topic, dump, parse


@pytest.fixture(
    params=[(pile, method) for pile in ("news", "reviews", "chinese") for method in ("auto", "concept-space")]
)
def edit(request):
    """A briefing, its topics, and a function that briefs the same documents afresh with other topics."""
    pile, method = request.getfixturevalue(request.param[0]), request.param[1]
    briefing = brief(pile, method=method)
    return briefing, parse(dump(briefing.issues)), lambda topics: brief(pile, method=method, issues=topics)


def members(issues):
    return [(issue.label, issue.terms, issue.documents, issue.share) for issue in issues]


def test_unchanged_issues_give_the_same_briefing(edit):
    briefing, topics, again = edit
    assert again(topics) == briefing


def test_renaming_changes_only_the_label(edit):
    briefing, topics, again = edit
    renamed = again([topics[0]._replace(label="Mine"), *topics[1:]])
    assert renamed.issues == (replace(briefing.issues[0], label="Mine"), *briefing.issues[1:])


def test_deleting_leaves_the_others(edit):
    briefing, topics, again = edit
    assert members(again(topics[1:]).issues) == members(briefing.issues[1:])


def test_merging_unites_the_documents(edit):
    briefing, topics, again = edit
    merged, *rest = again([Topic("Both", topics[0].terms + topics[1].terms), *topics[2:]]).issues
    assert set(merged.documents) == {*briefing.issues[0].documents, *briefing.issues[1].documents}
    assert members(rest) == members(briefing.issues[2:])


def test_a_merged_issue_quotes_both_stories(news):
    ferry, _, comet, _ = brief(news).issues
    merged = brief(news, issues=[ferry.terms + comet.terms], per_issue=3).issues[0]
    assert {sentence.document.split("-")[0] for sentence in merged.sentences} == {"ferry", "comet"}


def test_an_added_term_brings_in_its_documents(news):
    comet = brief(news).issues[2]
    issue = brief(news, issues=[[*comet.terms, "cheese"]]).issues[0]
    assert issue.documents == (*comet.documents, "cheese-1")


@pytest.mark.parametrize("method", ["auto", "concept-space"])
def test_own_issues_match_any_form_and_keep_their_order(news, chinese, method):
    issues = [["TELESCOPES"], "Spill: diesel", ["熊猫"], ["zeppelin"]]
    found = brief(news + chinese, method=method, issues=issues).issues
    assert [(issue.label, sorted(issue.documents)) for issue in found] == [
        ("TELESCOPES", ["comet-1", "comet-2"]),
        ("Spill", ["ferry-1", "ferry-2"]),
        ("熊猫", ["panda-1", "panda-2"]),
        ("Zeppelin", []),
    ]
    assert "diesel" in " ".join(sentence.text for sentence in found[1].sentences)


def test_issues_that_match_nothing_are_refused(news):
    with pytest.raises(GistlineError, match="check their spelling"):
        brief(news, issues=[["zeppelin"]])


def test_a_term_finds_its_paragraphs_with_their_offsets(news):
    found = brief(news).search("Coastguards")
    assert [(p.document, p.paragraph, p.terms) for p in found] == [
        (id, 2, ("Coastguards",)) for id in ("ferry-1", "ferry-2")
    ]
    assert found[0].text == news[0].text[found[0].start : found[0].end] == news[0].text.split("\n\n")[1]
    assert brief(news).search("zeppelin") == []


def test_a_phrase_that_never_occurs_finds_its_words_together(news):
    best, *others = Collection(news).search("diesel from the hull")
    assert (best.document, best.paragraph) == ("ferry-1", 2)
    assert all(each.document.startswith("ferry") for each in others)


def test_a_sentence_finds_its_own_paragraph_and_then_those_with_its_terms(news):
    briefing = brief(news, issues=[["diesel", "lifeboats"]], method="concept-space")
    sentence = next(s for s in briefing.issues[0].sentences if "booms" in s.text)
    assert [(p.document, p.paragraph) for p in briefing.search(sentence)] == [("ferry-2", 2), ("ferry-1", 2)]


def test_an_issue_finds_paragraphs_with_more_of_its_terms_first(news):
    briefing = brief(news, issues=[["diesel", "hull"]], method="concept-space")
    best = briefing.search(briefing.issues[0], limit=1)
    assert [(p.document, p.paragraph, p.terms) for p in best] == [("ferry-1", 2, ("diesel", "hull"))]


def test_information_loss_is_what_search_cannot_reach(news):
    collection = Collection(news)
    briefing = collection.brief(issues=[["ferry"], ["comet"]])
    reached = {(p.document, p.start) for issue in briefing.issues for p in briefing.search(issue)}
    total = sum(len(collection.paragraphs(document.id)) for document in news)
    assert briefing.information_loss == pytest.approx(1 - len(reached) / total)


def test_a_summary_sentence_can_be_searched_but_a_foreign_one_cannot(news):
    collection = Collection(news)
    sentence = collection.summarize(sentences=1).sentences[0]
    assert sentence.text in collection.search(sentence)[0].text
    with pytest.raises(GistlineError, match="not in document"):
        collection.search(replace(sentence, text="Something else."))


def test_paragraphs_are_numbered_after_a_title():
    paragraphs = Collection(Document("One here.\n\nTwo here. More.", "a", "Title")).paragraphs("a")
    assert [(p.paragraph, p.text) for p in paragraphs] == [(2, "One here."), (3, "Two here. More.")]
