"""Selecting a day's sentences: those nearest to the centroid of its reports, by the words that were new that day."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

import numpy as np

from gistline.news.timelines.repeats import Chosen, Statement, paraphrases, revises
from gistline.news.timelines.story import Story
from gistline.news.timelines.vectors import Vectors
from gistline.results import Sentence
from gistline.summarizing.methods.auto.flaws import soundness
from gistline.support.arrays import Floats, Ints
from gistline.text import flags

OWN_OUTLET = 0.1
"""What a sentence's own outlet counts in the centroid. News is what others report too."""
NEXT_DAY = 0.5
"""What the next day's headlines count in it. What mattered is followed up, and some outlets are a day behind."""
FAMILIARITY_POWER = 0.5
"""A word loses this power of the share of earlier articles that opened on it."""
ALREADY_SAID = 0.5
"""What the words of a chosen sentence and its headline still count for the day's next sentence."""
LATEST_FIGURE = 1.4
"""A sentence that names the day and gives a number gains up to this factor, the later it was published."""
RIVAL = 0.4
"""A later report with other figures takes a sentence's place if it scores this share of it."""
SHORT_SENTENCE = 8
"""In words. A shorter sentence seldom stands alone, and scores less."""
LONG_SENTENCE = 45
"""A longer one scores less in proportion."""
FLAWED = 0.6
"""What a sentence keeps for each of these: it leans on the one before, says "I", asks, or tells of several days."""
OFF_QUERY = 0.5
"""What it keeps if neither it nor its neighbours hold the query."""
WEAKEST = 0.2
"""A further sentence for a day must score this share of the day's first."""
_SHORTLIST = 20  # sentences whose text is checked for flaws, which is slow


class Selector:
    """Selects sentences for a story's days, one day at a time. None repeats one that was selected before."""

    def __init__(self, story: Story) -> None:
        self._story, self._corpus = story, story.corpus
        self._chosen = Chosen()

    def select(self, day: int, count: int) -> tuple[Sentence, ...]:
        """Up to `count` sentences for a day, the best first."""
        return tuple(islice(self._sentences(day), count))

    def _sentences(self, day: int) -> Iterator[Sentence]:
        story, corpus = self._story, self._corpus
        candidates = story.sentences_on(day)
        count = len(candidates)
        if not count:
            return
        # Headlines are never quoted, but they say what the day was about.
        titles, next_titles = story.titles_on(day), story.titles_on(day + 1)
        members = np.concatenate([candidates, titles, next_titles])
        documents = corpus.sentence_documents[members]
        vectors = Vectors.of(corpus, members, story.idf)
        weights = np.repeat([1, NEXT_DAY], [count + len(titles), len(next_titles)])
        gains = vectors.centroid_shares(weights, story.outlets[documents], OWN_OUTLET)
        gains *= 1 - story.familiarity(vectors.terms, day) ** FAMILIARITY_POWER
        quality, opens = self._quality(candidates), story.positions[candidates] == 0
        articles = np.unique(documents, return_inverse=True)[1]
        moments = story.moments[documents]

        @cache
        def statement(place: int) -> Statement:
            return Statement(day, vectors.row(place), self._figures(members.item(place)))

        floor, shown, entries = 0.0, Chosen(), list[str]()
        while quality.any():
            totals = np.bincount(vectors.rows, gains)
            # An article's first sentence is read with its headline.
            headlines = np.bincount(articles[count:], totals[count:], len(members))[articles[:count]]
            best = self._best(candidates, (totals[:count] + opens * headlines) * quality)
            for place, score in best:
                if score <= floor:
                    return
                quality[place] = 0
                rivals = [other for other, own in best if own >= RIVAL * score and moments[other] > moments[place]]
                revisions = [other for other in rivals if revises(statement(other), statement(place))]
                latest = max(revisions, key=moments.__getitem__, default=place)
                # An article's first sentence is shown under its headline, so that must not repeat one of the day's.
                own_title = (documents[count : count + len(titles)] == documents[latest]).nonzero()[0] + count
                headline = statement(own_title.item(0)) if opens.item(latest) and len(own_title) else None
                if self._chosen.is_new(statement(latest)) and (not headline or shown.is_new(headline)):
                    if corpus.languages[documents.item(latest)] == "en":
                        parts = [*own_title[: bool(headline)], latest]
                        entry = " ".join(corpus.sentence_text(members.item(each)) for each in parts)
                        if paraphrases(entry, entries):
                            continue
                        entries.append(entry)
                    self._chosen.add(statement(latest))
                    shown.add(headline or statement(latest))
                    yield corpus.sentence(candidates.item(latest), score)
                    floor = floor or WEAKEST * score
                    said = vectors.terms[np.isin(articles[vectors.rows], articles[[place, latest]])]
                    gains[np.isin(vectors.terms, said)] *= ALREADY_SAID
                    break

    def _best(self, sentences: Ints, scores: Floats) -> list[tuple[int, float]]:
        """The places and scores of the best few sentences, in order, once their text has been looked at."""
        places = (-scores).argsort(kind="stable")[:_SHORTLIST].tolist()
        texts = (self._corpus.sentence_text(sentences.item(place)) for place in places)
        sound = [scores.item(place) * soundness(text, cased=True) for place, text in zip(places, texts, strict=True)]
        return sorted(zip(places, sound, strict=True), key=lambda pair: -pair[1])

    def _quality(self, sentences: Ints) -> Floats:
        """A factor for each sentence, by how well it would stand alone for one day."""
        story, corpus = self._story, self._corpus
        flaws = [
            corpus.needs_previous_sentence[sentences],
            corpus.marks[sentences] & flags.PERSONAL != 0,
            corpus.gaps[corpus.sentence_bounds[sentences + 1]] & flags.QUESTION != 0,
            story.days_named[sentences] > 1,
        ]
        quality: Floats = FLAWED ** np.sum(flaws, 0) / np.maximum(corpus.words[sentences] / LONG_SENTENCE, 1)
        quality *= np.minimum(corpus.words[sentences] / SHORT_SENTENCE, 1) ** 2
        moments, order = np.unique(story.moments[corpus.sentence_documents[sentences]], return_inverse=True)
        has_figure = (corpus.marks[sentences] & flags.QUANTITY != 0) & (story.days_named[sentences] > 0)
        quality *= LATEST_FIGURE ** (has_figure * (order + 1) / len(moments))
        if story.relevance:
            quality *= OFF_QUERY + (1 - OFF_QUERY) * story.relevance.sentences[sentences]
        return quality

    def _figures(self, sentence: int) -> set[int]:
        corpus = self._corpus
        tokens = slice(*corpus.sentence_bounds[sentence : sentence + 2])
        return set(corpus.terms[tokens][corpus.flags[tokens] & flags.QUANTITY != 0].tolist())
