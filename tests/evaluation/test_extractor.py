import runpy
from pathlib import Path

extract = runpy.run_path(str(Path(__file__).parents[2] / "experiments/extractor.py"))["extract"]


def test_single_stems_expand_to_their_best_phrase_as_most_often_written():
    # "solar" occurs 4 times and "solar panel" 3 times, which the factor for two words lifts above it.
    text = "Solar Panels on a roof. The solar panels. A solar panel on the roof. It is solar. The Danube."
    assert extract(text) == ["solar panels", "roof", "Danube"]


def test_an_early_word_beats_a_more_frequent_late_one():
    assert extract("Oak. " + "It is. " * 300 + "Elm. Elm. Elm.", 1) == ["Oak"]
