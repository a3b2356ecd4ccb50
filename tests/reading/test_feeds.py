import html
import random

import pytest

from gistline.errors import ReadError
from gistline.reading import SkippedWarning

SAID = [
    "Keep the load < 5 tonnes if the wind is > 30 knots.",
    "R&D at Smith & Sons gets 4% of the café's budget.",
    "The wheel costs €9,000 — “too much”, says the miller.",
    "See mill.example/?a=1&copy=2 for the plan.",
    "磨坊周五关门。",
]
NAMED = {"é": "&eacute;", "€": "&euro;", "—": "&mdash;", "“": "&#8220;", "”": "&#148;", " the ": "&nbsp;the\x0c"}
SPACES = 'xmlns:x="http://www.w3.org/1999/xhtml" xmlns:media="http://search.yahoo.com/mrss/"'


def rss(*items):
    channel = "<title>Latest</title><link>https://www.courier.example/</link>"
    return f"<rss {SPACES}><channel>{channel}{''.join(f'<item>{item}</item>' for item in items)}</channel></rss>"


def atom(*entries):
    entries = "".join(f"<entry>{entry}</entry>" for entry in entries)
    return f'<feed xmlns="http://www.w3.org/2005/Atom" {SPACES}><title>Latest</title>{entries}</feed>'


def careless(text):
    for character, entity in NAMED.items():
        text = text.replace(character, entity)
    return text


def body(paragraphs, pick):
    markup = "".join(f"<p>{html.escape(text)}</p>" for text in paragraphs)
    plain = "\n\n".join(paragraphs)
    return pick(
        [
            html.escape(plain),
            careless(plain),
            html.escape(markup),
            f"<![CDATA[{markup}]]>",
            f"<![CDATA[{plain}]]>",
            f'<div xmlns="http://www.w3.org/1999/xhtml">{markup}</div>',
            markup.replace("<p>", "<x:p>").replace("</p>", "</x:p>"),
            "<br><br>".join(map(careless, paragraphs)) + "<br>",
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_every_entry_is_read_back_whole(load, seed):
    chance = random.Random(seed)
    fields = [f"<{name}>{{}}</{name}>" for name in ("description", "content:encoded", "summary", "content")]
    fields.append("<media:group><media:description>{}</media:description></media:group>")
    said = [(chance.choice(SAID), chance.sample(SAID, 2)) for _ in range(4)]
    entries = [
        f"<title>{body([title], chance.choice)}</title><category>Q&A < 5</category>"
        + chance.choice(fields).format(body(paragraphs, chance.choice))
        + f"<link>https://courier.example/?id={number}&page=1</link>"
        for number, (title, paragraphs) in enumerate(said)
    ]
    read = load("a.xml", chance.choice(["", "\n<?xml version='1.0'?>"]) + chance.choice([rss, atom])(*entries))
    assert [(entry.title, entry.text.split("\n\n")) for entry in read] == said
    assert [entry.link for entry in read] == [f"https://courier.example/?id={number}&page=1" for number in range(4)]
    assert not read.skipped


@pytest.mark.parametrize(
    ("field", "date"),
    [
        ("<pubDate>Tue, 03 Feb 2026 23:30:00 -0800</pubDate>", "2026-02-03"),
        ("<updated>2026-03-01T00:00:00Z</updated><published>2026-02-03T05:00:00+12:00</published>", "2026-02-03"),
        ("<dc:date>2026-02-03</dc:date>", "2026-02-03"),
        ("<pubDate>3 février 2026</pubDate>", "2026-02-03"),
        ("<pubDate>soon</pubDate>", None),
    ],
)
def test_the_date_is_the_publishers_own_day(load, field, date):
    assert load("a.rss", rss(f"<title>It stops</title>{field}"))[0].date == date


def test_links_and_outlets(load):
    entries = load(
        "a.rss",
        rss(
            "<title>One</title><link>/one</link>",
            "<title>Two</title><guid>https://a.example/2</guid><source url='https://www.post.example'>Post</source>",
            "<title>Three</title><link>javascript:go()</link>",
        ),
    )
    assert [(entry.link, entry.outlet) for entry in entries] == [
        ("https://www.courier.example/one", "courier.example"),
        ("https://a.example/2", "post.example"),
        (None, "courier.example"),
    ]


def test_a_pictures_caption_is_not_the_entrys_text(load):
    picture = "<media:content medium='image'><media:description>The mill in 1998.</media:description></media:content>"
    entries = load("a.rss", rss(f"<title>It stops</title>{picture}", f"{picture}<description>It fell.</description>"))
    assert [entry.text for entry in entries] == ["It stops", "It fell."]


def test_a_feed_that_is_cut_short_gives_its_whole_entries(load):
    content = rss("<title>It stops</title>", "<title>It starts</title>")
    with pytest.warns(SkippedWarning, match="cut short"):
        assert [entry.text for entry in load("a.rss", content[: content.index("starts")])] == ["It stops"]
    with pytest.raises(ReadError, match="cut short"):
        load("a.rss", content[: content.index("stops")])
