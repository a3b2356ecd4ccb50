"""The long English documents on which the judge of sentences is fitted, by genre.

DATA holds the corpora named below. MORE has a folder for each further genre, with these files of Debian 12's packages:

- standards/: from debian-policy 4.6.2, policy.html/ch-*.html, copyright-format-1.0.txt, debconf_specification.txt and
  fhs-3.0.txt.
- policies/: from doc-debian 11.3, constitution.txt and bug-reporting.txt; from nodejs, GOVERNANCE.md, SECURITY.md,
  collaborator-guide.md, pull-requests.md, security-release-process.md and cpp-style-guide.md.
- licences/: from base-files, Apache-2.0, Artistic, CC0-1.0 and GFDL-1.3, each with .txt added to its name.
- manuals/: from developers-reference 12.18, developers-reference.html, resources.html, best-pkging-practices.html and
  developer-duties.html; from valgrind, manual-core.html, mc-manual.html, hg-manual.html and ms-manual.html; from
  nodejs, BUILDING.md, writing-tests.md, releases.md, stream.md, esm.md, permissions.md and cluster.md.
- manuals/, also: from developers-reference, pkgs, beyond-pkging, tools, new-maintainer and l10n, and from valgrind,
  cl-manual, dh-manual, bbv-manual, manual-core-adv, manual-writing-tools and cl-format, all .html; from nodejs, addons,
  async_hooks, child_process, domain, modules, packages, repl, report, test, worker_threads, primordials, commit-queue,
  writing-and-running-benchmarks and investigating-native-memory-leaks, all .md; from python3-pip, unzipped,
  user_guide.rst, pip_install.rst, release-process.rst, dependency-resolution.md, secure-installs.md, configuration.md,
  caching.md and issue-triage.md.

A label whose sentence is not found, as in another version of a file, is not used.
"""

from collections.abc import Iterator
from pathlib import Path

import gistline
from gistline import Document
from training.data import records

_CASES = (
    ("papers", "scisummnet", slice(40)),
    ("earnings calls", "earnings_calls", slice(40)),
    ("meetings", "qmsum", slice(0, None, 6)),
    ("mail", "bc3", slice(12)),
    ("stories", "squality", slice(10)),
    ("contracts", "questions", slice(6, 16)),
)
"""A genre, a corpus, and its cases that are used."""
_ARTICLES = (
    ("papers", "questions", slice(24)),
    ("encyclopedia", "questions", slice(79, 103)),
    ("news clusters", "duc2006", slice(0, None, 6)),
)
"""A genre, a corpus, and its documents that are used, each by itself."""


def sources(data: Path, more: Path) -> Iterator[tuple[str, list[Document]]]:
    """Each source with its genre. `more` has a folder of files for each further genre."""
    for genre, name, used in _CASES:
        for case in list(records(data, name))[used]:
            yield genre, [Document(each["text"]) for each in case["documents"]]
    for genre, name, used in _ARTICLES:
        texts = [each["text"] for case in records(data, name) for each in case["documents"]]
        yield from ((genre, [Document(text)]) for text in texts[used])
    for path in sorted(more.glob("*/*")):
        yield path.parent.name, list(gistline.read(path))
