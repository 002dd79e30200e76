"""Tunes a chat model to name the edited function first, on the windows of `wherefix windows make`."""

import argparse
import itertools
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from transformers import AutoModelForCausalLM, PreTrainedModel, PreTrainedTokenizerBase
from transformers.integrations.neftune import activate_neftune

import loop
import pretrained
from examples import read_lines


@dataclass(frozen=True, slots=True)
class Window:
    instance_id: str
    prompt: torch.Tensor
    target: torch.Tensor


def parse_arguments() -> argparse.Namespace:
    parser = loop.argument_parser(__doc__, batch_size=1, accumulate=128, rate=5e-6, schedule="cosine", warmup=0.05)
    pretrained.add_economy_arguments(parser)
    add = parser.add_argument
    add("--noise", type=float, default=5, help="alpha of the noise on the embeddings (NEFTune)")
    add("--length", type=loop.count, default=16_384, help="a window of more tokens is left out")
    add("--save-memory", action="store_true", help="compute activations again instead of keeping them")
    return loop.start(parser)


def tokenize(tokenizer: PreTrainedTokenizerBase, window: Any) -> Window:
    """The target has no end-of-sequence token, so the model does not learn to stop after one function."""
    *turns, answer = window["messages"]
    prompt = tokenizer.apply_chat_template(turns, add_generation_prompt=True, tokenize=False)
    ids = tokenizer([prompt, answer["content"]], add_special_tokens=False)["input_ids"]
    return Window(window["instance_id"], *(torch.tensor(part, dtype=torch.int32) for part in ids))


def rotations_together(windows: Sequence[Window]) -> list[list[Window]]:
    """Within one step, the pulls of a window's rotations toward each place cancel, and leave what the texts say."""
    return [list(group) for _, group in itertools.groupby(windows, lambda window: window.instance_id)]


def loss_of(model: PreTrainedModel, windows: Sequence[Window]) -> torch.Tensor:
    """Windows go through one by one, which needs no padding, and only the target's places get logits."""
    losses = []
    for window in windows:
        ids = torch.cat([window.prompt, window.target[:-1]]).to(model.device, torch.long)
        logits = model(input_ids=ids[None], logits_to_keep=len(window.target), use_cache=False).logits[0]
        losses.append(torch.nn.functional.cross_entropy(logits, window.target.to(ids), reduction="sum"))
    return torch.stack(losses).mean()


def main() -> None:
    args = parse_arguments()
    tokenizer = pretrained.load_tokenizer(args.model)
    if not tokenizer.chat_template:
        sys.exit(f"{args.model} has no chat template. Give an instruction-tuned model.")
    windows = list(read_lines(args.data, lambda window: tokenize(tokenizer, window)))
    model, _ = pretrained.load_model(AutoModelForCausalLM, args.model)
    length = min(args.length, getattr(model.config, "max_position_embeddings", args.length))
    fitting = [window for window in windows if len(window.prompt) + len(window.target) <= length]
    print(f"{len(fitting)} of {len(windows)} windows fit in {length} tokens")
    pretrained.economize(model, args)
    activate_neftune(model, args.noise)
    if args.save_memory:
        model.gradient_checkpointing_enable({"use_reentrant": False})
    batches = [list(itertools.chain(*batch)) for batch in loop.shuffled_batches(rotations_together(fitting), args)]
    loop.train(model, batches, lambda batch: loss_of(model, batch), args)
    pretrained.save(model, tokenizer, args.output)


if __name__ == "__main__":
    main()
