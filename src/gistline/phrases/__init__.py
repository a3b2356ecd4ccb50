"""Key phrases: find the candidates, describe them, score them with a small network, and drop near-repeats."""

from typing import Unpack

from gistline.document import Source
from gistline.errors import InputError
from gistline.options import TextOptions, check
from gistline.phrases import candidates, features, model
from gistline.phrases.choosing import choose
from gistline.reading.file_names import why_not_text
from gistline.reading.sources import documents_of
from gistline.results import Keyphrase
from gistline.text.corpus import Corpus

__all__ = ["keyphrases"]

_DEFAULT_COUNT = 10
_CANDIDATES_PER_PHRASE = 10  # so that a long list is still full once near-repeats are dropped


def keyphrases(source: Source, count: int | None = _DEFAULT_COUNT, **options: Unpack[TextOptions]) -> list[Keyphrase]:
    """The `count` likeliest key phrases of a text, a document or a list of them, best first and as written.

    There are fewer if the source has fewer distinct phrases.
    """
    check({"count": count, **options}, {"count", *TextOptions.__optional_keys__})
    count = count or _DEFAULT_COUNT
    if why_not_text(source):
        return []
    documents = documents_of(source)
    if not documents or not len(corpus := Corpus(documents, options)):
        raise InputError("The input holds no words; give it some text.")
    found = candidates.find(corpus, _CANDIDATES_PER_PHRASE * count)
    if not len(found.counts):
        return []
    return choose(corpus, found, model.shipped().chances(features.describe(corpus, found)), count)
