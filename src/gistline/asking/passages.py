"""Filling a budget with passages: sentences, with what they need to be understood, in their own layout."""

import re
from dataclasses import replace

from gistline.budgets.budget import Budget
from gistline.index.scoring import Scorer
from gistline.index.structure import CODE, HEADER, ITEM, LEAD_IN, PROSE, ROW, SUBHEADING
from gistline.results import Sentence
from gistline.text import flags
from gistline.text.copies import Copies
from gistline.text.scripts import flatten

_MOST_SHARE = 0.6
"""A sentence comes with its fullest context if they take at most this share of the budget."""
_MOST_IN_WHOLE = 200
"""A list, table or piece of code of more sentences is never quoted whole."""
_SHORT_LEAD_IN = 25
"""In words. A longer sentence before code is quoted with it only if it ends on a colon or there is ample room."""
_BARE_LEAD_IN = 15
"""In words. A sentence that ends on a colon and is no longer than this says little without what follows."""
_WORTHY_OPENING = 0.25
"""A sentence with less than this share of the next one's chance would bury it, and is a passage of its own."""
_CODE_REACHES = (8, 4, 2, 1, 0)
"""Of code that does not fit whole, so many sentences on each side of the best one are tried."""
_INDENT = re.compile(r"\n[ \t]")


class Passages:
    """The sentences taken so far. It never goes over its budget, and takes no sentence that repeats another."""

    def __init__(self, scorer: Scorer, budget: Budget) -> None:
        """`budget` is no ratio."""
        self._corpus, self._structure, self._budget = scorer.corpus, scorer.structure, budget
        self._scores: dict[int, float] = {}
        """The sentences taken, in the order of taking."""
        self._cut: dict[int, int] = {}
        """If not even the best sentence fits: how many of its characters do."""
        self._copies = Copies(scorer.corpus)
        self._seen: set[str] = set()
        # A line break takes a character or a token. What a tokenizer adds to any text is paid only once.
        overhead = budget.measure("") if budget.unit == "tokens" else 0
        self._extra = (budget.unit in ("chars", "tokens")) - overhead
        self._whole = self._room = budget.limit + self._extra

    @property
    def taken(self) -> list[int]:
        return list(self._scores)

    def has_room_for(self, index: int) -> bool:
        """Whether a sentence is taken already or may fit, by its number of words."""
        size = 1 if self._budget.unit == "sentences" else max(self._corpus.words.item(index), 1)
        return index in self._scores or size <= self._room

    def offer(self, index: int, score: float) -> None:
        """Take a sentence with as much of its context as fits. The first that is offered is cut if it must be."""
        corpus, role = self._corpus, self._structure.roles.item(index)
        is_new = index not in self._scores
        if is_new and role != ROW and self._text(index).casefold() in self._seen:
            return
        for sentences, share in self._choices(index, role):
            texts = {each: self._text(each) for each in sentences if each >= 0 and each not in self._scores}
            size = sum(self._budget.measure(text) + self._extra for text in texts.values())
            if size <= min(self._room, share * self._whole):
                if not is_new or role >= ROW or self._copies.add(index):
                    self._room -= size
                    self._seen.update(map(str.casefold, texts.values()))
                    self._scores |= {each: max(score, self._scores.get(each, 0)) for each in (index, *texts)}
                return
        if not self._scores:
            self._cut[index] = self._budget.start_of(corpus.text[slice(*self._span(index))])
            self._scores[index], self._room = score, 0

    def _choices(self, index: int, role: int) -> list[tuple[list[int], float]]:
        """The ways to quote a sentence, fullest first, each with the share of the budget that it may take."""
        above, is_best = self._structure.above, not self._scores
        lead_in, most = above.item(LEAD_IN, index), 1 if is_best else _MOST_SHARE
        # Only the best is worth showing alone if it is a row, code, or a sentence that announces something.
        alone = [([index], 1.0)] * (is_best or (role < ROW and not self._is_cut_off(index)))
        announced = lead_in if lead_in >= 0 and self._announces(lead_in) else -1
        if role == CODE:
            short = lead_in if lead_in >= 0 and self._corpus.words.item(lead_in) <= _SHORT_LEAD_IN else announced
            run = self._run(index)
            whole = [([lead_in, *run], most), ([short, *run], most)]
            if not is_best:
                return whole if self._is_nested(index) else [*whole, ([lead_in, index], 1)]
            parts = [([short, *(each for each in run if abs(each - index) <= reach)], most) for reach in _CODE_REACHES]
            return [*whole, *parts, *alone]
        if role == ROW:
            rows = [above.item(HEADER, index), above.item(SUBHEADING, index), index]
            return [([announced, *rows], most), (rows, 1), *alone]
        after = index + 1
        introduces = after < above.shape[1] and above.item(LEAD_IN, after) == index
        if introduces and (self._structure.roles.item(after) == CODE or self._announces(index)):
            run = self._run(after)
            return [([index, *run], most), ([index, *run[:2]], 1), ([index, after], 1), *alone]
        return [([announced, index], _MOST_SHARE), *alone] if announced >= 0 else alone

    def _announces(self, index: int) -> bool:
        """Whether a sentence belongs with what follows: it ends on a colon, or is a note such as "(In millions)"."""
        text = self._text(index)
        return text.endswith((":", "：")) or (text.startswith("(") and text.endswith(")"))

    def _is_cut_off(self, index: int) -> bool:
        """Whether a sentence is a short one that ends on a colon, and what it announces has not been taken."""
        is_short = self._corpus.lengths.item(index) <= _BARE_LEAD_IN
        return is_short and index + 1 not in self._scores and self._text(index).endswith((":", "："))

    def _is_nested(self, index: int) -> bool:
        """Whether code has indented lines. Then a line makes no sense alone, as one of a list of commands does."""
        start, end = self._structure.block_spans[self._structure.blocks.item(index)].tolist()
        return _INDENT.search(self._corpus.text, start, end) is not None

    def _run(self, index: int) -> list[int]:
        run = self._structure.run_of(index)
        return list(run) if len(run) <= _MOST_IN_WHOLE else [index]

    def _span(self, index: int) -> tuple[int, int]:
        """Where a sentence lies in the corpus's text. Code and rows take in the marks on their lines."""
        corpus, blocks = self._corpus, self._structure.blocks
        start, end = corpus.starts.item(index), corpus.ends.item(index)
        if self._structure.roles.item(index) >= ROW:
            block = blocks.item(index)
            low, high = self._structure.block_spans[block].tolist()
            opens = not index or blocks.item(index - 1) != block
            closes = index + 1 == len(blocks) or blocks.item(index + 1) != block
            start = low if opens else max(corpus.text.rfind("\n", low, start) + 1, low)
            end = high if closes or (line_end := corpus.text.find("\n", end, high)) < 0 else line_end
        return start, start + self._cut[index] if index in self._cut else end

    def _text(self, index: int) -> str:
        text = self._corpus.text[slice(*self._span(index))]
        return text if self._structure.roles.item(index) >= ROW else flatten(text)

    def finish(self) -> tuple[tuple[Sentence, ...], str]:
        """The passages, best first, and their text, with each on a new line."""
        while True:
            passages = self._passages()
            text = "\n".join(each.text if each.kind in ("code", "row") else flatten(each.text) for each in passages)
            # Sizes need not add up, so the whole text is measured.
            if self._budget.unit == "sentences" or self._budget.measure(text) <= self._budget.limit:
                return passages, text
            index, score = self._scores.popitem()
            if not self._scores:
                # A cut was measured with its white space collapsed, and code keeps its own.
                self._scores[index], self._cut[index] = score, len(text) - 1

    def _passages(self) -> tuple[Sentence, ...]:
        """The parts of one table, list or piece of code stay together and in order, after their lead-in."""
        above, openers = self._structure.above, self._structure.openers
        groups: list[list[list[int]]] = []
        last = -1
        for index in sorted(self._scores):
            in_one_run = self._structure.roles.item(index) != PROSE and openers.item(index) == openers.item(last)
            if groups and self._continues(last, index):
                groups[-1][-1].append(index)
            elif groups and (in_one_run or above.item(LEAD_IN, index) == last):
                groups[-1].append([index])
            else:
                groups.append([[index]])
            last = index
        passages = [[self._passage(run) for run in group] for group in groups]
        passages.sort(key=lambda group: -max(passage.score for passage in group))
        return tuple(passage for group in passages for passage in group)

    def _continues(self, last: int, index: int) -> bool:
        """Whether two sentences make one slice."""
        roles, blocks = self._structure.roles, self._structure.blocks
        if blocks.item(index) != blocks.item(last):
            return False
        is_counted = self._budget.unit == "sentences"
        if roles.item(index) >= ROW:
            return (last + 1 == index and not is_counted) or self._span(last)[1] > self._span(index)[0]
        if is_counted or last + 1 < index or self._corpus.opens_paragraph.item(index) or roles.item(index) == ITEM:
            return False
        corpus = self._corpus
        refers_back = corpus.first_flags.item(index) & (flags.REFERS | flags.POINTS)
        if self._scores[last] < _WORTHY_OPENING * self._scores[index] and not refers_back:
            return False
        number = corpus.sentence_documents.item(last)
        offset = corpus.offsets.item(number)
        return (
            not corpus.documents[number]
            .text[corpus.ends.item(last) - offset : corpus.starts.item(index) - offset]
            .strip()
        )

    def _passage(self, run: list[int]) -> Sentence:
        corpus, role = self._corpus, self._structure.roles.item(run[0])
        first = corpus.sentence(run[0], max(map(self._scores.__getitem__, run)))
        if len(run) == 1 and role < ROW and not self._cut:
            return first
        number = corpus.sentence_documents.item(run[0])
        document, offset = corpus.documents[number], corpus.offsets.item(number)
        start, end = self._span(run[0])[0] - offset, self._span(run[-1])[1] - offset
        kind = "code" if role == CODE else "row" if role == ROW else first.kind
        return replace(first, text=document.text[start:end], start=start, end=end, kind=kind, cut=bool(self._cut))
