"""Today's briefing from feeds: one event to a story, its rank, its headline, and items seen twice."""

import random
from dataclasses import replace

import numpy as np
import pytest

from gistline import Document, brief
from gistline.index import figures, recency
from gistline.index.core import Index
from gistline.text.corpus import Corpus

HOUR, DAY = 3600, 86_400
NOW = 1_000 * DAY


def item(id, outlet, hours_ago, title, text):
    link = f"https://{outlet}.example/news/{id}"
    return Document(text, id, title, link=link, outlet=outlet, published=NOW - hours_ago * HOUR, origin=outlet)


DAM = [
    item("dam-1", "post", 9, "Orlen dam bursts, leaving 12 dead", "The Orlen dam burst at dawn and killed 12 people."),
    item(
        "dam-2", "herald", 1, "Orlen dam bursts, leaving 31 dead", "Floods from the burst Orlen dam killed 31 people."
    ),
    item("dam-3", "wire", 2, "Why did the Orlen dam burst?", "Engineers had warned of cracks in the Orlen dam."),
    item("dam-4", "radio", 1, "Live updates: Orlen dam bursts", "Rescuers search the flooded valley below Orlen dam."),
]
BLAZE = [
    item(
        f"blaze-{n}",
        "post",
        100 + n,
        f"Tamsel heath wildfire {verb}",
        f"Firefighters at the Tamsel heath wildfire {act}.",
    )
    for n, (verb, act) in enumerate(
        [
            ("spreads north", "dug a trench"),
            ("closes a road", "asked for aircraft"),
            ("nears farms", "moved the cattle"),
            ("slows overnight", "rested in shifts"),
            ("flares again", "lost a truck"),
            ("is half contained", "thanked the villagers"),
        ]
    )
]
CHESS = [
    item("chess-1", "wire", 3, "Ines Varga wins chess title", "Ines Varga won the chess championship in a tiebreak."),
    item("chess-2", "radio", 4, "Chess crown goes to Varga", "A tiebreak made Ines Varga the chess champion."),
]
VIRUS = [
    item(f"virus-{n}", outlet, n, f"Coronavirus lockdown: {title}", text)
    for n, (outlet, title, text) in enumerate(
        [
            ("post", "Bakers in Dunmore run out of yeast", "Shops in Dunmore have rationed flour and yeast."),
            ("wire", "Zoo in Pellam begs for donations", "Keepers in Pellam cannot pay for the penguins' fish."),
            ("radio", "Boxer Tom Reddy fined for a party", "Police found thirty guests in Tom Reddy's garden."),
            ("herald", "Opera house streams its season", "Singers in Lucerne will perform to empty seats."),
        ]
    )
]
FEEDS = BLAZE + VIRUS + CHESS + DAM


def stories(briefing):
    return [sorted(issue.documents) for issue in briefing.issues]


def ids(documents):
    return sorted(document.id for document in documents)


def test_fresh_stories_in_many_outlets_come_before_one_outlets_old_items():
    found = stories(brief(FEEDS))
    assert found[:2] == [ids(DAM), ids(CHESS)]
    assert found[-1] == ids(BLAZE)


def test_a_subject_is_not_a_story():
    assert all([each.id] in stories(brief(FEEDS)) for each in VIRUS)


@pytest.mark.parametrize("days_ahead", [3, 40_000])
def test_a_wrong_date_in_the_future_does_not_move_the_present(days_ahead):
    wrong = replace(BLAZE[0], published=NOW + days_ahead * DAY)
    assert stories(brief([wrong, *FEEDS[1:]]))[0] == ids(DAM)


def test_freshness_halves_in_a_day_or_in_the_median_age():
    assert recency.freshness(np.array([8, 9, 10, 10, 10, np.nan])).tolist() == [0.25, 0.5, 1, 1, 1, 0.5]
    assert recency.freshness(np.array([0.0, 100, 200, 300, 300])).tolist() == [0.125, 0.25, 0.5, 1, 1]


def test_another_outlets_reprint_counts_as_carrying_the_story():
    copies = [replace(CHESS[0], id=name, outlet=name, link=f"https://{name}.example/a") for name in "abc"]
    briefing = brief(FEEDS + copies)
    assert briefing.reprints == ("a", "b", "c")
    assert stories(briefing)[0] == ["a", "b", "c", *ids(CHESS)]


def test_the_headline_is_a_statement_with_the_latest_figure():
    dam = brief(FEEDS).issues[0]
    assert dam.headline == dam.label == "Orlen dam bursts, leaving 31 dead"


@pytest.mark.parametrize(
    ("title", "headline"),
    [
        ("Ines Varga wins chess title - The Daily Wire", "Ines Varga wins chess title"),
        ("Ines Varga wins chess title | Sport | Wire", "Ines Varga wins chess title"),
        ("Ines Varga Wins Chess Title - Wire", "Ines Varga Wins Chess Title"),
        ("Ines Varga wins chess title - and retires", "Ines Varga wins chess title - and retires"),
        ("Ines Varga wins chess final 3-2", "Ines Varga wins chess final 3-2"),
    ],
)
def test_an_outlets_suffix_is_left_off(title, headline):
    assert brief([replace(CHESS[0], title=title), *DAM], kind="stories").issues[1].headline == headline


def test_first_lines_are_headlines_only_where_most_texts_have_one():
    headed = [f"{each.title}\n\n{each.text}" for each in CHESS[:1] + BLAZE[:1]]
    assert {issue.label for issue in brief(headed, kind="stories").issues} == {CHESS[0].title, BLAZE[0].title}
    plain = [f"Dunmore Road, Pellam\n\n{DAM[0].text}", CHESS[0].text, BLAZE[0].text]
    assert {issue.headline for issue in brief(plain, kind="stories").issues} == {None}


def test_a_title_that_heads_several_stories_names_none():
    same = [replace(each, title="Morning briefing") for each in (DAM[0], CHESS[0], BLAZE[0])]
    assert {issue.headline for issue in brief(same, kind="stories").issues} == {None}


@pytest.mark.parametrize(
    ("reports", "standing"),
    [
        ([(9, "The flood killed 12 people."), (1, "The flood left 31 dead.")], [-1, 1]),
        ([(9, "The flood left 31 dead."), (1, "Officials now say 28 died.")], [-1, 1]),
        ([(1, "The flood left 12 dead."), (None, "At least 1,031 homes are lost, with 31 dead.")], [-1, 1]),
        ([(9, "The flood left 12 dead."), (1, "The flood closed 31 schools.")], [0, 0]),
        ([(9, "The flood left 12 dead."), (1, "There are 12 dead in Orlen and 31 dead in Pellam.")], [0, 0]),
        ([(9, "The dam opened in 1961."), (1, "The dam opened in 1962.")], [0, 0]),
        ([(None, "The flood left 12 dead."), (None, "The flood left 31 dead.")], [0, 0]),
        ([(9, "洪水造成12人死亡。"), (1, "洪水已造成31人死亡。")], [-1, 1]),
    ],
)
def test_a_later_figure_for_the_same_thing_replaces_an_earlier(reports, standing):
    index = Index(Corpus([Document(text, published=hours and NOW - hours * HOUR) for hours, text in reports]))
    assert figures.standing(index, np.arange(2), recency.days(index)).tolist() == standing


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("linked", [True, False])
def test_a_feed_saved_twice_gives_the_same_issues(seed, linked):
    once = [each if linked else replace(each, link=None) for each in random.Random(seed).sample(FEEDS, len(FEEDS))]
    again = [replace(each, id=f"again-{each.id}", origin="again") for each in once]
    single, double = brief(once), brief(once + again)
    assert sorted(double.reprints) == ids(again)
    assert [(i.label, i.share, i.documents) for i in single.issues] == [
        (i.label, i.share, i.documents[: len(i.documents) // 2]) for i in double.issues
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_texts_at_one_link_the_latest_counts(order):
    updated = replace(DAM[1], link=DAM[0].link.replace("https://", "http://www.") + "?utm_source=feed")
    briefing = brief([DAM[0], updated][::order] + CHESS, kind="stories")
    assert briefing.reprints == ("dam-1",)
    assert "31 people" in briefing.text
    assert "12 people" not in briefing.text


@pytest.mark.parametrize("link", ["https://post.example/", "https://post.example/latest"])
def test_items_that_all_link_to_their_site_are_different_items(link):
    assert brief([replace(each, link=link) for each in BLAZE]).reprints == ()


def test_a_later_copy_with_a_new_figure_counts_in_place_of_the_first():
    text = (
        "The Orlen dam burst at dawn after a week of rain, and the water swept through three villages in the valley "
        "below it before anyone could be warned, the governor said. The dead number {}."
    )
    first, second = replace(DAM[0], text=text.format(12)), replace(DAM[1], text=text.format(31))
    assert brief([first, second, *CHESS], kind="stories").reprints == ("dam-1",)


# One event in each language, not word for word, and another that only that language has.
VOLCANO = {
    "en": "A volcano erupted on the island on Monday, and lava destroyed dozens of houses. Thousands of residents were "
    "evacuated, and ash closed the airport.",
    "de": "Auf der Insel ist ein Vulkan ausgebrochen. Die Lava zerstörte viele Häuser, Tausende Einwohner wurden "
    "evakuiert. Wegen der Asche bleibt der Flughafen geschlossen.",
    "fr": "Un volcan est en éruption sur l'île. Des milliers d'habitants ont été évacués et la lave a détruit des "
    "maisons. L'aéroport est fermé à cause des cendres.",
    "es": "Un volcán entró en erupción en la isla y la lava destruyó decenas de casas. Miles de vecinos fueron "
    "evacuados, y la ceniza obligó a cerrar el aeropuerto.",
    "pt": "Um vulcão entrou em erupção na ilha e a lava destruiu dezenas de casas. Milhares de moradores foram "
    "retirados, e as cinzas fecharam o aeroporto.",
    "it": "Un vulcano è in eruzione sull'isola e la lava ha distrutto decine di case. Migliaia di abitanti sono stati "
    "evacuati e l'aeroporto è chiuso per la cenere.",
    "nl": "Op het eiland is een vulkaan uitgebarsten. De lava heeft tientallen huizen verwoest en duizenden inwoners "
    "zijn geëvacueerd. De luchthaven is dicht door de as.",
    "ru": "На острове началось извержение вулкана, лава уничтожила десятки домов. Тысячи жителей эвакуированы, "
    "аэропорт закрыт из-за пепла.",
    "zh": "岛上的火山周一喷发，熔岩摧毁了数十座房屋。数千名居民被疏散，机场因火山灰关闭。",
    "ja": "島の火山が噴火し、溶岩で数十軒の住宅が壊れた。数千人の住民が避難し、空港は火山灰のため閉鎖された。",
}
OTHER = {
    "en": "The central bank raised interest rates on Monday, and said that inflation is still too high.",
    "de": "Die Lokführer streiken seit Montag für höhere Löhne. Tausende Züge sind ausgefallen.",
    "fr": "Un tableau volé il y a vingt ans a été retrouvé dans un grenier et rendu au musée.",
    "es": "El equipo ganó la final de la copa con un gol en el último minuto del partido.",
    "pt": "O parlamento aprovou a nova lei das pensões depois de um longo debate.",
    "it": "Il regista ha vinto il premio del festival con un film sulla sua infanzia.",
    "nl": "De boeren protesteren met hun tractoren tegen de nieuwe regels voor mest.",
    "ru": "Учёные нашли в пещере кости древнего медведя и теперь изучают их в лаборатории.",
    "zh": "这家公司发布了新款手机，电池续航更长，价格也更低。",
    "ja": "大学の研究チームは、がんの新しい治療薬を開発したと発表した。",
}
PAIRS = [("en", code) for code in list(VOLCANO)[1:]] + [("de", "fr"), ("es", "ru"), ("it", "nl"), ("zh", "ja")]


@pytest.mark.parametrize("codes", [*PAIRS, tuple(VOLCANO)], ids="-".join)
def test_one_story_in_several_languages_is_one_issue(codes):
    told = [Document(VOLCANO[code], f"volcano-{code}") for code in codes]
    others = [Document(OTHER[code], code) for code in codes]
    first, *rest = stories(brief(told + others, kind="stories"))
    assert first == ids(told)
    assert sorted(rest) == [[code] for code in sorted(codes)]


class Topics:
    """A model that knows one paraphrase, and whose unrelated texts have a cosine of 0.7."""

    def encode(self, texts):
        rows = np.array([np.random.default_rng([*text.encode()]).normal(size=400) for text in texts])
        rows[["Varga" in text or "grandmaster" in text for text in texts]] = np.resize([1, -1], 400)
        return rows + 1.5


def test_a_named_model_joins_reports_that_share_no_word():
    texts = [CHESS[0].text, "A young grandmaster took the crown.", DAM[0].text, BLAZE[0].text]
    assert sorted(stories(brief(texts, kind="stories"))) == [["0"], ["1"], ["2"], ["3"]]
    assert sorted(stories(brief(texts, kind="stories", model=Topics()))) == [["0", "1"], ["2"], ["3"]]
