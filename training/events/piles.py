"""Piles of articles whose events are known.

feeds.txt and feeds-2023.txt are model-labelled. An item stands as the hash of its headline. A line is a subject, and
"|" divides its events. An item that is on no line is an event by itself.
"""

import random
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from gistline import Document, read
from gistline.grouping.known import text_fingerprint
from gistline.news import judge
from training.data import records

FEEDS = ("feeds", "feeds-2023")
HASH_DIGITS = 10
SMALL_PILES = 150
KEYWORD_PILES = 120
TINY_UPDATES = 100
NEWS_PILES = 70
ARTICLE_PILES = 40
FOREIGN_PILES = 60
OPENING_WORDS = 40
FITTED_LANGUAGES = ("ar", "cs", "hi")
"""The other languages of MultiLing, and Chinese, are left for measuring."""

Articles = list[dict[str, str]]
Pile = list[tuple[str, Document]]
"""Each article with its event."""


def key(document: Document) -> str:
    return text_fingerprint(document.title or document.text)[:HASH_DIGITS]


def labels(name: str) -> dict[str, str]:
    """Each labelled item's event, as "line.part"."""
    lines = Path(__file__).with_name(f"{name}.txt").read_text("ascii").splitlines()
    parts = ((f"{row}.{n}", part) for row, line in enumerate(lines) for n, part in enumerate(line.split("|")))
    return {item: event for event, part in parts for item in part.split()}


def subject(event: str) -> str:
    return event.partition(".")[0]


def fold(work: Path, half: int) -> Path:
    """The judges that have seen neither that one of FEEDS nor that half of `news_stories`."""
    return work / f"without-{FEEDS[half]}.json"


def use(path: Path) -> None:
    """Have the package ask another judge than its own."""
    judge.PATH = path
    judge.networks.cache_clear()


def days(folder: Path, name: str) -> dict[str, Pile]:
    """Each day's items, with ids that no other day has."""
    events = labels(name)
    with TemporaryDirectory() as work, tarfile.open(folder / f"{name}.tar.gz") as archive:
        archive.extractall(work, filter="data")
        found = {day.name: read(day) for day in sorted(Path(work, name).iterdir())}
    return {
        day: [(events.get(key(each), key(each)), replace(each, id=f"{day}/{each.id}")) for each in items]
        for day, items in found.items()
    }


def small_piles(every_day: list[Pile], rng: random.Random) -> Iterator[Pile]:
    """A few subjects from a day or three, and some lone items. Some piles lose their dates, outlets or headlines."""
    for _ in range(SMALL_PILES):
        first, subjects = rng.randrange(len(every_day)), defaultdict(list)
        for day in every_day[first : first + rng.choice([1, 1, 3])]:
            for event, item in day:
                subjects[subject(event)].append((event, item))
        several = [own for own in subjects.values() if len(own) > 1]
        lone = [own for own in subjects.values() if len(own) == 1]
        count = round(25 ** rng.random())
        chosen = rng.sample(several, count) + rng.sample(lone, rng.randint(1, 3 * count))
        pile = [each for own in chosen for each in rng.sample(own, min(len(own), 12))]
        if rng.random() < 0.5:
            pile = [(event, Document(item.text, item.id, item.title)) for event, item in pile]
        if rng.random() < 0.2:
            pile = [(event, replace(item, title=None, text=item.title or item.text)) for event, item in pile]
        yield pile


def keyword_piles(every_day: list[Pile], rng: random.Random) -> Iterator[Pile]:
    """Items whose headlines share a word, as a search gives them, among some others. They are hard negatives."""
    for _ in range(KEYWORD_PILES):
        day = rng.choice(every_day)
        headed = [(set((item.title or "").casefold().split()), (event, item)) for event, item in day]
        uses = Counter(word for words, _ in headed for word in sorted(words) if len(word) > 4)
        (keyword,) = rng.choices(list(uses), [count**2 * (count > 3) for count in uses.values()])
        found = [each for words, each in headed if keyword in words]
        others = {event for event, _ in rng.sample(day, rng.choice([0, 1, 3, 8]))}
        pile = rng.sample(found, min(len(found), rng.choice([3, 5, 8, 20])))
        pile += [each for each in day if each[0] in others and each not in found][:20]
        yield pile if rng.random() < 0.6 else _bare(pile, rng)


def tiny_updates(every_day: list[Pile], rng: random.Random) -> Iterator[tuple[Pile, Pile]]:
    """A few of one day's items on a subject and of the next day's, each perhaps with an unrelated one."""
    for _ in range(TINY_UPDATES):
        days = rng.choice(list(pairwise(every_day)))
        running = sorted(set.intersection(*({subject(event) for event, _ in day} for day in days)))
        chosen = rng.choice(running)
        own = [[each for each in day if subject(each[0]) == chosen] for day in days]
        before, after = (
            rng.sample(some, min(len(some), rng.randint(1, 3))) + rng.sample(day, rng.randint(0, 2))
            for some, day in zip(own, days, strict=True)
        )
        pile = _bare(before + after, rng)
        pile = [(event, replace(item, id=str(n))) for n, (event, item) in enumerate(pile)]
        yield pile[: len(before)], pile[len(before) :]


def _bare(pile: Pile, rng: random.Random) -> Pile:
    """The items without their dates and outlets, and perhaps as a headline or a teaser alone."""
    part = rng.choice(["title", "text", None, None])
    return [
        (
            event,
            Document(getattr(item, part) or item.text, item.id) if part else Document(item.text, item.id, item.title),
        )
        for event, item in pile
    ]


def news_stories(folder: Path, half: int) -> tuple[list[Articles], list[Articles]]:
    """One half of the sets of articles on one event: the large sets, and the small ones."""
    large = [case["documents"] for name in ("duc2003", "multiling2011") for case in records(folder, name)]
    return large[half::2], [case["documents"] for case in records(folder, "multinews")][half::2]


def news_piles(folder: Path, half: int, rng: random.Random) -> Iterator[Pile]:
    """Stories and lone articles, from a handful to a few hundred."""
    large, small = news_stories(folder, half)
    lone = [case["documents"] for case in records(folder, "cnn")]
    for number in range(NEWS_PILES):
        count = rng.randint(1, len(large))
        stories = rng.sample(large, count) + rng.sample(small, min(rng.randint(count, 4 * count), len(small)))
        stories = [rng.sample(own, min(len(own), rng.choice([1, 1, 2, 3, 5, 8, 10]))) for own in stories]
        yield _pile(stories + rng.sample(lone, len(lone) if number % 25 == 0 else 0), False, rng)


def article_piles(folder: Path, rng: random.Random) -> Iterator[Pile]:
    """Full articles, or their openings: in English, in another language, or in several."""
    english = [case["documents"] for name in ("kp_mkduc01", "duc2007") for case in records(folder, name)]
    lone = [case["documents"][:1] for case in records(folder, "cnn")]
    for _ in range(ARTICLE_PILES):
        count = round(len(english) ** rng.random())
        stories = [rng.sample(own, min(len(own), rng.choice([2, 2, 3, 5, 10]))) for own in rng.sample(english, count)]
        yield _pile(stories + rng.sample(lone, rng.randint(1, 3 * count)), rng.random() < 0.25, rng)
    translated = defaultdict(dict)
    for case in records(folder, "multiling2011_other"):
        translated[case["id"].partition("-")[0]][case["language"]] = case["documents"]
    for _ in range(FOREIGN_PILES):
        languages = rng.sample(FITTED_LANGUAGES, rng.choice([1, 2, 2]))
        stories = [
            [versions[rng.choice(languages)][n] for n in rng.sample(range(10), rng.choice([1, 2, 2, 4, 8]))]
            for versions in rng.sample(list(translated.values()), rng.randint(3, 5))
        ]
        yield _pile(stories + rng.sample(lone, 4 * (len(languages) - 1)), rng.random() < 0.4, rng)


def _pile(stories: list[Articles], cut: bool, rng: random.Random) -> Pile:
    articles = [(str(event), each) for event, own in enumerate(stories) for each in own]
    rng.shuffle(articles)
    return [
        (
            event,
            Document(" ".join(each["text"].split()[:OPENING_WORDS]) if cut else each["text"], str(n), each["title"]),
        )
        for n, (event, each) in enumerate(articles)
    ]
