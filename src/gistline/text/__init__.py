"""The text layer: it does the costly work once, and hands on one `Corpus` of flat arrays."""
