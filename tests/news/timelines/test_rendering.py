from datetime import date

from gistline import Document
from gistline.news.timelines import timeline
from gistline.rendering.timelines import byline, coverage, headline

ARTICLES = [
    Document("The mill burned down on Tuesday.", "a", "Mill lost", date="2024-03-06", outlet="courier.example"),
    Document("Insurers sent a surveyor to the ruins.", "b", date="2024-03-08", outlet="dispatch.example"),
]


def test_a_day_told_by_a_later_article_says_when_that_was_written():
    result = timeline(ARTICLES)
    first, second = result.days
    assert (first.date, coverage(result, first), coverage(result, second)) == (date(2024, 3, 5), "", "1 document")
    assert (byline(first, ARTICLES[0]), byline(second, ARTICLES[1])) == (
        "courier.example, 6 Mar 2024",
        "dispatch.example",
    )
    assert (headline(first.sentences[0], ARTICLES[0]), headline(second.sentences[0], ARTICLES[1])) == ("Mill lost", "")
