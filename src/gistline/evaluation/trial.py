"""One case, put to each system and scored."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache, cached_property
from typing import Any, NamedTuple, cast

import gistline
from gistline.budgets.budget import ONE_SENTENCE, Budget
from gistline.errors import InputError, OptionError
from gistline.evaluation import coverage, extracts
from gistline.evaluation.cases import Case, Output, blaming, check_extract
from gistline.evaluation.overlap import rouge
from gistline.evaluation.scores import Score
from gistline.evaluation.tokens import language_of
from gistline.options import BUDGETS, Options, TextOptions
from gistline.results import Summary
from gistline.summarizing.methods import METHODS
from gistline.summarizing.summary import summary_of
from gistline.text.corpus import Corpus
from gistline.text.languages import code_of
from gistline.text.scripts import flatten

Figures = dict[str, Score | float]


class Method(NamedTuple):
    """One of Gistline's methods, with its budget and the options that it honours."""

    name: str
    budget: Budget
    options: Options


class Trial:
    """A case, analysed once for all the systems."""

    def __init__(self, case: Case, options: Options, *, stem: bool, count: int | None) -> None:
        self._case, self._stem, self._count = case, stem, count
        chosen: dict[str, Any] = {name: options.get(name) for name in TextOptions.__annotations__}
        if case.language and not chosen["language"]:
            with suppress(OptionError):  # A language that has no stemmer here is still scored.
                chosen["language"] = code_of(case.language)
        self._text_options = cast(TextOptions, chosen)
        texts = [*case.references, *(document.text[:2000] for document in case.documents[:3])]
        texts += [phrase[0] for phrase in case.keyphrases]
        self._language: str = chosen["language"] or ("und" if case.language else language_of(texts))

    def run(self, method: Method) -> Figures:
        """Score one of Gistline's methods."""
        case = self._case
        if not case.documents:
            raise InputError('There is nothing to summarize; give "documents", or score summaries made elsewhere.')
        options = method.options.copy()
        if case.query and "query" in METHODS[method.name]:
            options["query"] = case.query

        @cache
        def choose(size: int) -> list[int]:
            corpus, numbers = self._own_sentences
            summary = summary_of(corpus, method.name, ONE_SENTENCE._replace(limit=size), options)
            return [numbers.get((sentence.document, sentence.start), -1) for sentence in summary.sentences]

        figures = self._of_summary(_lines(summary_of(self._corpus, method.name, method.budget, options)))
        return figures | self._of_extracts(choose) | self._of_phrases(self._phrases(method))

    def judge(self, output: Output) -> Figures:
        """Score another system's output."""
        figures: Figures = {} if output.summary is None else self._of_summary(output.summary)
        if (ranking := output.extract) is not None:
            with blaming(output.place):
                check_extract(ranking, self._case.sentences)
            figures |= self._of_extracts(lambda size: ranking[:size])
        return figures | self._of_phrases(output.keyphrases)

    @cached_property
    def _corpus(self) -> Corpus:
        return Corpus(self._case.documents, self._text_options)

    @cached_property
    def _own_sentences(self) -> tuple[Corpus, dict[tuple[str, int], int]]:
        documents, numbers = extracts.with_own_sentences(self._case)
        return Corpus(documents, self._text_options), numbers

    def _of_summary(self, summary: str) -> Figures:
        figures: Figures = {}
        if self._case.references:
            figures |= rouge(summary, self._case.references, language=self._language, stem=self._stem)
        if self._case.documents:
            figures["compression_ratio"] = coverage.compression_ratio(summary, self._case.documents)
            figures["information_loss"] = coverage.loss_in(self._corpus, summary)
        return figures

    def _of_extracts(self, choose: Callable[[int], Collection[int]]) -> Figures:
        targets = extracts.targets(self._case.extracts)
        return {name: extracts.extract_score(choose(len(target)), target) for name, target in targets.items()}

    def _of_phrases(self, phrases: Sequence[str] | None) -> Figures:
        if phrases is None or not self._case.keyphrases:
            return {}
        score = coverage.keyphrase_score(phrases[: self._count], self._case.keyphrases, language=self._language)
        return {"keyphrases": score}

    def _phrases(self, method: Method) -> list[str] | None:
        """A method's key phrases, if it has any and the case asks for them."""
        case = self._case
        count = self._count or len(case.keyphrases)
        if case.keyphrases and method.name == "auto":
            return [phrase.text for phrase in gistline.keyphrases(case.documents, count=count, **self._text_options)]
        if case.keyphrases and method.name == "concept-space":
            options: dict[str, Any] = {**method.options, **self._text_options}
            for name in (*BUDGETS, "count_tokens"):
                options.pop(name, None)
            issues = gistline.brief(case.documents, **options).issues
            return list(dict.fromkeys(term for issue in issues for term in issue.terms))[:count]
        return None


def _lines(summary: Summary) -> str:
    return "\n".join(flatten(sentence.text) for sentence in summary.sentences)
