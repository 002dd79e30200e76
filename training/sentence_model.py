"""Loads a sentence encoder for tuning, and saves it with what wherefix must know of it."""

import argparse
from pathlib import Path
from typing import cast

import torch
from sentence_transformers import SentenceTransformer
from transformers import PreTrainedModel

from examples import TextForm
from loop import count, device
from pretrained import loading


def transformer_of(model: SentenceTransformer) -> PreTrainedModel:
    return cast(PreTrainedModel, model[0].auto_model)


def load_encoder(name: str) -> SentenceTransformer:
    # On a CPU the fused attention is slower backwards, and dropout's random numbers cost a fifth of a step.
    on_cpu = device().type == "cpu"
    options = {"dtype": torch.float32, **({"attn_implementation": "eager"} if on_cpu else {})}
    with loading(name):
        model = SentenceTransformer(name, device="cpu", model_kwargs=options)
    for module in model.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0
    # Most tokens are too rare in the data to learn from, and would drift away from the common ones.
    transformer_of(model).get_input_embeddings().requires_grad_(False)
    return model


def add_digest_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--hold-out", type=Path, help="a list of repositories to validate on, and then to train deep's ranker on")
    add("--length", type=count, default=144, help="tokens read of a place")
    add("--report-length", type=count, default=384, help="tokens read of a report")


def save_encoder(model: SentenceTransformer, text: TextForm, args: argparse.Namespace) -> None:
    model.max_seq_length = max(args.length, args.report_length)
    config = transformer_of(model).config
    config.reads_sketches = text == "sketch"
    config.reads_digests = text == "digest"
    model.save(str(args.output), create_model_card=False)
