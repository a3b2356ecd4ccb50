"""Feeds of reviews, feeds in JSON, and the exports of chat programs and forms."""

import json

import pytest

import gistline

REVIEWS = [
    ("101", "Locked out", "I cannot log in since the update.", "1", "3.1", "2026-03-02"),
    ("102", "Quick help", "Support answered within minutes.", "5", "3.2", "2026-03-04"),
    ("103", "Slow parcel", "Delivery was two weeks late.", "2", "3.2", "2026-03-06"),
]
FIELDS = ("id", "title", "content", "im:rating", "im:version", "updated")


def app_store(suffix, reviews):
    entries = [
        {"id": "1", "title": "The app", "im:name": "The app"},
        *(dict(zip(FIELDS, r, strict=True)) for r in reviews),
    ]
    if suffix == "json":
        labelled = [{name: {"label": value} for name, value in entry.items()} for entry in entries]
        return json.dumps({"feed": {"entry": labelled}})
    table = '<content type="html">&lt;table&gt;&lt;td&gt;The same again, with its title and author&lt;/td&gt;</content>'
    written = ("".join(f"<{name}>{value}</{name}>" for name, value in entry.items()) for entry in entries)
    body = "".join(f"<entry>{fields}{table}</entry>" for fields in written)
    return f'<feed xmlns:im="urn:im" xmlns="http://www.w3.org/2005/Atom"><title>Reviews</title>{body}</feed>'


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("suffix", ["json", "atom"])
def test_a_feed_of_reviews_is_a_table(load, suffix, count):
    rows = load(f"r.{suffix}", app_store(suffix, REVIEWS[:count]))
    read = [(row.id, row.title, row.text, row.columns["rating"], row.columns["version"], row.date) for row in rows]
    assert read == REVIEWS[:count]


@pytest.mark.parametrize("suffix", ["json", "atom"])
def test_a_feed_of_reviews_is_briefed_as_feedback(load, suffix):
    briefing = gistline.brief(load(f"r.{suffix}", app_store(suffix, REVIEWS)), by="version")
    assert (briefing.kind, briefing.scale, briefing.totals) == ("feedback", (1, 5), {"3.1": 1, "3.2": 2})


def test_a_column_may_be_named_as_the_json_has_it(load):
    rows = load("r.json", app_store("json", REVIEWS), column={"text": "content.label", "rating": "im:rating.label"})
    assert rows[0].text == REVIEWS[0][2]


JSON_FEED = {
    "version": "https://jsonfeed.org/version/1.1",
    "home_page_url": "https://news.example.org/",
    "items": [
        {
            "title": "Bridge shut",
            "content_text": "Use <b> for bold &amp; more.",
            "url": "/1",
            "date_published": "2026-03-02",
        },
        {"title": "Library", "content_html": "<p>It costs <s>three</s> four million.</p>"},
        {"title": "Ferry", "summary": "It sails hourly."},
    ],
}


@pytest.mark.parametrize("name", ["feed.json", "feed.txt"])
def test_a_json_feed_gives_each_entry_whichever_field_holds_it(load, name):
    items = load(name, json.dumps(JSON_FEED))
    assert [item.text for item in items] == [
        "Use <b> for bold &amp; more.",
        "It costs four million.",
        "It sails hourly.",
    ]
    assert (items[0].link, items[0].date, items[0].outlet) == (
        "https://news.example.org/1",
        "2026-03-02",
        "news.example.org",
    )


def test_a_json_feed_is_a_table_if_a_column_is_named(load):
    assert load("feed.json", json.dumps(JSON_FEED), column="title")[1].text == "Library"


def chat(name, *texts):
    messages = [
        {"id": at, "type": "message", "date": "2026-03-02T09:05:00", "text": text} for at, text in enumerate(texts)
    ]
    return {"name": name, "type": "private_group", "id": 7, "messages": messages}


def test_telegrams_whole_account_gives_every_chats_messages(load):
    account = {
        "about": "Here is the data you requested. " * 20,
        "contacts": {"list": [{"first_name": "Ann", "phone_number": "0044 20 7946 0000"}] * 50},
        "chats": {"list": [chat("Pier", "The pier is shut.", ["It opens ", {"type": "bold", "text": "in May."}])]},
        "left_chats": {"list": [chat("Ferry", "The ferry is late.")]},
    }
    assert [(row.columns["name"], row.text) for row in load("result.json", json.dumps(account))] == [
        ("Pier", "The pier is shut."),
        ("Pier", "It opens in May."),
        ("Ferry", "The ferry is late."),
    ]


def test_records_with_a_text_of_their_own_stay_whole(load):
    tickets = [{"body": "It broke.", "comments": [{"text": "We are sorry to hear that, and will look into it."}]}]
    assert [row.text for row in load("t.json", json.dumps(tickets))] == ["It broke."]


SAID = [
    ("GuildMemberJoin", "Joined the server."),
    ("Default", "The app is slow."),
    ("ChannelPinnedMessage", "Pinned a message."),
]


def test_discords_notices_are_blank_rows(load):
    messages = [
        {"type": t, "content": c, "author": {"name": "ann"}, "timestamp": "2026-03-02", "mentions": []} for t, c in SAID
    ]
    table = "AuthorID,Author,Date,Content,Attachments\n" + "".join(f"1,ann,2026-03-02,{said},\n" for _, said in SAID)
    for rows in (load("d.json", json.dumps({"messages": messages})), load("d.csv", table)):
        assert [row.text for row in rows] == ["", "The app is slow.", ""]


@pytest.mark.parametrize(
    "stamp",
    [
        "Montag, {} März 2026 um 09:05:00 Mitteleuropäische Normalzeit",
        "segunda-feira, {} de março de 2026 às 09:05:00 Horário Padrão da Europa Central",
        "Monday, March {}, 2026 at 9:05:00 AM Central European Standard Time",
        "2026年3月{}日月曜日 9時05分00秒 中央ヨーロッパ標準時",
    ],
)
def test_a_long_timestamp_is_the_date_and_no_rival_to_the_text(load, stamp):
    lines = "".join(f'"{stamp.format(day)}",Make page {day} load faster\n' for day in range(2, 12))
    first = load("form.csv", "Timestamp,What should we improve?\n" + lines)[0]
    assert (first.text, first.date) == ("Make page 2 load faster", "2026-03-02T09:05:00")
