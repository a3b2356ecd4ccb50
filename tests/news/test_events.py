"""What keeps two events apart, beyond the fitted networks."""

from types import SimpleNamespace

import numpy as np
import pytest

from gistline import Document
from gistline.index.core import Index
from gistline.index.units import whole
from gistline.news import events, judge, reports
from gistline.text.corpus import Corpus

QUAKE = (
    "An earthquake of magnitude seven struck the coast near {0} at dawn, seismologists in {1} said. "
    "Aftershocks shook {0} for hours, and rescuers from {1} dug through rubble for survivors. "
    "The tremor cracked the harbour wall in {0}, and the governor of {1} appealed for tents and blankets. "
) * 3
OTHERS = [
    "The orchestra in Velden opened its season with a symphony that Anna Roth wrote for brass and strings. " * 8,
    "Farmers in Karsk sold their barley to brewers, said Peter Lund, after a dry summer raised its price. " * 8,
]


class EvenOdds:
    def chances(self, features):
        return np.full(len(features), 0.5)


@pytest.mark.parametrize(("places", "chance"), [(("Orlen", "Tamsel"), 0.5), (("Dunmore", "Pellam"), 0.2)])
def test_full_articles_that_share_no_name_have_a_quarter_of_the_odds(monkeypatch, places, chance):
    monkeypatch.setattr(judge, "networks", lambda: {"articles": EvenOdds()})
    texts = [QUAKE.format("Orlen", "Tamsel"), QUAKE.format(*places) + OTHERS[0], *OTHERS]
    index = Index(Corpus([Document(text, str(n)) for n, text in enumerate(texts)]))
    pile = reports.reports_in(reports.similarity_of(index, whole(index.corpus, np.ones(4, np.bool_))))
    assert judge.Judge(pile)(np.arange(4), np.array([[0], [1]])).tolist() == [chance]


class BestReport:
    """A judge by which a group is as likely to continue the first article as its likeliest report is."""

    def __init__(self, chances):
        self.chances = np.array([0, *chances])
        self.reports = SimpleNamespace(links_between=lambda new, earlier: np.array([new, 0 * new]))

    def __call__(self, group, pairs):
        return np.array([self.chances[group == new].max() for new in pairs[1]])


def test_one_stray_report_does_not_make_its_story_continue():
    chances = [0.99, 0.1, 0.2, 0.9, 0.1, 0.6]
    assert events.continuations(BestReport(chances), np.array([0, 1, 1, 1, 2, 2, 2]), 1).tolist() == [[0], [2]]
