"""The themes above the findings. Each is expressed as terms and findings, so that it can be applied to any row alone.

docs/themes.md describes the method.
"""

from collections.abc import Sequence

import numpy as np

from gistline.feedback.clusters import clusters, summing
from gistline.feedback.findings import Finding
from gistline.feedback.labels import Labeller
from gistline.feedback.reading import Block, Statements
from gistline.feedback.space import Space, space_of
from gistline.feedback.vocabulary import Vocabulary, vocabulary_of
from gistline.grouping.issues_file import Topic
from gistline.index.phrases import best_first
from gistline.options import TextOptions
from gistline.support.arrays import Floats, Ints
from gistline.text.exact import directions

_STATEMENTS = 12_000  # to which the themes are fitted
_OF_A_FINDING = 30  # further statements, by which each finding is placed
_LOYALTY = 0.45  # the share of a term's statements that must be in its theme's cluster
_MOST_THEMES = 25  # a further one is kept only if it has a finding
_PHRASE_USES = 3  # two words may meet twice by chance
_MOST_TERMS = 50  # of a theme
_MAIN_SUBJECT = 0.35  # the share of the statements from which a word is a theme even if it is loyal to none
_FITTING = 0.42  # the cosine from which a term or a finding belongs to a theme
_LEAST_ROWS_POWER = 0.25  # a theme needs 1 row of 15, 3 of 100, or 10 of 10,000


def themes(sample: Block, findings: Sequence[Finding], options: TextOptions) -> list[Topic]:
    """The themes of a sample. Each finding is under one of them."""
    own = [each.statements[:_OF_A_FINDING] for each in findings]
    places = np.unique(np.concatenate([_shortest(sample.statements)[:_STATEMENTS], *own]))
    statements = sample.statements.at(places)
    vocabulary = vocabulary_of(statements.texts.tolist(), statements.languages.tolist(), options)
    if not vocabulary.stems:
        return [Topic(None, (), points=(each.code,)) for each in findings]
    space = space_of(statements, vocabulary)
    cluster = clusters(space)
    centres = directions(summing(cluster) @ space.statements)
    terms = _terms(vocabulary, space, cluster, centres)
    main = _main_subjects(vocabulary, space, terms)
    terms, centres = terms + [[term] for term in main], np.vstack([centres, space.words[main]])
    members = [(vocabulary.holds[:, each].sum(axis=1) > 0).nonzero()[0] for each in terms]
    least = int(len(sample.texts) ** _LEAST_ROWS_POWER)
    sizes = np.array([len(np.unique(statements.rows[each])) for each in members])
    kept = best_first(sizes * (sizes >= least)).tolist()
    terms, members = [terms[each] for each in kept], [members[each] for each in kept]

    stated = [places.searchsorted(each) for each in own]
    homes = _homes(stated, space, centres[kept], members)
    labeller, found = Labeller(vocabulary, space, statements.languages.tolist()), []
    for theme in sorted({*range(min(len(terms), _MOST_THEMES)), *homes}):
        under = [place for place, home in enumerate(homes) if home == theme]
        listed = terms[theme] if theme < len(terms) else []
        label = labeller.label(members[theme] if listed else np.concatenate([stated[each] for each in under]), listed)
        spelled = tuple({vocabulary.spellings[term].casefold(): vocabulary.spellings[term] for term in listed}.values())
        found.append(Topic(label, spelled, points=tuple(findings[each].code for each in under)))
    return found


def _shortest(statements: Statements) -> Ints:
    """The places of the clauses, and of the sentences that have none."""
    rows, starts, ends = statements.rows, statements.starts, statements.ends
    divided = (rows[1:] == rows[:-1]) & (starts[1:] < ends[:-1])
    return (~np.append(divided, False))[: len(rows)].nonzero()[0]


def _terms(vocabulary: Vocabulary, space: Space, cluster: Ints, centres: Floats) -> list[list[int]]:
    """Each cluster's loyal terms, the best first. A phrase is listed only if none of its words is."""
    counts = (summing(cluster) @ vocabulary.holds).toarray()
    homes, most = counts.argmax(axis=0), counts.max(axis=0)
    loyalty = most / (vocabulary.holds.sum(axis=0) + 1)
    affinity = np.einsum("td,td->t", space.words, centres[homes])
    telling = {stems[0] for stems, tells in zip(vocabulary.stems, space.telling, strict=True) if tells}
    phrases = np.array([len(stems) > 1 and telling.issuperset(stems) for stems in vocabulary.stems])
    fit = (loyalty > _LOYALTY) & (affinity > _FITTING) & (space.telling | phrases & (most >= _PHRASE_USES))
    found = []
    for theme in range(len(centres)):
        own = best_first(most * loyalty * affinity * fit * (homes == theme)).tolist()
        listed = {vocabulary.stems[term] for term in own}
        found.append([term for term in own if listed.isdisjoint(_parts(vocabulary.stems[term]))][:_MOST_TERMS])
    return found


def _parts(stems: tuple[str, ...]) -> list[tuple[str, ...]]:
    """The shorter runs within a phrase."""
    return [stems[start : start + size] for size in range(1, len(stems)) for start in range(len(stems) - size + 1)]


def _main_subjects(vocabulary: Vocabulary, space: Space, terms: Sequence[list[int]]) -> list[int]:
    """The words that many statements are about, and that are loyal to no cluster because they span several."""
    common = space.telling & ~vocabulary.general & (vocabulary.holds.mean(axis=0) > _MAIN_SUBJECT)
    return sorted(set(common.nonzero()[0].tolist()).difference(*terms))


def _homes(findings: Sequence[Ints], space: Space, centres: Floats, members: Sequence[Ints]) -> list[int]:
    """The theme of each finding, given its statements: the one that is nearest to them and has most of them.

    To have them all is enough. A finding that fits none starts a further theme, which others may join.
    """
    homes = []
    for own in findings:
        centre = directions(space.statements[own].sum(axis=0)[None])
        fits = np.append(centres @ centre[0], _FITTING)
        fits[: len(members)] += [_FITTING * np.isin(own, each).mean() for each in members]
        homes.append(int(fits.argmax()))
        if homes[-1] == len(centres):
            centres = np.vstack([centres, centre])
    return homes
