"""Compare the methods that fit nothing to data, by kind of text, into docs/methods.md."""

from statistics import fmean

from experiments import pages
from gistline.evaluation import evaluate
from gistline.options import Options
from gistline.summarizing.methods import METHODS

# Each budget is about the length of the corpus's references.
KINDS: dict[str, dict[str, Options]] = {
    "A news article": {"cnn": {"words": 50}, "news_writers": {"words": 60}},
    "Many articles": {"duc2003": {"words": 100}, "duc2007": {"words": 250}, "multinews": {"words": 230}},
    "A paper": {"pubmed": {"words": 200}, "scisummnet": {"words": 110}},
    "Reviews": {"opinosis": {"words": 25}},
    "Mail": {"bc3": {"words": 130}},
    "A meeting": {"qmsum": {"words": 120}},
    "A story": {"squality": {"words": 400}},
    "Chinese news": {"newsbench_zh": {"chars": 140}, "xlsum_zh": {"chars": 100}},
}


def main() -> None:
    paths, docs = pages.arguments(__doc__, (name for corpora in KINDS.values() for name in corpora))
    # `auto` was fitted to these corpora, so its figures here would flatter it.
    methods = [name for name in METHODS if name != "auto"]
    rows = [[f"`{method}`"] for method in methods]
    for corpora in KINDS.values():
        reports = [evaluate(paths[name], methods, **budget) for name, budget in corpora.items()]
        scores = [round(100 * fmean(r.systems[name]["rouge2"]["f"].mean for r in reports), 1) for name in methods]
        for row, score in zip(rows, scores, strict=True):
            row.append(f"**{score}**" if score == max(scores) else str(score))
    pages.update(docs / "methods.md", {"which-method": pages.table(["Method", *KINDS], rows)})


if __name__ == "__main__":
    main()
