"""A sentence model in the ONNX format, from a folder or from the Hugging Face hub."""

import json
import mmap
import shutil
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from gistline.budgets.tokens import encodable, load_tokenizer
from gistline.errors import OptionError
from gistline.meaning.table import Floats
from gistline.support.extras import missing_extra

_PACKAGES = ("onnxruntime", "tokenizers", "huggingface_hub")
_NETWORKS = ("onnx/model.onnx", "model.onnx")
_SETTINGS = ("modules.json", "sentence_bert_config.json", "*Pooling/config.json")
_INPUT_TYPES = {"tensor(int32)": np.int32, "tensor(float)": np.float32, "tensor(bool)": np.bool_}
"""Besides the usual int64."""
_EXAMPLE = "Xenova/all-MiniLM-L6-v2"
_USUAL_MAX_TOKENS = 512  # BERT's, for a model that states none
_BATCH_TOKENS = 2048  # encoded at once, which bounds the memory
_POOLED_OUTPUT = "sentence_embedding"
_POOLINGS: dict[str, Callable[[Floats], Floats]] = {
    "cls": lambda tokens: tokens[:, 0],
    "max": lambda tokens: tokens.max(axis=1),
    "mean": lambda tokens: tokens.mean(axis=1),
    "lasttoken": lambda tokens: tokens[:, -1],
}
"""By the names that sentence-transformers gives them. Each takes an array of (text, token, dimension)."""


class OnnxModel:
    """A network with its tokenizer, pooled and cut to length as its sentence-transformers settings say."""

    def __init__(self, folder: Path, settings: Path) -> None:
        """`settings` is the folder that holds those settings, if any does."""
        network = next((folder / name for name in _NETWORKS if (folder / name).is_file()), None)
        if network is None or not (folder / "tokenizer.json").is_file():
            raise ValueError(f"it needs tokenizer.json and {' or '.join(_NETWORKS)}, as {_EXAMPLE} has")
        stated = _settings(settings / "sentence_bert_config.json").get("max_seq_length")
        length = int(stated or _most_tokens(folder))
        self._tokenizer, self._session = load_tokenizer(folder / "tokenizer.json", length), _session(network)
        outputs = [output.name for output in self._session.get_outputs()]
        self._output = _POOLED_OUTPUT if _POOLED_OUTPUT in outputs else outputs[0]
        modes = [] if self._output == _POOLED_OUTPUT else _pooling_modes(settings)
        self._poolings = [_POOLINGS[mode] for mode in (["mean"] if modes is None else modes)]
        self.guesses = [
            *["pools by the mean (state pooling_mode in 1_Pooling/config.json)"] * (modes is None),
            *[f"reads {length} tokens (state max_seq_length in sentence_bert_config.json)"] * (not stated),
        ]
        """What its settings leave open."""

    def encode(self, texts: list[str], /) -> Floats:
        """One vector for each text."""
        encodings = self._tokenizer.encode_batch([*map(encodable, texts)])
        lengths = np.array([*map(len, encodings)])
        vectors: dict[int, Floats] = {}
        # A batch holds texts of one length, so no time goes on padding.
        for length in np.unique(lengths).tolist():
            alike, step = np.flatnonzero(lengths == length).tolist(), _BATCH_TOKENS // max(length, 1) + 1
            for start in range(0, len(alike), step):
                batch = alike[start : start + step]
                vectors.update(
                    zip(batch, self._run(np.array([encodings[n].ids for n in batch], np.int64)), strict=True)
                )
        return np.array([vectors[n] for n in range(len(texts))])

    def _run(self, ids: Any) -> Floats:
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.indices(ids.shape, np.int64)[1],
        }
        types = {each.name: _INPUT_TYPES.get(each.type, np.int64) for each in self._session.get_inputs()}
        given = {name: inputs[name].astype(types[name]) for name in types.keys() & inputs.keys()}
        output: Floats = self._session.run([self._output], given)[0]
        return np.hstack([pool(output) for pool in self._poolings]) if self._poolings else output


@lru_cache(2)
def load(name: str) -> OnnxModel:
    """The model in a folder, or else the one of that name on the hub, which is downloaded once."""
    if not all(map(find_spec, _PACKAGES)):
        raise OptionError(f"A named model {missing_extra('onnx')}")
    folder = Path(name).expanduser()
    if name.startswith((".", "/", "~")) and not folder.is_dir():
        raise OptionError(f"There is no folder {name!r}; give a model's folder, or a name such as {_EXAMPLE}.")
    try:
        model = OnnxModel(folder, folder) if name and folder.is_dir() else _from_hub(name)
        model.encode(["A first text shows whether the network runs."])
    except OptionError:
        raise
    except Exception as error:  # The tokenizer and the runtime raise no narrower class.
        raise OptionError(f"The model {name!r} cannot be used: {_first_line(error)}.") from error
    if model.guesses:
        warnings.warn(f"The model {name!r} lacks settings, so Gistline {' and '.join(model.guesses)}.", stacklevel=2)
    return model


def _session(network: Path) -> Any:
    """The runtime refuses weights that link to another folder than the network does, so those are copied together."""
    from onnxruntime import InferenceSession

    homes = {network.parent.resolve(), network.resolve().parent}
    with network.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        beside = (each for each in network.parent.iterdir() if each.is_file() and each != network)
        weights = [each for each in beside if content.find(bytes(Path(each.name))) >= 0]
    if all(each.resolve().parent in homes for each in weights):
        return InferenceSession(network, providers=["CPUExecutionProvider"])
    # Windows cannot delete weights that are in use.
    with TemporaryDirectory(ignore_cleanup_errors=True) as together:
        for each in (network, *weights):
            shutil.copyfile(each, Path(together, each.name))
        return InferenceSession(Path(together, network.name), providers=["CPUExecutionProvider"])


def _from_hub(name: str) -> OnnxModel:
    """An export to ONNX often leaves the settings behind, with the original model that it names."""
    files = ["config.json", "tokenizer*.json", *(f"{each}*" for each in _NETWORKS)]
    folder = settings = _download(name, [*_SETTINGS, *files])
    original = _settings(folder / "config.json").get("_name_or_path", "")
    if original.count("/") == 1 and not any(any(folder.glob(each)) for each in _SETTINGS):
        with suppress(OptionError):
            settings = _download(original, list(_SETTINGS))
    return OnnxModel(folder, settings)


def _download(name: str, patterns: list[str]) -> Path:
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, allow_patterns=patterns))
    except Exception as error:  # Bad names, refusals and lost connections share no narrower class.
        raise OptionError(
            f"The model {name!r} is no folder here, and could not be had from the hub ({_first_line(error)}); "
            f"check the connection, and give a folder or a name such as {_EXAMPLE}."
        ) from error


def _first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")


def _settings(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.is_file() else {}


def _most_tokens(folder: Path) -> int:
    """The most that the network can take."""
    positions = _settings(folder / "config.json").get("max_position_embeddings", _USUAL_MAX_TOKENS)
    return int(min(_settings(folder / "tokenizer_config.json").get("model_max_length", positions), positions))


def _pooling_modes(folder: Path) -> list[str] | None:
    """The ways in which token vectors become a text's, if the settings name any."""
    modules = {each["type"].rpartition(".")[2]: each["path"] for each in _settings(folder / "modules.json")}
    if "Dense" in modules:
        raise ValueError(f"its ONNX file leaves out a dense layer, so export it with a {_POOLED_OUTPUT} output")
    settings = _settings(folder / modules.get("Pooling", "1_Pooling") / "config.json")
    # Older models have a flag for each mode, such as "pooling_mode_cls_token".
    flags = [key for key, value in settings.items() if key.startswith("pooling_mode_") and value]
    modes = settings.get("pooling_mode") or [flag.split("_")[2] for flag in flags]
    modes = [modes] if isinstance(modes, str) else modes
    if unknown := set(modes) - _POOLINGS.keys():
        raise ValueError(f"its pooling is {min(unknown)}, and Gistline has only {', '.join(_POOLINGS)}")
    return modes or None
