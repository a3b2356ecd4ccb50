import gistline
from gistline import Document


def test_documents_take_turns_and_headings_are_left_out():
    documents = [Document("Trees\n\nOaks grow. Elms rot. Firs burn.", "a", "A title"), "Ships sail. Boats sink."]
    assert gistline.summarize(documents, method="lead", sentences=3).text == "Oaks grow. Elms rot. Ships sail."


def test_a_sentence_that_does_not_fit_is_skipped():
    text = "Oaks grow. Elms rot in the wet ground. Firs burn."
    assert gistline.summarize(text, method="lead", words=5).text == "Oaks grow. Firs burn."
