"""The network as an ONNX graph with 8-bit matrices.

The scales of the activations are fixed here, from sample texts, so that no text's vector depends on its batch. Part of
each channel's range is moved into the weights (SmoothQuant, Xiao et al. 2023), since a few channels are far wider than
the rest.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import nn

from gistline.meaning.encoder import KINDS, PASSAGE_TOKENS, QUALITIES
from training.encoder.network import HEADS, POOLS, SUBJECT_WIDTH, WIDTH, Network, packed, tokenizer

_WEIGHT_LEVELS = 63  # with more, processors without VNNI overflow as they add pairs of products
_LEVELS = 127
_SMOOTHING = 0.5  # the power of each channel's range that moves into the weights
_CLIPPED = 0.02  # the share of the sample's batches whose widest activation is clipped
_SAMPLE_BATCH = 8
_MICROSOFT = "com.microsoft"


class Graph:
    def __init__(self, ranges: dict[nn.Module, np.ndarray]) -> None:
        self.nodes, self.constants, self.ranges = [], [], ranges

    def op(self, kind: str, *inputs: object, name: str | None = None, **attributes: object) -> str:
        """Add a node. An input is a name, or else a constant."""
        name = name or f"n{len(self.nodes)}"
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        self.nodes.append(helper.make_node(kind, names, [name], **attributes))
        return name

    def _constant(self, values: object) -> str:
        array = values.detach().numpy() if isinstance(values, torch.Tensor) else np.asarray(values)
        array = array.astype(np.float32) if array.dtype == np.float64 else array
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def quantized(self, states: str, layers: Sequence[nn.Linear], *, after_gelu: bool = False) -> list[str]:
        """Some linear layers that share their input, in integers."""
        ranges = self.ranges[layers[0]].clip(1e-3)
        channels = ranges.mean(axis=0) ** _SMOOTHING
        # GELU is hardly ever negative, so nearly all the levels go to its positive side.
        zero = np.uint8(8 if after_gelu else _LEVELS + 1)
        steps = channels * np.quantile((ranges / channels).max(axis=1), 1 - _CLIPPED) / (255 - int(zero))
        levels = self.op("QuantizeLinear", self.op("Mul", states, 1 / steps), 1.0, zero)
        outputs = []
        for layer in layers:
            weights = layer.weight.detach().numpy().T * steps[:, None]
            scales = np.abs(weights).max(axis=0) / _WEIGHT_LEVELS
            inputs = levels, np.round(weights / scales).astype(np.int8), 1.0, scales, zero, "", layer.bias
            outputs.append(self.op("MatMulIntegerToFloat", *inputs, domain=_MICROSOFT))
        return outputs

    def norm(self, states: str, skipped: str, layer: nn.LayerNorm) -> str:
        summed = self.op("Add", states, skipped)
        return self.op("LayerNormalization", summed, layer.weight, layer.bias, epsilon=layer.eps)


def export(network: Network, samples: Sequence[str], folder: Path) -> None:
    """Write the graph and its tokenizer."""
    graph = Graph(_ranges(network.eval(), samples))
    states = transformer(graph, network.base)
    save(graph, _heads(graph, states, network), folder / "encoder.onnx")
    backend = tokenizer().backend_tokenizer
    backend.no_padding()
    backend.no_truncation()
    backend.save(str(folder / "tokenizer.json"), pretty=False)


def transformer(graph: Graph, base: nn.Module, added: str | None = None) -> str:
    """Add BERT's layers, and give their last states. `added` is summed with the tokens' embeddings."""
    states = _embeddings(graph, base.embeddings, added)
    for layer in base.encoder.layer:
        own, output = layer.attention.self, layer.attention.output
        parts = graph.quantized(states, [own.query, own.key, own.value])
        attended = graph.op("MultiHeadAttention", *parts, num_heads=HEADS, domain=_MICROSOFT)
        states = graph.norm(*graph.quantized(attended, [output.dense]), states, output.LayerNorm)
        inner = graph.op("Gelu", *graph.quantized(states, [layer.intermediate.dense]), domain=_MICROSOFT)
        inner = graph.quantized(inner, [layer.output.dense], after_gelu=True)[0]
        states = graph.norm(inner, states, layer.output.LayerNorm)
    return states


def save(graph: Graph, widths: dict[str, int], path: Path) -> None:
    """Write a graph from tokens to outputs of some widths."""
    inputs = [helper.make_tensor_value_info("tokens", TensorProto.INT64, ["texts", "length"])]
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, ["texts", n]) for name, n in widths.items()]
    sets = [helper.make_opsetid("", 17), helper.make_opsetid(_MICROSOFT, 1)]
    whole = helper.make_graph(graph.nodes, path.stem, inputs, outputs, graph.constants)
    path.parent.mkdir(parents=True, exist_ok=True)
    onnx.save(helper.make_model(whole, opset_imports=sets, ir_version=8), path)


def _embeddings(graph: Graph, embeddings: nn.Module, added: str | None) -> str:
    words = embeddings.word_embeddings.weight.detach().numpy()
    scales = np.abs(words).max(axis=1, keepdims=True) / _LEVELS
    levels = graph.op(
        "Cast", graph.op("Gather", np.round(words / scales).astype(np.int8), "tokens"), to=TensorProto.FLOAT
    )
    positions = embeddings.position_embeddings.weight[:PASSAGE_TOKENS] + embeddings.token_type_embeddings.weight[0]
    positions = graph.op("Slice", positions, [0], graph.op("Shape", "tokens", start=1))
    if added:
        positions = graph.op("Add", positions, added)
    return graph.norm(graph.op("Mul", levels, graph.op("Gather", scales, "tokens")), positions, embeddings.LayerNorm)


def _heads(graph: Graph, states: str, network: Network) -> dict[str, int]:
    """Add the outputs, and give their widths."""
    tokens = graph.op("Transpose", states, perm=[0, 2, 1])

    # With the texts as the batch dimension of each product, every text is multiplied in the same way.
    def applied(vector: str, layer: nn.Linear) -> str:
        return graph.op("Add", graph.op("MatMul", layer.weight, vector), layer.bias[:, None])

    weights = graph.op("Softmax", graph.op("MatMul", network.attention.weight, tokens), axis=2)
    weights = graph.op("Transpose", weights, perm=[0, 2, 1])
    points, subjects, traits = (
        graph.op("MatMul", tokens, graph.op("Gather", weights, [n], axis=2)) for n in range(len(POOLS))
    )
    graph.op("ReduceMean", tokens, axes=[2], keepdims=0, name="passages")
    graph.op("Flatten", applied(points, network.points), name="points")
    graph.op("Flatten", applied(subjects, network.subjects), name="subjects")
    logits = graph.op("Flatten", applied(graph.op("Relu", applied(traits, network.hidden)), network.traits))
    graph.op("Softmax", graph.op("Slice", logits, [0], [len(KINDS)], [1]), name="kinds")
    graph.op("Sigmoid", graph.op("Slice", logits, [len(KINDS)], [len(KINDS) + len(QUALITIES)], [1]), name="qualities")
    widths = WIDTH, WIDTH, SUBJECT_WIDTH, len(KINDS), len(QUALITIES)
    return dict(zip(("passages", "points", "subjects", "kinds", "qualities"), widths, strict=True))


def _ranges(network: Network, samples: Sequence[str]) -> dict[nn.Module, np.ndarray]:
    """For each linear layer, batches by channels: the widest input."""
    seen = {layer: [] for layer in network.base.encoder.modules() if isinstance(layer, nn.Linear)}
    real = torch.zeros(0)

    def note(layer: nn.Module, inputs: tuple[torch.Tensor]) -> None:
        seen[layer].append(inputs[0][real].abs().amax(dim=0).numpy())

    hooks = [layer.register_forward_pre_hook(note) for layer in seen]
    with torch.no_grad():
        for first in range(0, len(samples), _SAMPLE_BATCH):
            batch = samples[first : first + _SAMPLE_BATCH]
            real = packed(batch)[2] >= 0
            network(batch)
    for hook in hooks:
        hook.remove()
    return {layer: np.stack(each) for layer, each in seen.items()}
