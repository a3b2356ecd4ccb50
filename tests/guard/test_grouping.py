"""Each subject is one issue, with its own documents and no others."""

from gistline import brief

from . import articles, feedback


def assert_one_issue_a_subject(documents, **options):
    """Each issue holds all of one subject's documents. Only an unfit row, which may raise several, is in another's."""
    fit = {document.id for document in documents if "!" not in document.id and not document.id.startswith("bare")}
    wanted = {frozenset(id for id in fit if id.split()[0] == each.split()[0]) for each in fit}
    briefing = brief(documents, **options)
    found = [frozenset(fit.intersection(issue.documents)) for issue in briefing.issues]
    assert sorted(map(sorted, found)) == sorted(map(sorted, wanted))
    return briefing


def test_reviews():
    documents = feedback.reviews()
    briefing = assert_one_issue_a_subject(documents)
    assert set(briefing.general) == {document.id for document in documents if document.id.startswith("bare")}


def test_tickets():
    assert_one_issue_a_subject(feedback.rows(feedback.TICKETS))


def test_survey_answers():
    assert_one_issue_a_subject(feedback.rows(feedback.SURVEY))


def test_answers_in_spanish():
    assert_one_issue_a_subject(feedback.rows(feedback.SPANISH))


def test_subjects_in_many_words_and_rows_with_two():
    """The bounds are what is reached today. Tighten them when grouping improves."""
    rows = feedback.stays()
    found = [set(issue.documents) for issue in brief([document for document, _ in rows]).issues]
    wrong, missed = [], []
    for subject in {subject for _, subjects in rows for subject in subjects}:
        own = {document.id for document, subjects in rows if subject in subjects}
        nearest = max(found, key=lambda members: len(members & own) / len(members | own))
        wrong += nearest - own
        missed += own - nearest
    assert len(found) <= 11 and len(wrong) <= 2 and len(missed) <= 6


def test_related_subjects_stay_apart():
    for one, other in (("bicycles", "scooters"), ("printers", "scanners"), ("desks", "chairs")):
        rows = feedback.lines(feedback.BEDDING.replace("pillows", one).replace("blankets", other))
        assert_one_issue_a_subject(
            feedback.rows({one: "\n".join(rows[:4]), other: "\n".join(rows[4:8])}, feedback.SURVEY), kind="feedback"
        )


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
