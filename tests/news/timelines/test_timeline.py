import random
from dataclasses import replace
from datetime import date
from pathlib import Path

import numpy as np
import pytest

import gistline
from gistline import Document
from gistline.errors import InputError, OptionError
from gistline.news.timelines import timeline
from gistline.news.timelines.vectors import Vectors
from gistline.text.corpus import Corpus

FEED = Path(__file__).parents[3] / "examples" / "flood.rss"


@pytest.fixture(scope="module")
def flood():
    return gistline.read(FEED)


def dated(*articles):
    return [Document(text, date=day) for day, text in articles]


def told(result):
    return {str(day.date): [sentence.text for sentence in day.sentences] for day in result.days}


def test_the_days_that_mattered_with_the_latest_figure(flood):
    result = timeline(flood, days=3, per_day=1)
    assert told(result) == {
        "2024-03-05": ["The River Wend flooded 600 homes in Aldermoor on Tuesday, the council said."],
        "2024-03-08": ["The environment minister promised 12 million pounds for a new barrier at Mill Quay."],
        "2024-03-18": ["The pumps at Mill Quay had missed two inspections, an engineer told the inquiry."],
    }
    assert result.text.splitlines()[1].startswith("2024-03-08: The environment minister")
    assert {day.day: count for day, count in result.volume.items()} == {4: 1, 5: 2, 6: 1, 8: 2, 18: 2}


def test_a_day_that_is_looked_back_on_beats_a_busier_one():
    articles = dated(
        ("2024-05-20", "The mill sold its old van."),
        ("2024-05-20", "The mill painted its gate."),
        ("2024-06-01", "The mill burned down on April 20."),
        ("2024-06-09", "Insurers have paid nothing since the fire of April 20."),
    )
    assert list(told(timeline(articles, days=1))) == ["2024-04-20"]


def test_a_day_that_is_only_foretold_is_not_told():
    articles = dated(("2024-03-07", "The mill has a new wheel. It will open on 2 April."))
    assert told(timeline(articles)) == {"2024-03-07": ["The mill has a new wheel."]}


def test_a_repeat_is_left_out_but_a_new_figure_is_not():
    articles = dated(
        ("2024-03-01", "The fire has destroyed 12 houses in the valley."),
        ("2024-03-02", "In the valley, the fire has destroyed 12 houses."),
        ("2024-03-03", "The fire has destroyed 40 houses in the valley."),
    )
    assert list(told(timeline(articles))) == ["2024-03-01", "2024-03-03"]


def test_an_article_seen_twice_counts_once(flood):
    again = [replace(entry, id=f"again {entry.id}") for entry in flood]
    assert timeline([*flood, *again]).volume == timeline(flood).volume


def test_the_span_bounds_the_days_and_not_the_evidence(flood):
    result = timeline(flood, since=date(2024, 3, 5), until="2024-03-05", per_day=1)
    assert [sentence.document for day in result.days for sentence in day.sentences] == ["flood.rss:4"]
    assert told(timeline(flood, until="2024-03")) == told(timeline(flood))
    assert "runs from 2024-03-04 to 2024-03-18" in timeline(flood, since="2025").reason


def test_a_query_picks_its_story(flood):
    other = Document("The choir won the county cup.", "choir", date="2024-03-09")
    result = timeline([*flood, other], query="choir")
    assert (told(result), result.query, result.scope.kept) == ({"2024-03-09": [other.text]}, "choir", 1)
    nothing = timeline(flood, query="zebra")
    assert nothing.days == () and "zebra" in nothing.reason


def test_a_table_with_a_date_column(tmp_path):
    rows = "Date,Site,Text\n25/03/2024,mill,The wheel cracked in the frost.\n02/04/2024,mill,A new axle was fitted.\n"
    (tmp_path / "log.csv").write_text(rows + "03/04/2024,shop,The shop sold out of flour.\n")
    result = timeline(gistline.read(tmp_path / "log.csv"), where={"Site": "mill"})
    assert list(told(result)) == ["2024-03-25", "2024-04-02"]


def test_an_undated_history_is_told_by_its_own_dates():
    history = "The mill opened on 4 May 1851. Grain came by barge. A storm took the roof on March 2, 1903."
    assert told(timeline(history)) == {
        "1851-05-04": ["The mill opened on 4 May 1851."],
        "1903-03-02": ["A storm took the roof on March 2, 1903."],
    }


def test_undated_documents_among_dated_ones_are_noted(flood):
    assert "No date of publication for 1" in timeline([*flood, Document("The town is drying out.", "note")]).notes[0]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (["The mill closed on Tuesday.", "It opens in May."], "needs dates"),
        (dated(("soon", "The mill closed.")), "needs dates"),
        (dated(("03/04/2024", "The mill closed.")), "Day and month cannot be told apart"),
        ([], "no words"),
        (dated(("2024-03-04", " ")), "no words"),
    ],
)
def test_input_that_cannot_make_a_timeline(source, cause):
    with pytest.raises(InputError, match=cause):
        timeline(source)


@pytest.mark.parametrize(
    "options",
    [
        {"days": 0},
        {"per_day": 1.5},
        {"since": "soon"},
        {"since": "2025", "until": "2024"},
        {"query": " "},
        {"words": 9},
    ],
)
def test_bad_options(flood, options):
    with pytest.raises(OptionError, match=next(iter(options))):
        timeline(flood, **options)


@pytest.mark.parametrize("seed", range(15))
def test_the_budget_holds_and_every_sentence_is_a_slice_told_once(flood, seed):
    chance = random.Random(seed)
    texts = [entry.text for entry in flood] + ["", "It is so.", "Why?", "磨坊昨天关门了。"]
    articles = dated(
        *(
            (f"2024-03-{chance.randint(1, 20):02}", " ".join(chance.sample(texts, 3)))
            for _ in range(chance.randint(1, 15))
        )
    )
    days, per_day = chance.randint(1, 8), chance.randint(1, 4)
    result = timeline(articles, days=days, per_day=per_day)
    sentences = [sentence for day in result.days for sentence in day.sentences]
    assert 1 <= len(result.days) <= days and all(1 <= len(day.sentences) <= per_day for day in result.days)
    assert [day.date for day in result.days] == sorted({day.date for day in result.days})
    assert all(articles[int(each.document)].text[each.start : each.end] == each.text for each in sentences)
    assert len({each.text for each in sentences}) == len(sentences)


def test_centroid_shares_add_up_to_cosines():
    corpus = Corpus([Document("Mill wheel. Mill gate. Barge.")])
    vectors = Vectors.of(corpus, np.arange(3), np.ones(4))
    # The sum of the three vectors is (√2, 1/√2, 1/√2, 1), whose length is 2.
    shares = vectors.centroid_shares(np.ones(3), np.arange(3), own_group=1)
    assert np.bincount(vectors.rows, shares) == pytest.approx([0.75, 0.75, 0.5])
    shares = vectors.centroid_shares(np.ones(3), np.arange(3), own_group=0)
    assert np.bincount(vectors.rows, shares) == pytest.approx([0.25, 0.25, 0])


def test_a_story_does_not_open_on_an_earlier_event_that_only_resembles_it():
    articles = [
        gistline.Document("Troops in Lebanon found explosive devices near the border.", date="2020-08-01"),
        gistline.Document("An explosion wrecked the port of Beirut and much of the city.", date="2020-08-04"),
        gistline.Document("Lebanon's government resigned in anger over the explosion.", date="2020-08-10"),
    ]
    days = gistline.timeline(articles, query="Beirut explosion").days
    assert [str(day.date) for day in days] == ["2020-08-04", "2020-08-10"]


def test_a_name_in_a_query_is_not_matched_by_an_ordinary_word_that_is_spelled_like_it():
    texts = {
        "2023-11-19": "Voters elected Javier Milei as their president by a wide margin.",
        "2023-11-20": "The firm will pay a fine of fifty million, the court in the capital said.",
        "2023-11-21": "Runners covered a mile, and then many more miles, in the heavy rain.",
    }
    documents = [gistline.Document(text, day, date=day) for day, text in texts.items()]
    assert gistline.timeline(documents, query="Milei").documents == ("2023-11-19",)


def test_a_long_document_tells_its_day_by_the_part_that_is_about_the_query():
    other = "Sales rose in the north. Costs fell in every depot. The fleet was renewed. Staff numbers held steady."
    wanted = "The harbour crane was taken out of service for repairs."
    report = gistline.Document(f"{other}\n\n{wanted}", "report", date="2024-05-02")
    assert [each.text for each in gistline.timeline([report], query="crane").days[0].sentences] == [wanted]
