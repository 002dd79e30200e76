"""Loads a model of the Hugging Face libraries, readies it for training and saves it."""

import argparse
import contextlib
import sys
from collections.abc import Generator
from pathlib import Path
from typing import Any, cast

import torch
import transformers
from transformers import PreTrainedConfig, PreTrainedModel, PreTrainedTokenizerBase

from loop import device

# The libraries report at length what these scripts expect, such as a head that the base model lacks.
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


@contextlib.contextmanager
def loading(name: str) -> Generator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot load {name}: {' '.join(str(error).split())[:400]}")


def load_config(name: str) -> PreTrainedConfig:
    with loading(name):
        return transformers.AutoConfig.from_pretrained(name)


def load_tokenizer(name: str) -> PreTrainedTokenizerBase:
    with loading(name):
        return cast(PreTrainedTokenizerBase, transformers.AutoTokenizer.from_pretrained(name, padding_side="right"))


def load_model(kind: Any, name: str, **options: object) -> tuple[PreTrainedModel, list[torch.nn.Parameter]]:
    """`kind` is an Auto class. Also returns the weights that `name` lacked, which start at random."""
    if device().type == "cpu":
        # There, the fused attention is the slower one backwards.
        options["attn_implementation"] = "eager"
    with loading(name):
        model, report = kind.from_pretrained(name, dtype=torch.float32, output_loading_info=True, **options)
    new = {*report["missing_keys"], *(key for key, *_ in report["mismatched_keys"])}
    return model, [weight for key, weight in model.named_parameters() if key in new]


def is_t5(config: PreTrainedConfig) -> bool:
    return config.model_type in {"t5", "mt5", "umt5"}


def add_economy_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--freeze", type=int, metavar="N", help="leave the embeddings and the lowest N layers as they are")
    add("--no-dropout", action="store_true", help="much quicker on a CPU, and harmless for one epoch")


def economize(model: PreTrainedModel, args: argparse.Namespace) -> None:
    """Applies --freeze and --no-dropout."""
    if args.freeze is not None:
        layers = next(module for module in model.modules() if isinstance(module, torch.nn.ModuleList))
        if not 0 <= args.freeze < len(layers):
            sys.exit(f"{args.model} has {len(layers)} layers. Give --freeze from 0 to {len(layers) - 1}.")
        lowest_learning = next(layers[args.freeze].parameters())
        for weight in model.parameters():
            if weight is lowest_learning:
                break
            weight.requires_grad = False
    if args.no_dropout:
        for module in model.modules():
            # Attention keeps its rate as a plain number.
            for name in ("p", "dropout", "attention_dropout"):
                if isinstance(getattr(module, name, None), float):
                    setattr(module, name, 0.0)


def limit_length(tokenizer: PreTrainedTokenizerBase, args: argparse.Namespace, config: PreTrainedConfig) -> None:
    """The tokenizer is saved with --length, so that wherefix shows the model as much as training did."""
    positions = getattr(config, "max_position_embeddings", args.length)
    if args.length > positions:
        sys.exit(f"{args.model} reads {positions} tokens at most. Lower --length.")
    tokenizer.model_max_length = args.length


def save(model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, folder: Path) -> None:
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    print(f"Saved the model in {folder}")
