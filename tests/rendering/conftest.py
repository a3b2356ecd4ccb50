"""Results built by hand, so that these tests depend on no method."""

from dataclasses import replace

import pytest

from gistline import Briefing, Change, Document, Issue, Sentence, Summary
from gistline.document import Skipped
from gistline.results import NOW, Cause, Flood, MixChange, Period, RatingChange


def _quote(document, text, **fields):
    start = document.text.index(text)
    return Sentence(text, document.id, start, start + len(text), **fields)


def _briefing(sources, issues, **fields):
    text = " ".join(sentence.text for issue in issues for sentence in issue.sentences)
    empty = dict.fromkeys(["reprints", "set_aside", "unassigned", "links", "skipped"], ())
    figures = {"method": "auto", "compression_ratio": 0.25, "information_loss": 0.1, "_search": lambda *_: []}
    return Briefing(issues=tuple(issues), text=text, sources=tuple(sources), **figures, **empty | fields)


@pytest.fixture
def make_briefing():
    return _briefing


@pytest.fixture
def summary_of():
    """The summary that is all of one text."""

    def make(text, **fields):
        document = Document(text, "a.txt")
        return Summary((_quote(document, text, **fields),), text, sources=(document,))

    return make


@pytest.fixture
def briefing():
    flood = Document("The river\nrose. Unquoted words.", "flood.txt", "Town floods")
    inquiry = Document("An inquiry began.", "inquiry.pdf")
    others = [Document("Other.", name) for name in ("copy.txt", "cup.txt", "bees.txt", "blank.txt")]
    told = (_quote(flood, "The river\nrose.", paragraph=2), _quote(inquiry, "An inquiry began.", paragraph=7, page=3))
    return _briefing(
        [flood, inquiry, *others],
        [
            Issue("Flood", ("river", "inquiry"), told, ("flood.txt", "inquiry.pdf", "copy.txt"), 0.5),
            Issue("Cup final", ("cup",), (), ("cup.txt",), 0.25),
        ],
        reprints=("copy.txt",),
        set_aside=("blank.txt",),
        unassigned=("bees.txt",),
        skipped=(Skipped("scan.pdf", "it holds no text"),),
    )


REVIEWS = [
    ("My downloads vanish.", 1),
    ("Nice icon, but the downloads are gone again.", 1),
    ("Saved episodes disappear.", 1),
    ("Please add a sleep timer.", 3),
    ("Please add a sleep timer.", 3),
    ("The sound is clear.", 5),
    ("Very clear sound.", 5),
    ("Downloading is slow.", 2),
    ("Downloads use much space.", 2),
    ("Meh", 3),
]


@pytest.fixture
def reviews():
    """Ten reviews. The budget misses one finding, and a theme and its finding have no rows."""
    rows = {
        n: Document(text, str(n), row=n, date=f"2031-07-{n - 1:02}", columns={"text": text, "stars": str(stars)})
        for n, (text, stars) in enumerate(REVIEWS, 2)
    }

    def code(id, label, own, quoted, **fields):
        stars = [int(rows[n].columns["stars"]) for n in own]
        sides = {"complaints": (1, 2), "praise": (4, 5)}
        fields |= {side: tuple(str(n) for n, s in zip(own, stars, strict=True) if s in sides[side]) for side in sides}
        fields |= {"rating": sum(stars) / len(stars) if own else None, "rated": len(own)}
        said = tuple(_quote(rows[n], rows[n].text) for n in quoted)
        return Issue(label, fields.pop("terms", ()), said, tuple(map(str, own)), len(own) / 10, id, **fields)

    def finding(id, kind, *own):
        return code(id, rows[own[0]].text, own, own[:1], kind=kind)

    vanish, slow = finding("vanish", "problem", 2, 3, 4), finding("slow", "problem", 9)
    timer, clear = finding("timer", "request", 5, 6), finding("clear", "praise", 7, 8)
    themes = [
        code("a", "Downloads", (2, 3, 4, 9, 10), (2, 10), terms=("download", "offline"), points=(vanish, slow)),
        code("b", "Playing", (5, 6, 7, 8), (5, 7), terms=("sound",), points=(timer, clear)),
        code("c", "Adverts", (), (), points=(code("ads", "Too many adverts.", (), (), kind="problem"),)),
    ]
    cues = {each.id: {id: (0, len(rows[int(id)].text)) for id in each.documents} for each in (slow, timer, clear)}
    cues["vanish"] = {"2": (0, 20), "3": (15, 44)}
    return _briefing(
        rows.values(),
        themes,
        kind="feedback",
        findings=(vanish, timer, clear, slow),
        general=("11",),
        problems=("a",),
        likes=("b",),
        rating=2.6,
        rated=10,
        scale=(1, 5),
        dates=("2031-07-01", "2031-07-10"),
        columns={"text": "text", "rating": "stars"},
        _cues=lambda id: cues.get(id, {}),
    )


@pytest.fixture
def month(reviews):
    """The same reviews as the third of three periods, in which everything has moved."""
    (downloads, playing, adverts), (vanish, timer, clear, slow) = reviews.issues, reviews.findings
    timer = replace(timer, status="new")
    return replace(
        reviews,
        issues=(downloads, replace(playing, points=(timer, clear)), adverts),
        findings=(vanish, timer, clear, slow),
        low_share=0.5,
        periods=(
            Period(("2031-05-01", "2031-05-31"), 100, 4.0, 0.1, {"vanish": 2, "clear": 40}),
            Period(("2031-06-01", "2031-06-30"), 200, 3.9, 0.2, {"a": 20, "vanish": 10, "clear": 80, "ads": 50}),
            Period(reviews.dates, 10, 2.6, 0.5, {"a": 5, "vanish": 3, "timer": 2, "clear": 2, "ads": 0}),
        ),
        changes=(
            Change(downloads, NOW, 0.5, 0.1),
            Change(vanish, NOW, 0.3, 0.05),
            Change(*adverts.points, NOW, 0, 0.25),
        ),
        rating_changes=(
            RatingChange(NOW, 2.6, 3.9, 0.5, 0.2, ("rating", "low_share"), (Cause(vanish, 0.3, 0.05, 0.6),)),
        ),
        mix_changes=(MixChange(NOW, "short", 0.6, 0.3, 4, (Change(clear, NOW, 0.2, 0.4),)),),
        floods=(Flood("Please add a sleep timer.", ("5", "6")),),
    )
