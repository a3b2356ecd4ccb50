"""The encoder in PyTorch: all-MiniLM-L6-v2 with heads for a statement's point, subject, kind and quality."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from gistline.meaning.encoder import KINDS, QUALITIES, STATEMENT_TOKENS

BASE = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH, HEADS = 384, 12
SUBJECT_WIDTH, HIDDEN = 192, 128
POOLS = ("points", "subjects", "traits")
_BARRED = -1e4  # added to the attention between two texts


class Outputs(NamedTuple):
    passages: Tensor
    points: Tensor
    subjects: Tensor
    kinds: Tensor
    qualities: Tensor


@cache
def tokenizer() -> AutoTokenizer:
    return AutoTokenizer.from_pretrained(BASE)


class Network(nn.Module):
    """Each head starts as the base model's mean of the tokens, and learns which of them to weigh."""

    def __init__(self) -> None:
        super().__init__()
        self.base = AutoModel.from_pretrained(BASE, add_pooling_layer=False)
        self.base.embeddings.requires_grad_(False)
        self.attention = nn.Linear(WIDTH, len(POOLS), bias=False)
        self.points, self.subjects = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, SUBJECT_WIDTH)
        self.hidden, self.traits = nn.Linear(WIDTH, HIDDEN), nn.Linear(HIDDEN, len(KINDS) + len(QUALITIES))
        for zeroed in (self.attention.weight, self.points.bias, self.subjects.bias):
            nn.init.zeros_(zeroed)
        nn.init.eye_(self.points.weight)
        nn.init.orthogonal_(self.subjects.weight)

    def forward(self, texts: Sequence[str]) -> Outputs:
        tokens, positions, owners = packed(texts)
        with torch.autocast("cpu", torch.bfloat16, enabled=self.training):
            states = self._states(tokens, positions, owners).flatten(0, 1).float()
        # Texts by tokens: whether the one has the other.
        has = owners.flatten() == torch.arange(len(texts))[:, None]
        weights = self.attention(states).T[:, None].masked_fill(~has, -torch.inf).softmax(dim=2)
        points, subjects, traits = weights @ states
        vectors = (has.float() @ states, self.points(points), self.subjects(subjects))
        logits = self.traits(self.hidden(traits).relu())
        return Outputs(*map(functional.normalize, vectors), *logits.split([len(KINDS), len(QUALITIES)], dim=1))

    def _states(self, tokens: Tensor, positions: Tensor, owners: Tensor) -> Tensor:
        """BERT's layers, in which a token attends only to those of its own text."""
        self.base.embeddings.dropout.eval()
        states = self.base.embeddings(tokens, torch.zeros_like(tokens), positions)
        apart = ((owners[:, :, None] != owners[:, None]) * _BARRED)[:, None]
        for layer in self.base.encoder.layer:
            own, output = layer.attention.self, layer.attention.output
            query, key, value = (
                each(states).unflatten(2, (HEADS, -1)).transpose(1, 2) for each in (own.query, own.key, own.value)
            )
            scores = (query * (WIDTH // HEADS) ** -0.5) @ key.transpose(2, 3)
            attended = (scores + apart.to(scores.dtype)).softmax(dim=3) @ value
            states = output.LayerNorm(states + output.dense(attended.transpose(1, 2).flatten(2)))
            inner = functional.gelu(layer.intermediate.dense(states))
            states = layer.output.LayerNorm(states + layer.output.dense(inner))
        return states


def packed(texts: Sequence[str]) -> Tensor:
    """Texts laid end to end in rows of one length, by first fit: the tokens, their positions, and their texts or -1."""
    tokens = tokenizer()(list(texts), truncation=True, max_length=STATEMENT_TOKENS)["input_ids"]
    rows: list[list[tuple[int, int, int]]] = []
    for owner in sorted(range(len(texts)), key=lambda each: -len(tokens[each])):
        row = next((row for row in rows if len(row) + len(tokens[owner]) <= STATEMENT_TOKENS), None)
        if row is None:
            rows.append(row := [])
        row += [(token, position, owner) for position, token in enumerate(tokens[owner])]
    return torch.tensor([row + [(0, 0, -1)] * (STATEMENT_TOKENS - len(row)) for row in rows]).permute(2, 0, 1)
