"""Filling a budget with passages: sentences, with what they need to be understood, in their own layout."""

from dataclasses import replace

from gistline.budget import Budget
from gistline.index.scoring import Scorer
from gistline.index.structure import CODE, HEADER, ITEM, LEAD_IN, PROSE, ROW, SUBHEADING
from gistline.results import Sentence
from gistline.text.copies import Copies
from gistline.text.scripts import flatten

_WHOLE_SHARE = 0.6
"""A whole list, table or piece of code is quoted if it takes at most this share of the budget."""
_MOST_IN_WHOLE = 200
"""A longer one, in sentences, is not tried."""
_SHORTEST_CUT = 0.3
"""The start of a sentence is worth quoting if it is at least this share of it."""
_LEAST_CUT_WORDS = 12


class Passages:
    """The sentences taken so far. It never goes over its budget, and takes no sentence that repeats another."""

    def __init__(self, scorer: Scorer, budget: Budget) -> None:
        """`budget` is no ratio."""
        self._corpus, self._structure, self._budget = scorer.corpus, scorer.structure, budget
        self._scores: dict[int, float] = {}
        """The sentences taken, in the order of taking."""
        self._cuts: dict[int, int] = {}
        """How many characters are kept of a sentence that is cut."""
        self._copies = Copies(scorer.corpus)
        self._seen: set[str] = set()
        # A line break takes a character and about a token, and the last passage needs none.
        self._break = int(budget.unit in ("chars", "tokens"))
        self._overhead = budget.measure("") if budget.unit == "tokens" else 0
        self.room = budget.limit + self._break - self._overhead

    def __bool__(self) -> bool:
        return bool(self._scores)

    def offer(self, index: int, score: float) -> None:
        """Take a sentence with as much of its context as fits; failing that, perhaps its start."""
        role = self._structure.roles.item(index)
        if index not in self._scores and role != ROW:
            folded = self._text(index).casefold()
            if folded in self._seen or (role != CODE and not self._copies.add(index)):
                return
            self._seen.add(folded)
        for sentences, share in self._choices(index):
            new = [each for each in dict.fromkeys(sentences) if each >= 0 and each not in self._scores]
            size = sum(self._budget.measure(self._text(each)) + self._break - self._overhead for each in new)
            if size <= min(self.room, share * (self._budget.limit + self._break)):
                self.room -= size
                self._seen.update(self._text(each).casefold() for each in new)
                for each in [index, *new]:
                    self._scores[each] = max(score, self._scores.get(each, 0))
                return
        if index not in self._scores and (not self or role <= ITEM):
            self._cut(index, score)

    def _choices(self, index: int) -> list[tuple[list[int], float]]:
        """The ways to quote a sentence, fullest first, each with the share of the budget that it may take."""
        structure, role = self._structure, self._structure.roles.item(index)
        lead_in = structure.above.item(LEAD_IN, index)
        alone = [([index], 1.0)] if role < ROW or not self else []
        if role == CODE:
            return [([lead_in, *self._run(index)], _WHOLE_SHARE), ([lead_in, index], 1), *alone]
        if lead_in >= 0 and not self._announces(lead_in):
            lead_in = -1
        if role == ROW:
            rows = [structure.above.item(HEADER, index), structure.above.item(SUBHEADING, index), index]
            return [([lead_in, *rows], _WHOLE_SHARE), (rows, 1), *alone]
        following = index + 1
        introduces = following < len(self._corpus) and structure.above.item(LEAD_IN, following) == index
        if introduces and (structure.roles.item(following) == CODE or self._announces(index)):
            run = self._run(following)
            return [
                ([index, *run], 1 if not self else _WHOLE_SHARE),
                ([index, *run[:2]], 1),
                ([index, following], 1),
                *alone,
            ]
        return [([lead_in, index], _WHOLE_SHARE), *alone] if lead_in >= 0 else alone

    def _announces(self, index: int) -> bool:
        """Whether a sentence belongs with what follows: it ends on a colon, or is a note such as "(In millions)"."""
        text = self._text(index)
        return text.endswith((":", "：")) or (text.startswith("(") and text.endswith(")"))

    def _run(self, index: int) -> list[int]:
        """The sentences of the list, table or code that holds one."""
        run = self._structure.run_of(index)
        return list(run) if len(run) <= _MOST_IN_WHOLE else [index]

    def _cut(self, index: int, score: float) -> None:
        text, room = self._corpus.text[slice(*self._span(index))], self.room - self._break + self._overhead
        if self._budget.unit == "sentences" or (self and room < _SHORTEST_CUT * self._budget.measure(flatten(text))):
            return
        kept = self._budget._replace(limit=room).start_of(text)
        if not self or kept * self._corpus.words.item(index) >= _LEAST_CUT_WORDS * len(text):
            self._scores[index], self._cuts[index], self.room = score, kept, 0

    def _span(self, index: int) -> tuple[int, int]:
        """Where a sentence lies in the corpus's text. Code and rows take in the marks on their lines."""
        corpus, blocks = self._corpus, self._structure.blocks
        start, end = corpus.starts.item(index), corpus.ends.item(index)
        if self._structure.roles.item(index) >= ROW:
            low, high = self._structure.block_spans[blocks.item(index)].tolist()
            opens = not index or blocks.item(index - 1) != blocks.item(index)
            closes = index + 1 == len(blocks) or blocks.item(index + 1) != blocks.item(index)
            start = low if opens else max(corpus.text.rfind("\n", low, start) + 1, low)
            end = high if closes or (line_end := corpus.text.find("\n", end, high)) < 0 else line_end
        return start, start + self._cuts[index] if index in self._cuts else end

    def _text(self, index: int) -> str:
        text = self._corpus.text[slice(*self._span(index))]
        return text if self._structure.roles.item(index) >= ROW else flatten(text)

    def finish(self) -> tuple[tuple[Sentence, ...], str]:
        """The passages, best first, and their text, with each on a new line."""
        while True:
            passages = self._passages()
            text = "\n".join(each.text if each.kind in ("code", "row") else flatten(each.text) for each in passages)
            # Sizes need not add up, so the whole text is measured.
            if self._budget.unit == "sentences" or not self or self._budget.measure(text) <= self._budget.limit:
                return passages, text
            self._scores.popitem()

    def _passages(self) -> tuple[Sentence, ...]:
        """Sentences that follow one another, or are of one table, list or piece of code, stay in their order."""
        lead_ins, openers = self._structure.above[LEAD_IN], self._structure.openers
        groups: list[list[list[int]]] = []
        last = -1
        for index in sorted(self._scores):
            if groups and self._continues(last, index):
                groups[-1][-1].append(index)
            elif groups and (
                lead_ins.item(index) == last
                or (self._structure.roles.item(index) != PROSE and openers.item(index) == openers.item(last))
            ):
                groups[-1].append([index])
            else:
                groups.append([[index]])
            last = index
        passages = [[self._passage(run) for run in group] for group in groups]
        passages.sort(key=lambda group: -max(passage.score for passage in group))
        return tuple(passage for group in passages for passage in group)

    def _continues(self, last: int, index: int) -> bool:
        """Whether two sentences make one slice."""
        if self._budget.unit == "sentences" or last in self._cuts:
            return False
        roles, blocks = self._structure.roles, self._structure.blocks
        if roles.item(index) >= ROW:
            touches = last + 1 == index or self._span(last)[1] >= self._span(index)[0]
            return touches and blocks.item(index) == blocks.item(last)
        same_paragraph = last + 1 == index and not self._corpus.opens_paragraph.item(index)
        return same_paragraph and roles.item(index) == PROSE and roles.item(last) <= ITEM

    def _passage(self, run: list[int]) -> Sentence:
        corpus, role = self._corpus, self._structure.roles.item(run[0])
        first = corpus.sentence(run[0], max(map(self._scores.__getitem__, run)))
        number = corpus.sentence_documents.item(run[0])
        document, offset = corpus.documents[number], corpus.offsets.item(number)
        start, end = self._span(run[0])[0] - offset, self._span(run[-1])[1] - offset
        kind = "code" if role == CODE else "row" if role == ROW else first.kind
        return replace(first, text=document.text[start:end], start=start, end=end, kind=kind, cut=run[-1] in self._cuts)
