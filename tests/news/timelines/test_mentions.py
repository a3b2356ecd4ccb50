import random
from datetime import date, timedelta

import numpy as np
import pytest

from gistline import Document, timeline
from gistline.news.timelines.mentions import NO_DAY, find_mentions
from gistline.text.corpus import Corpus

THURSDAY = date(2024, 3, 7)


def named(text, language="en", published=THURSDAY):
    corpus = Corpus([Document(text)], {"language": language})
    today = np.array([published.toordinal() if published else NO_DAY])
    days = find_mentions(corpus, today, np.ones(len(corpus), bool)).days
    return [str(date.fromordinal(day)) for day in days if day != NO_DAY]


@pytest.mark.parametrize(
    ("language", "text", "day"),
    [
        ("en", "The dam broke on February 20.", "2024-02-20"),
        ("en", "The dam broke on Feb. 20, 2019, at dawn.", "2019-02-20"),
        ("en", "The dam broke on the 20th of December.", "2023-12-20"),
        ("en", "The dam opens on 2 April.", "2024-04-02"),
        ("en", "The dam broke on Tuesday, 20 February.", "2024-02-20"),
        ("en", "The dam broke on 2024-02-20.", "2024-02-20"),
        ("en", "The dam broke on Tuesday.", "2024-03-05"),
        ("en", "The dam broke in Ohio Tuesday.", "2024-03-05"),
        ("en", "On Tuesday Smith opened the Black Friday sale.", "2024-03-05"),
        ("en", "The dam broke on Thursday.", "2024-03-07"),
        ("en", "The dam broke last Thursday.", "2024-02-29"),
        ("en", "The dam opens next Tuesday.", "2024-03-12"),
        ("en", "The dam will open on Monday.", "2024-03-11"),
        ("en", "The town will pay for Monday's flood.", "2024-03-04"),
        ("en", "The dam opens on Friday.", "2024-03-08"),
        ("en", "The dam broke yesterday.", "2024-03-06"),
        ("de", "Der Damm brach am 20. Februar 2019.", "2019-02-20"),
        ("de", "Der Damm brach am 20.2.2019 am Morgen.", "2019-02-20"),
        ("de", "Der Damm brach vorgestern.", "2024-03-05"),
        ("fr", "La digue a cédé le 1er février.", "2024-02-01"),
        ("fr", "La digue a cédé jeudi dernier.", "2024-02-29"),
        ("fr", "La digue a cédé aujourd’hui.", "2024-03-07"),
        ("es", "La presa cedió el 20 de febrero de 2019.", "2019-02-20"),
        ("es", "La presa abre el próximo martes.", "2024-03-12"),
        ("pt", "A barragem cedeu na segunda-feira pela segunda vez.", "2024-03-04"),
        ("ru", "Плотину прорвало 20 февраля.", "2024-02-20"),
        ("zh", "大坝于2019年2月20日决堤。", "2019-02-20"),
        ("zh", "大坝昨天决堤。", "2024-03-06"),
        ("zh", "大坝上周二决堤。", "2024-02-27"),
        ("ja", "ダムは5日、3日間の雨で決壊した。", "2024-03-05"),
        ("ja", "ダムは火曜日に決壊した。", "2024-03-05"),
    ],
)
def test_the_day_that_a_sentence_names(language, text, day):
    assert named(text, language) == [day]


@pytest.mark.parametrize(
    "text",
    [
        "About 5 may drown, and they march 20 miles.",
        "In April 20,000 people left, as in May 2019.",
        "Black Friday sales are here early!",
        "The best cyber Monday deals came before Super Tuesday.",
        "She told the Sunday Times of the Good Friday Agreement.",
        "The sun sat low on 31 April.",
        "Version 1.2.2024.5 is at mill.example/2024-02-20/notes.",
    ],
)
def test_what_only_looks_like_a_day(text):
    assert named(text) == []


def filed(text, language="en"):
    """The days under which a timeline puts an article's only sentence."""
    return [str(day.date) for day in timeline([Document(text, date=str(THURSDAY))], language=language).days]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("She was born in Tolle on the 9th December c1905.", []),
        ("She was born in Tolle on 9 December, circa 1905.", []),
        ("She was born in Tolle on December 9, '05.", []),
        ("He was killed in the senate on 15 February 44 BC.", []),
        ("In 1905, on 9 December, she was born in Tolle.", []),
        ("She was born in Tolle on 9 December or so in 1905.", []),
        ("She was born in Tolle on 9 December of 1905.", ["1905-12-09"]),
        ("The dam at Tolle broke on 20 February last year.", ["2023-02-20"]),
        ("Built in 1905, the old dam at Tolle broke on 5 March.", ["2024-03-05"]),
    ],
)
def test_no_year_is_invented(text, days):
    assert filed(text) == days


def test_a_year_earlier_in_the_paragraph_leaves_a_date_in_doubt():
    assert named("She left Tolle in 1905. She was married on 9 December.") == []
    assert named("She left Tolle in 1905.\n\nThe dam broke on 9 December.") == ["2023-12-09"]


@pytest.mark.parametrize(
    ("language", "text", "day"),
    [
        ("en", "Gunmen freed 24 captives taken in the 7 January raid.", THURSDAY),
        ("en", "Gunmen freed the captives seized by the group on 7 January.", THURSDAY),
        ("en", "Talks are under way about the raid on 7 January.", THURSDAY),
        ("en", "The port reopened for the first time since 7 January.", THURSDAY),
        ("en", "The mayor resigned after the dam broke on Tuesday.", THURSDAY),
        ("en", "The mayor resigned over Tuesday's flood in Tolle.", THURSDAY),
        ("en", "On Tuesday gunmen freed the man who was seized on 7 January.", "2024-03-05"),
        ("de", "Der Hafen ist erstmals seit dem 7. Januar wieder offen.", THURSDAY),
        ("en", "The port was raided by gunmen on 7 January.", "2024-01-07"),
        ("en", "On 7 January gunmen raided the port of Tolle.", "2024-01-07"),
        ("en", "After weeks of rain, the dam broke on 7 January.", "2024-01-07"),
    ],
)
def test_a_sentence_stands_under_the_day_of_its_event_not_one_that_it_mentions(language, text, day):
    assert filed(text, language) == [str(day)]


def test_an_undated_text_names_only_dates_in_full():
    assert named("It broke on 4 May 2019, on June 6 and on Tuesday.", published=None) == ["2019-05-04"]


@pytest.mark.parametrize("seed", range(20))
def test_a_recent_day_is_found_however_it_is_written(seed):
    chance = random.Random(seed)
    published = date(2023, 12, 28) + timedelta(chance.choice([0, 5, 63, 64, chance.randrange(800)]))
    day = published - timedelta(chance.randrange(6))
    for written in (f"{day:%A}", f"{day:%B} {day.day}", f"{day.day} {day:%b %Y}", str(day)):
        assert named(f"The dam broke on {written} at dawn.", published=published) == [str(day)]
