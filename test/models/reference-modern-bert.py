"""Writes reference-modern-bert.json for `drawnWeights` of nomic-bert.ts. Needs training/requirements.txt."""

import json
from pathlib import Path

import numpy as np
import torch
from transformers import ModernBertConfig, ModernBertModel

CONFIG = {
    "hidden_size": 64,
    "intermediate_size": 96,
    "num_hidden_layers": 4,
    "num_attention_heads": 2,
    "hidden_activation": "gelu",
    "norm_eps": 1e-5,
    "global_attn_every_n_layers": 3,
    "local_attention": 6,
    "rope_parameters": {
        "full_attention": {"rope_type": "default", "rope_theta": 1000},
        "sliding_attention": {"rope_type": "default", "rope_theta": 10},
    },
    "vocab_size": 50,
    "pad_token_id": 0,
}
INPUTS = [[1], [7, 3, 49], list(range(40, 10, -1))]

model = ModernBertModel(ModernBertConfig(**CONFIG)).eval()
start = 0
for name, tensor in model.state_dict().items():
    mixed = np.arange(start, start + tensor.numel(), dtype=np.uint32) * np.uint32(0x9E3779B1)
    drawn = ((((mixed ^ (mixed >> 15)) * np.uint32(0x85EBCA6B)) >> 25).astype(np.float32) - 64) / 1024
    tensor.copy_(torch.from_numpy(drawn).reshape(tensor.shape) + name.endswith("norm.weight"))
    start += drawn.size

with torch.no_grad():
    states = [model(torch.tensor([ids])).last_hidden_state[0, -1] for ids in INPUTS]
reference = {
    "config": {"model_type": "modernbert", **CONFIG},
    "shapes": [[name, *tensor.shape] for name, tensor in model.state_dict().items()],
    "inputs": [" ".join(map(str, ids)) for ids in INPUTS],
    "states": [" ".join(f"{value:.6f}" for value in state) for state in states],
}
Path(__file__).with_suffix(".json").write_text(json.dumps(reference) + "\n", encoding="utf-8")
