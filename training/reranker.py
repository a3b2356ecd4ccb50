"""Export the reranker with 8-bit matrices: python -m training.reranker DATA

The model is used as it was published. Pairs from DATA/questions.jsonl.gz only set the scales of its activations.
"""

import random
import sys
from pathlib import Path

import numpy as np
import torch
from onnx import TensorProto
from torch import nn
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from gistline.meaning.reranker import PATH
from training.data import records
from training.encoder.export import Graph, save, transformer

BASE = "cross-encoder/ms-marco-MiniLM-L6-v2"
SAMPLES = 50  # at most, from each English collection
AROUND = 200  # characters on each side of an answer


def pairs_in(folder: Path) -> list[tuple[str, str]]:
    """Questions, each with the text around its own answer or around another's."""
    rng, pairs = random.Random(0), []
    for case in records(folder, "questions"):
        if case.get("language", "en") == "en" and "asked-in" not in case["id"]:
            text = " ".join(each["text"] for each in case["documents"])
            for pair in case["questions"][:SAMPLES]:
                place = max(text.find(rng.choice([pair, rng.choice(case["questions"])])["answer"]), AROUND)
                pairs.append((pair["question"], text[place - AROUND : place + AROUND]))
    return pairs


def export(pairs: list[tuple[str, str]]) -> None:
    model, tokenizer = AutoModelForSequenceClassification.from_pretrained(BASE), AutoTokenizer.from_pretrained(BASE)
    seen = {layer: [] for layer in model.bert.encoder.modules() if isinstance(layer, nn.Linear)}
    for layer in seen:
        layer.register_forward_pre_hook(lambda own, inputs: seen[own].append(inputs[0][0].abs().amax(dim=0).numpy()))
    with torch.no_grad():
        for pair in pairs:
            model.eval()(**tokenizer(*pair, return_tensors="pt"))
    graph = Graph({layer: np.stack(each) for layer, each in seen.items()})

    # The tokens after the first separator are the passage's.
    separators = graph.op("Cast", graph.op("Equal", "tokens", tokenizer.sep_token_id), to=TensorProto.FLOAT)
    in_passage = graph.op("Unsqueeze", graph.op("CumSum", separators, 1, exclusive=1), [2])
    types = model.bert.embeddings.token_type_embeddings.weight
    states = transformer(graph, model.bert, graph.op("Mul", graph.op("Min", in_passage, 1.0), types[1] - types[0]))

    def applied(vector: str, layer: nn.Linear) -> str:
        return graph.op("Add", graph.op("MatMul", layer.weight, vector), layer.bias[:, None])

    first = graph.op("Transpose", graph.op("Gather", states, [0], axis=1), perm=[0, 2, 1])
    pooled = graph.op("Tanh", applied(first, model.bert.pooler.dense))
    graph.op("Flatten", applied(pooled, model.classifier), name="logits")
    save(graph, {"logits": 1}, PATH)


if __name__ == "__main__":
    export(pairs_in(Path(sys.argv[1])))
