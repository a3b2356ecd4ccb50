"""Labels are what a person would write."""

from gistline import brief

from . import articles


def labels(documents, **options):
    """Each issue's label, by the subject of its best document."""
    return {issue.documents[0].split()[0]: issue.label for issue in brief(documents, **options).issues}


def test_a_story_is_who_or_where_and_what():
    found = labels(articles.news())
    assert found.pop("flood") in ("Aldermoor flood", "River Wend flood")
    assert found.pop("election") in ("Aldermoor election", "Harbour Party election")
    assert found.pop("cheese") in ("Pradel goat cheese", "Pradel dairy prize")
    assert found == {
        "trial": "Osric Vane trial",
        "deficit": "Trade deficit",
        "nurses": "Brenholt hospital strike",
        "dockers": "Port Senna strike",
        "comet": "Ulmer observatory comet",
    }


def test_a_person_goes_by_their_name_and_not_their_role():
    assert labels(articles.news() + articles.news(articles.PROFILE))["coach"] == "Tamsin Orrey"


def test_a_name_is_never_cut_short():
    assert labels(articles.news() + articles.news(articles.CLUB))["club"] == "Royal Dunmere Yacht Club"
