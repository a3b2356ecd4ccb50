"""Fictional weeks of reviews of a grocer's app, with any number of rows that make each point."""

import csv
import random

from gistline import Document

# Each point's rating, and its wordings.
POINTS = {
    "late": (2, ["My delivery was late", "The delivery came late", "The delivery was very late"]),
    "dear": (3, ["The prices are too high", "Prices are far too high", "The prices here are much too high"]),
    "fresh": (5, ["The fruit is always fresh", "Their fruit is really fresh", "The fruit arrives very fresh"]),
    "crash": (1, ["The app crashes at checkout", "It keeps crashing at checkout", "The app crashed during checkout"]),
    "twice": (1, ["I was charged twice", "My card was charged twice", "They charged me twice for one order"]),
}
BARE = ["Great!", "Love it", "Excellent.", "Very good", "Perfect", "Awesome!"]
USUAL = {"late": 30, "dear": 30, "fresh": 40, "crash": 5, "bare": 15}
_ENDINGS = [".", "!", " again.", " now.", ", honestly.", " these days.", " lately.", " this week.", ", you know."]


def week(number, **counts):
    """The usual rows, but for some counts. An id is the point, the week's number and the row's."""
    rng, rows = random.Random(number), []
    for point, count in (USUAL | counts).items():
        rating, wordings = POINTS.get(point, (5, None))
        texts = [each + ending for each in wordings for ending in _ENDINGS] if wordings else BARE.copy()
        rng.shuffle(texts)
        rows += [row(texts[n % len(texts)], f"{point}-{number}-{n}", rating, number) for n in range(count)]
    rng.shuffle(rows)
    return rows


def row(text, id, rating, number):
    date, country = f"2031-{number:02}-{1 + len(id + text) % 7:02}", "GB" if id[-1] in "02468" else "US"
    return Document(
        text, id, date=date, columns={"id": id, "text": text, "rating": str(rating), "date": date, "country": country}
    )


def saved(path, rows, leave_out=()):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(
            file, [name for name in rows[0].columns if name not in leave_out], extrasaction="ignore"
        )
        writer.writeheader()
        writer.writerows(each.columns for each in rows)
    return str(path)


def point_of(issue):
    """The point that all of an issue's rows make."""
    (point,) = {id.split("-")[0] for id in issue.documents}
    return point


def finding(briefing, point):
    return next(each for each in briefing.findings if each.documents[0].startswith(point))
