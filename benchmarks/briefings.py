"""Does a briefing of a shuffled pile find the stories that were put into it?

Usage: python -m benchmarks.briefings DATA WORK
DATA holds the corpora named below as NAME.jsonl.gz. WORK is where `training.events` left its judges, so that no pile is
briefed by one that was fitted to its articles. docs/stories.md defines the three measures.
"""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean
from typing import Any

from gistline import Briefing, Document, brief
from training.data import records
from training.events import piles

PILES = 40
OPENING_WORDS = 40
Sets = list[list[dict[str, Any]]]
"""Articles, set by set."""


def news(large: Sets, small: Sets, rng: random.Random) -> Sets:
    """3 to 14 stories of 2 to 10 articles, half of them from `large`, and as many lone articles."""
    count = rng.randint(3, 14)
    chosen = rng.sample(large, count // 2) + rng.sample(small, 2 * count - count // 2)
    sizes = [rng.randint(2, 10) if place < count else 1 for place in range(2 * count)]
    return [rng.sample(story, min(size, len(story))) for story, size in zip(chosen, sizes, strict=True)]


def topics(sets: Sets, lone: Sets, most: int, rng: random.Random) -> Sets:
    """3 to `most` stories of 2 to 10 articles, and as many lone articles if there are any."""
    chosen = [rng.sample(story, rng.randint(2, 10)) for story in rng.sample(sets, rng.randint(3, most))]
    return chosen + rng.sample(lone, min(len(chosen), len(lone)))


def openings(sets: Sets) -> Sets:
    """A pile with each article cut to the length of a feed item."""
    return [[each | {"text": " ".join(each["text"].split()[:OPENING_WORDS])} for each in own] for own in sets]


def two_languages(first: Sets, second: Sets, lone: Sets, rng: random.Random) -> Sets:
    """3 to 5 stories with 1 to 4 articles in each of two translations, no article in both, and some lone articles."""
    stories = []
    for one, other in rng.sample(list(zip(first, second, strict=True)), rng.randint(3, 5)):
        places = rng.sample(range(len(one)), 8)
        stories.append([one[n] for n in places[: rng.randint(1, 4)]] + [other[n] for n in places[-rng.randint(1, 4) :]])
    return stories + rng.sample(lone, 2 * len(stories))


def measures(briefing: Briefing, truth: dict[str, int]) -> tuple[float, float, float]:
    """Grouping, coverage and purity."""
    homes: dict[str, tuple[float, object]] = {id: (1.0, id) for id in truth}
    sizes, covered, pure = Counter(truth.values()), set(), []
    for issue in briefing.issues:
        for place, id in enumerate(issue.documents):
            if place / len(issue.documents) < homes[id][0]:
                homes[id] = place / len(issue.documents), issue.id + "\n"
        main, held = Counter(truth[id] for id in issue.documents).most_common(1)[0]
        own = [truth[sentence.document] == main for sentence in issue.sentences]
        pure += own
        if any(own) and held > len(issue.documents) / 2 and held >= sizes[main] / 2:
            covered.add(main)
    cells = Counter((truth[id], home) for id, (_, home) in homes.items())
    groups = Counter(home for _, home in homes.values())
    precision = sum(count**2 / groups[home] for (_, home), count in cells.items()) / len(truth)
    recall = sum(count**2 / sizes[story] for (story, _), count in cells.items()) / len(truth)
    coverage = fmean(story in covered for story, size in sizes.items() if size > 1)
    return 2 * precision * recall / (precision + recall), coverage, fmean(pure)


def scores(make: Callable[[random.Random, int], Sets], work: Path) -> Iterator[tuple[float, float, float]]:
    for seed in range(PILES):
        rng, half = random.Random(f"pile {seed}"), seed % 2
        piles.use(piles.fold(work, half))
        pile = [(story, text) for story, texts in enumerate(make(rng, half)) for text in texts]
        rng.shuffle(pile)
        documents = [Document(text["text"], str(n), text.get("title")) for n, (_, text) in enumerate(pile)]
        yield measures(brief(documents), {str(n): story for n, (story, _) in enumerate(pile)})


def main(folder: Path, work: Path) -> None:
    def sets(*names: str, language: str | None = None) -> Sets:
        cases = (case for name in names for case in records(folder, name))
        return [case["documents"] for case in cases if not language or case["language"] == language]

    english = [piles.news_stories(folder, half) for half in range(2)]
    broad = sets("duc2006"), sets("news_writers")
    chinese = sets("kp_ins_multidoc_zh"), sets("newsbench_zh")
    others = {language: sets("multiling2011_other", language=language) for language in ("el", "fr", "he")}
    both = sets("multiling2011"), others["fr"], sets("news_writers", "orangesum_fr")
    kinds = {
        "English news": lambda rng, half: news(*english[half], rng),
        "its first 40 words": lambda rng, half: openings(news(*english[half], rng)),
        "broad topics": lambda rng, _: topics(*broad, 14, rng),
        "Chinese news": lambda rng, _: topics(*chinese, 7, rng),
        "Greek, French or Hebrew": lambda rng, _: topics(rng.choice([*others.values()]), [], 5, rng),
        "English and French": lambda rng, _: two_languages(*both, rng),
    }
    for kind, make in kinds.items():
        means = (f"{fmean(column):.3f}" for column in zip(*scores(make, work), strict=True))
        print(kind, *means, sep="\t", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
