"""The errors that bad input causes. Each message is one line that names the cause and the remedy."""

NO_TEXT = "The input holds no words; give it some text."


class GistlineError(Exception):
    """Base of every error that bad input causes."""


class InputError(GistlineError):
    """The text or the documents cannot be used."""


class OptionError(GistlineError):
    """An option is unknown, out of range, or at odds with another."""


class ReadError(GistlineError):
    """A file or an address cannot be read."""
