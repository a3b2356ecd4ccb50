"""Rerun the experiments of Gong & Liu (2001) and Tang (2001), into results.md."""

from experiments import gong_liu, pages, tang


def main() -> None:
    paths, folder = pages.arguments(__doc__, (*gong_liu.CORPORA, *tang.CORPORA), "experiments")
    for paper in (gong_liu, tang):
        pages.update(folder / "results.md", paper.run(paths, folder))


if __name__ == "__main__":
    main()
