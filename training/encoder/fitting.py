"""Fitting the network. Each step takes one table, so that the negatives share the positives' subject."""

import random
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from gistline.meaning.encoder import KINDS, NEUTRAL, QUALITIES
from training.encoder.network import Network
from training.encoder.noise import BRANDS, noisy
from training.encoder.tables import UNKNOWN, Point, Statement, Table

POINTS_A_STEP, STATEMENTS_A_POINT, UNCODED_A_STEP, ASIDES_A_STEP, PASSAGES_A_STEP = 16, 3, 14, 5, 5
WARM_STEPS = 30
SPEEDS = {"attention": 5, "hidden": 40, "traits": 40}
"""The new layers learn faster. The projections do not, so that they keep what the base model knows."""
SCALE = 14  # from cosines to logits
SAME_POINT, SAME_SUBJECT = 0.6, 0.5  # the cosines at which a pair should be as likely as not
SUBJECT_WEIGHT, TRAIT_WEIGHT, RETRIEVAL_WEIGHT = 0.5, 1.0, 8.0


class Passages(NamedTuple):
    """Ordinary prose with the base model's vectors, which the network should keep."""

    texts: Sequence[str]
    vectors: Tensor


def fit(
    network: Network, tables: Sequence[Table], passages: Passages, steps: int, rate: float, shares: dict[str, float]
) -> None:
    """`shares` has the share of the steps that the tables of each source get."""
    chance, groups = random.Random(steps), []
    for name, part in network.named_children():
        weights = [each for each in part.parameters() if each.requires_grad]
        groups.append({"params": weights, "lr": rate * SPEEDS.get(name, 1)})
    optimizer = torch.optim.AdamW(groups, weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda n: min((n + 1) / WARM_STEPS, 1 - n / steps))
    sizes = defaultdict(float)
    for table in tables:
        sizes[table.source] += len(table.statements) ** 0.5
    asides = [each for table in tables if table.name == "asides" for each in table.statements]
    tables = [table for table in tables if any(each.points for each in table.statements)]
    weights = [shares[table.source] * len(table.statements) ** 0.5 / sizes[table.source] for table in tables]
    network.train()
    for step, table in enumerate(chance.choices(tables, weights, k=steps)):
        places = chance.sample(range(len(passages.texts)), PASSAGES_A_STEP)
        loss = _loss(
            network,
            _batch(table, chance) + chance.sample(asides, ASIDES_A_STEP),
            [passages.texts[n] for n in places],
            passages.vectors[places],
        )
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimizer.step()
        schedule.step()
        if step % 100 == 0:
            print(f"step {step}: {loss.item():.2f}", flush=True)
    network.eval()


def _batch(table: Table, chance: random.Random) -> list[Statement]:
    """A few statements of each of some points, taken topic by topic; the points' own sentences; and some with none."""
    making, topics = defaultdict(list), defaultdict(list)
    for statement in table.statements:
        for point in statement.points or [None]:
            making[point].append(statement)
    uncoded = making.pop(None, [])
    for point in sorted(making):
        topics[point.topic or point.text].append(point)
    points, filler = [], [each for each in uncoded if each.quality == 0]
    for own in chance.sample(list(topics.values()), len(topics)):
        # Common points are taken more often, but not in proportion.
        points += sorted(own, key=lambda point: -(chance.random() ** len(making[point]) ** -0.7))[:4]
    batch = chance.sample(uncoded, min(len(uncoded), UNCODED_A_STEP * (1 + (table.source == "labelled"))))
    for point in points[:POINTS_A_STEP]:
        batch += chance.sample(making[point], min(len(making[point]), STATEMENTS_A_POINT))
        if chance.random() < 0.6:
            batch.append(Statement(point.text, frozenset([point]), point.kind))
    brand = chance.choice(BRANDS)
    return [noisy(each, brand, filler, chance) for each in dict.fromkeys(batch)]


def _loss(network: Network, batch: list[Statement], passages: list[str], vectors: Tensor) -> Tensor:
    topics = [frozenset(point.topic for point in each.points if point.topic) for each in batch]
    names, count = sorted(frozenset().union(*topics)), len(batch)
    outputs = network([*(each.text for each in batch), *names, *passages])
    loss = _contrast(outputs.points[:count], [each.points for each in batch], [True] * count, SAME_POINT)
    if names:
        # A statement with no point may still be on a topic, unless it is a bare verdict.
        sure = [
            bool(own) or (each.quality == 0 and each.kind != NEUTRAL) for own, each in zip(topics, batch, strict=True)
        ]
        labels, subjects = topics + [frozenset([name]) for name in names], outputs.subjects[: count + len(names)]
        loss += SUBJECT_WEIGHT * _contrast(subjects, labels, sure + [True] * len(names), SAME_SUBJECT)
    # A topic's name makes no claim, which is how a theme that a user types is told from a claim.
    read = [*batch, *(Statement(name, frozenset(), NEUTRAL, 0) for name in names)]
    loss += TRAIT_WEIGHT * _traits(outputs.kinds[: len(read)], outputs.qualities[: len(read)], read)
    return loss + RETRIEVAL_WEIGHT * (1 - (outputs.passages[-len(passages) :] * vectors).sum(dim=1)).mean()


def _contrast(
    vectors: Tensor, labels: list[frozenset[Point]] | list[frozenset[str]], sure: list[bool], even: float
) -> Tensor:
    """A supervised contrastive loss, with one more rival at the cosine `even`, which puts every table on one scale."""
    logits = SCALE * (vectors @ vectors.T - even)
    shared = torch.tensor([[len(a & b) / max(len(a | b), 1) for b in labels] for a in labels]).fill_diagonal_(0)
    coded, known = torch.tensor(list(map(bool, labels))), torch.tensor(sure)
    negative = ((shared == 0) & (coded | coded[:, None]) & known & known[:, None]).fill_diagonal_(False)
    rivals = logits.masked_fill(~negative, -1e4).logsumexp(dim=1, keepdim=True)
    pulled = (
        functional.softplus(torch.logaddexp(rivals, torch.zeros(())) - logits) * shared
    ).sum() / shared.sum().clamp(min=1)
    return pulled + functional.softplus(rivals).mean() / 2


def _traits(kinds: Tensor, qualities: Tensor, batch: list[Statement]) -> Tensor:
    kind, quality = torch.tensor([[each.kind, each.quality] for each in batch]).T
    loss = functional.cross_entropy(
        kinds, kind, ignore_index=UNKNOWN, reduction="sum", label_smoothing=0.1 / len(KINDS)
    )
    targets = quality[:, None] > torch.arange(len(QUALITIES))
    known = (quality != UNKNOWN)[:, None].repeat(1, len(QUALITIES))
    # A statement that makes a point is specific, however it is put.
    coded = torch.tensor([bool(each.points) for each in batch])
    targets[:, 0] |= coded
    known[:, 0] |= coded
    losses = functional.binary_cross_entropy_with_logits(qualities, targets.float(), reduction="none")
    return (loss + (losses * known).sum()) / len(batch)
