"""`summarize`, `brief` and `ask`: each is one call on a `Collection`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack, cast

from gistline.document import Source
from gistline.options import Analysis, AskOptions, Filters, Options, check
from gistline.reading.file_names import why_not_text
from gistline.results import Briefing, Summary

if TYPE_CHECKING:
    from gistline.collection import Collection

_NEED_A_COLLECTION = frozenset({"model", "known", *Filters.__annotations__})


def summarize(source: Source, **options: Unpack[Options]) -> Summary:
    """One summary of a text, a document or a list of them, in the authors' own sentences."""
    if reason := why_not_text(source):
        check(options)
        return Summary((), "", options.get("method") or "auto", reason)
    if _NEED_A_COLLECTION.isdisjoint(options):
        import gistline.summarizing.summary

        return gistline.summarizing.summary.summarize(source, **options)
    check(options)
    return _collection(source, options).summarize(**_choices(options))


def brief(source: Source, **options: Unpack[Options]) -> Briefing:
    """The issues of a text, a document or a list of them, ranked, and told in the authors' own sentences."""
    check(options)
    return _collection(source, options).brief(**_choices(options))


def ask(source: Source, question: str, **options: Unpack[AskOptions]) -> Summary:
    """The passages that answer a question, best first. If none does, the result is empty and has a `reason`."""
    check(options, AskOptions.__optional_keys__)
    return _collection(source, options).ask(question, **_choices(options))


def _collection(source: Source, options: Mapping[str, Any]) -> "Collection":
    from gistline.collection import Collection

    return Collection(source, **cast(Analysis, {name: options.get(name) for name in Analysis.__annotations__}))


def _choices(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name not in Analysis.__annotations__}
