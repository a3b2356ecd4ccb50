"""Each subject is one issue, with its own documents and no others."""

from gistline import brief

from . import articles


def assert_one_issue_a_subject(documents, **options):
    """Each issue holds all of one subject's documents. Only an unfit one may be in another's."""
    fit = {document.id for document in documents if "!" not in document.id}
    wanted = {frozenset(id for id in fit if id.split()[0] == each.split()[0]) for each in fit}
    briefing = brief(documents, **options)
    found = [frozenset(fit.intersection(issue.documents)) for issue in briefing.issues]
    assert sorted(map(sorted, found)) == sorted(map(sorted, wanted))
    return briefing


def test_stories_that_share_a_town_or_a_subject_stay_apart():
    assert_one_issue_a_subject(articles.news())


def test_one_story_in_different_words_stays_together():
    assert_one_issue_a_subject(articles.news() + articles.news(articles.REWORDED))


def test_a_reports_subjects_are_its_issues():
    briefing = brief(articles.REPORT + articles.REFERENCES)
    assert briefing.kind == "sections"
    labels = {issue.label for issue in briefing.issues}
    assert {"Wind turbines", "Household waste", "Health centre"} <= labels
    assert not any(word in label for label in labels for word in ("Press", "Journal", "Studies", "Okonedo", "Skerra"))
