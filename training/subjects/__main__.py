"""Fit the judge of watched subjects, and measure it on each day with that day left out.

    python -m training.subjects DATA [--write] [--unlabelled]

labels.json is model-labelled. For each day and subject it has the hashes of the items that a reader who watched the
subject would want ("yes"), would not ("no"), or might ("unsure", which are left out). The items that were read are
those nearest to the subject by the encoder, the word vectors and BM25, and any other that the judge chose.
"""

import json
import sys
import tarfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from gistline import Collection, read
from gistline.grouping import scope
from gistline.grouping.known import fingerprint
from gistline.news import subjects

LABELS = Path(__file__).with_name("labels.json")
HASH_DIGITS = 8
INVERSE_PENALTY = 100


class Case(NamedTuple):
    day: str
    name: str
    subject: subjects.Subject
    keys: np.ndarray
    """Each article's hash."""
    labels: dict[str, str]
    articles: subjects.Articles
    stories: np.ndarray
    """Each article's story in the briefing, or a number of its own."""

    def labelled(self, *labels: str) -> np.ndarray:
        return np.isin(self.keys, [key for label in labels for key in self.labels[label].split()])


def cases(data: Path) -> Iterator[Case]:
    for day, labelled in json.loads(LABELS.read_text("utf-8")).items():
        with TemporaryDirectory() as work, tarfile.open(data / f"{day.partition('/')[0]}.tar.gz") as archive:
            archive.extractall(work, filter="data")
            collection = Collection(read(Path(work, day)))
        units = scope.ungrouped(collection._index, {}).units
        documents = [collection.documents[each] for each in units.documents]
        keys = np.array([fingerprint(each)[:HASH_DIGITS] for each in documents])
        story = {id: issue.id for issue in collection.brief().issues for id in issue.documents}
        stories = np.array([story.get(each.id, each.id) for each in documents])
        articles = subjects.Articles(collection._index, units)
        for name, labels in labelled.items():
            yield Case(day, name, subjects.Subject(articles, name), keys, labels, articles, stories)


def examples(case: Case) -> tuple[subjects.Features, np.ndarray]:
    judged = case.subject.candidates[case.labelled("yes", "no")[case.subject.candidates]]
    return case.subject.features(judged, english=True), case.labelled("yes")[judged]


def fitted(parts: list[tuple[subjects.Features, np.ndarray]]) -> subjects.Weights:
    truth, weights = np.concatenate([labels for _, labels in parts]), {}
    for model, left_out in (("english", {"bias"}), ("words", {"bias", "reranker"})):
        names = [name for name in parts[0][0] if name not in left_out]
        table = np.column_stack([np.concatenate([features[name] for features, _ in parts]) for name in names])
        fit = LogisticRegression(C=INVERSE_PENALTY, max_iter=5000).fit(table, truth)
        values = [*fit.intercept_.round(3).tolist(), *fit.coef_[0].round(3).tolist()]
        weights[model] = dict(zip(["bias", *names], values, strict=True))
    return weights


def tally(case: Case, chosen: np.ndarray) -> Counter[str]:
    """An unlabelled choice counts as wrong. A story is wanted if one of its articles is."""
    wanted, unsure = case.labelled("yes"), case.labelled("unsure")
    told, needed = set(case.stories[chosen]), set(case.stories[wanted])
    told -= set(case.stories[unsure]) - needed
    is_empty = not (wanted | unsure).any()
    return Counter(
        right=len(told & needed),
        told=len(told),
        needed=len(needed),
        empty=is_empty,
        said_empty=is_empty and not told,
        present=bool(needed),
        reached=bool(told & needed),
    )


def main(data: Path, flags: list[str]) -> None:
    every = list(cases(data))
    parts = list(map(examples, every))
    totals = {name: Counter[str]() for name in ("judge", "its words in a row", "query=")}
    for day in dict.fromkeys(case.day for case in every):
        weights = fitted([part for case, part in zip(every, parts, strict=True) if case.day != day])
        for case in (case for case in every if case.day == day):
            index, units, chosen = case.articles.index, case.articles.units, case.subject.about(weights)
            relevance = index.scorer.match(case.name)
            in_a_row = units.mentions([index.phrases.find(case.name)]) > 0
            choices = chosen, in_a_row, relevance.about(units.of, len(units)) & relevance.bears
            for total, choice in zip(totals.values(), choices, strict=True):
                total.update(tally(case, choice))
            if "--unlabelled" in flags:
                for each in (chosen & ~case.labelled("yes", "no", "unsure")).nonzero()[0]:
                    print(day, case.name, case.keys[each], case.articles.opening(each)[:160], sep="\t")
    for name, total in totals.items():
        print(
            f"{name}: precision {total['right'] / total['told']:.2f} of {total['told']} stories,",
            f"recall {total['right'] / total['needed']:.2f} of {total['needed']};",
            f"a right story for {total['reached']} of {total['present']} subjects with one,",
            f"nothing for {total['said_empty']} of {total['empty']} with none",
        )
    if "--write" in flags:
        subjects.WEIGHTS.write_text(json.dumps(fitted(parts), indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
