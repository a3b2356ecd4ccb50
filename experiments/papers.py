"""Rerun the experiments of Gong & Liu (2001) and Tang (2001), into docs/experiments.md."""

from experiments import gong_liu, pages, tang


def main() -> None:
    paths, docs = pages.arguments(__doc__, (*gong_liu.CORPORA, *tang.CORPORA))
    for paper in (gong_liu, tang):
        pages.update(docs / "experiments.md", paper.run(paths, docs / "images"))


if __name__ == "__main__":
    main()
