"""Results are the same to the last bit whatever the number of BLAS threads."""

import os
import subprocess
import sys

SCRIPT = """
import hashlib, random
import gistline
from gistline.summarizing.methods.auto import sentence_scores
from gistline.text.corpus import Corpus

rng = random.Random(0)
words = ["the", "of", *("".join(rng.choices("bdgklmnaeiou", k=6)) for _ in range(900))]
weights = [1 / (rank + 1) for rank in range(len(words))]
for size in (130, 701):
    text = " ".join(" ".join(rng.choices(words, weights, k=rng.randint(6, 30))).capitalize() + "." for _ in range(size))
    print(hashlib.sha256(sentence_scores(Corpus([gistline.Document(text)])).tobytes()).hexdigest())
    print(gistline.keyphrases(text, 50))
    print(gistline.summarize(text, method="textrank").sentences)
    print(gistline.summarize(text, method="lsa", weighting="ltc").sentences)
"""


def output(threads):
    environment = os.environ | dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"], threads)
    return subprocess.check_output([sys.executable, "-c", SCRIPT], env=environment, text=True).splitlines()


def test_scores_do_not_depend_on_the_thread_count():
    assert output("1") == output("2")
