"""Converts a sentence encoder or a cross-encoder from safetensors to a folder of ONNX graphs that wherefix reads."""

import argparse
import inspect
import json
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import cast

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from transformers import PreTrainedConfig, PreTrainedModel, PreTrainedTokenizerBase

import onnx_graph
from cross_encoder import CrossEncoder, is_cross_encoder
from onnx_graph import Inputs
from pretrained import loading

TOLERANCE = 1e-3
# An int8 model is kept if each sample's vector has at least this cosine with the original's, or its logit is this near.
INT8_COSINE = 0.98
INT8_LOGIT_ERROR = 0.5
# Long and short texts in one batch show whether the graph handles padding and other lengths.
SAMPLES = [
    "The total is wrong when a parcel weighs half a kilo.",
    "src/rates.py/round_weight\ndef round_weight(kilos):\n    return int(kilos)",
    inspect.getsource(textwrap.TextWrapper)[:2500],
]
TRACEABLE = {"attn_implementation": "eager"}


class WholeEncoder(torch.nn.Module):
    """Every module of the model, so that the graph does its own pooling and projection."""

    def __init__(self, model: SentenceTransformer):
        super().__init__()
        self.model = model

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> tuple[torch.Tensor, ...]:
        features = self.model({"input_ids": input_ids, "attention_mask": attention_mask})
        return tuple(features[name] for name in EncoderSource.outputs)


class EncoderSource:
    outputs = ("sentence_embedding", "token_embeddings")

    def __init__(self, options: argparse.Namespace):
        self.model = SentenceTransformer(
            options.model,
            device="cpu",
            trust_remote_code=options.trust_remote_code,
            model_kwargs={**TRACEABLE, "dtype": torch.float32},
        )
        prefixes = {"query": options.query_prefix, "document": options.document_prefix}
        self.model.prompts.update({side: prefix for side, prefix in prefixes.items() if prefix is not None})
        self.module = WholeEncoder(self.model)
        self.tokenizer: PreTrainedTokenizerBase = self.model.tokenizer
        self.config = cast(PreTrainedModel, self.model[0].auto_model).config
        self.expected = self.model.encode(SAMPLES, prompt="", normalize_embeddings=True)
        self.files = {
            "sentence_bert_config.json": {
                "max_seq_length": self.model.max_seq_length,
                "do_lower_case": getattr(self.model[0], "do_lower_case", False),
            },
            "config_sentence_transformers.json": {
                "prompts": self.model.prompts,
                "default_prompt_name": self.model.default_prompt_name,
            },
        }

    def inputs(self, texts: list[str]) -> Inputs:
        """Pads on the right, as wherefix does."""
        batch = self.tokenizer(
            texts,
            padding=True,
            padding_side="right",
            truncation=True,
            max_length=self.model.max_seq_length,
            return_tensors="pt",
        )
        return {name: batch[name] for name in ("input_ids", "attention_mask")}

    def comparable(self, outputs: np.ndarray) -> np.ndarray:
        return outputs / np.linalg.norm(outputs, axis=1, keepdims=True)

    def judge_int8(self, vectors: np.ndarray) -> tuple[bool, str]:
        cosine = (vectors * self.expected).sum(axis=1).min()
        return cosine >= INT8_COSINE, f"cosine {cosine:.3f} with the original"


class CrossEncoderSource:
    outputs = ("logits",)

    def __init__(self, options: argparse.Namespace):
        self.module = CrossEncoder(options.model, **TRACEABLE).eval()
        self.tokenizer, self.config = self.module.tokenizer, self.module.model.config
        with torch.no_grad():
            self.expected = self.module(**self.inputs(SAMPLES)).numpy()
        self.files: dict[str, object] = {}

    def inputs(self, texts: list[str]) -> Inputs:
        batch = self.module.tokenize([(text, SAMPLES[0]) for text in texts])
        return {name: batch[name] for name in ("input_ids", "attention_mask", "token_type_ids") if name in batch}

    def comparable(self, outputs: np.ndarray) -> np.ndarray:
        return outputs

    def judge_int8(self, logits: np.ndarray) -> tuple[bool, str]:
        error = np.abs(logits - self.expected).max()
        return error <= INT8_LOGIT_ERROR, f"logits within {error:.2g} of the original's"


def convert(source: EncoderSource | CrossEncoderSource, folder: Path) -> None:
    full, small = folder / "onnx" / "model.onnx", folder / "onnx" / "model_quantized.onnx"
    full.parent.mkdir(parents=True)
    onnx_graph.write_fp32(source.module, source.inputs(SAMPLES[:2]), source.outputs, full)
    error = np.abs(source.comparable(onnx_graph.run(full, [source.inputs(SAMPLES)])) - source.expected).max()
    if not error <= TOLERANCE:
        sys.exit(f"The exported model is off by {error:.2g}. Serve the original and use --encoder-url.")
    print(f"fp32: within {error:.1g} of the original")

    onnx_graph.write_int8(full, source.config, small)
    outputs = onnx_graph.run(small, [source.inputs([text]) for text in SAMPLES])
    is_good, verdict = source.judge_int8(source.comparable(outputs))
    print(f"int8: {verdict}, {'kept' if is_good else 'dropped'}")
    if not is_good:
        for path in small.parent.glob(f"{small.name}*"):
            path.unlink()

    source.tokenizer.save_pretrained(folder)
    source.config.to_json_file(folder / "config.json")
    for name, content in source.files.items():
        (folder / name).write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a name on the Hugging Face hub, or a folder")
    parser.add_argument("folder", type=Path, help="the folder to create")
    parser.add_argument("--query-prefix", help="what an encoder's card says to put before a query")
    parser.add_argument("--document-prefix", help="the same, before a document")
    parser.add_argument("--trust-remote-code", action="store_true", help="run the Python code that an encoder brings")
    options = parser.parse_args()
    if options.folder.exists():
        sys.exit(f"{options.folder} exists. Give a new folder.")

    with loading(options.model):
        is_cross = is_cross_encoder(PreTrainedConfig.get_config_dict(options.model)[0])
        source = CrossEncoderSource(options) if is_cross else EncoderSource(options)

    # The folder appears whole or not at all.
    options.folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=options.folder.parent) as scratch:
        convert(source, Path(scratch) / "model")
        (Path(scratch) / "model").rename(options.folder)
    use = "iqloc --cross-encoder" if is_cross else "swerank --encoder"
    print(f"Use it with: wherefix --pipeline {use} {options.folder}")


if __name__ == "__main__":
    main()
