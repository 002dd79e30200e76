"""Writes reference-nomic-bert.json beside itself, for the weights of nomic-bert.ts. Needs training/requirements.txt."""

import json
import re
import tempfile
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from transformers import AutoTokenizer, NomicBertConfig, NomicBertModel

WIDTH, INNER, WORDS, LAYERS, LENGTH = 768, 3072, 30528, 2, 1024
PREFIX = "Represent this query for searching relevant code: "
# Each text is repeated so many times: the last is cut by the length.
TEXTS = [
    ("query", "The total is wrong", 1),
    ("document", "rates.py/band\ndef band(kilos):\n    return kilos // 0.5", 1),
    ("document", "Größe", 1),
    ("document", "if (parcel.weightInKilos > LIMIT) { throw new Error('too heavy'); }\n", 60),
]
KEPT_DIMENSIONS = 32


def norm(name):
    return {f"{name}.weight": [WIDTH], f"{name}.bias": [WIDTH]}


shapes = {
    "embeddings.word_embeddings.weight": [WORDS, WIDTH],
    "embeddings.token_type_embeddings.weight": [2, WIDTH],
    **norm("emb_ln"),
}
for name in (f"encoder.layers.{layer}" for layer in range(LAYERS)):
    shapes |= {
        f"{name}.attn.Wqkv.weight": [3 * WIDTH, WIDTH],
        f"{name}.attn.out_proj.weight": [WIDTH, WIDTH],
        f"{name}.mlp.fc11.weight": [INNER, WIDTH],
        f"{name}.mlp.fc12.weight": [INNER, WIDTH],
        f"{name}.mlp.fc2.weight": [WIDTH, INNER],
        **norm(f"{name}.norm1"),
        **norm(f"{name}.norm2"),
    }

tensors, start = {}, 0
for name, shape in shapes.items():
    mixed = np.arange(start, start + np.prod(shape), dtype=np.uint32) * np.uint32(0x9E3779B1)
    drawn = ((((mixed ^ (mixed >> 15)) * np.uint32(0x85EBCA6B)) >> 25).astype(np.float32) - 64) / 1024
    tensors[name] = drawn.reshape(shape) + bool(re.search(r"(_ln|norm\d)\.weight$", name))
    start += drawn.size

with tempfile.TemporaryDirectory() as folder:
    save_file(tensors, Path(folder, "model.safetensors"), metadata={"format": "pt"})
    config = NomicBertConfig(num_hidden_layers=LAYERS)
    model, loading = NomicBertModel.from_pretrained(folder, config=config, output_loading_info=True)
    assert not loading["missing_keys"] and not loading["unexpected_keys"], loading

tokenizer = AutoTokenizer.from_pretrained("sentence-transformers/all-MiniLM-L6-v2")
rows = []
for side, text, times in TEXTS:
    inputs = tokenizer(
        PREFIX * (side == "query") + text * times, truncation=True, max_length=LENGTH, return_tensors="pt"
    )
    with torch.no_grad():
        vector = torch.nn.functional.normalize(model(**inputs).last_hidden_state[:, 0])[0, :KEPT_DIMENSIONS]
    rows.append({"side": side, "text": text, "times": times, "vector": " ".join(f"{value:.6f}" for value in vector)})
Path(__file__).with_suffix(".json").write_text(json.dumps(rows, indent=2) + "\n", encoding="utf-8")
