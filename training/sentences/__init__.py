"""The labelled sentences, and the script that fits the judge of sentences to them."""
