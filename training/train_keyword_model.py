"""Adapts IQLoc's keyword model to bug reports, by hiding some of their tokens for it to restore."""

import argparse
import itertools
import random
import sys
from collections.abc import Sequence

import torch
from transformers import (
    AutoModelForMaskedLM,
    AutoModelForSeq2SeqLM,
    DataCollatorForLanguageModeling,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)

import loop
import pretrained
from examples import REPORT_FIELD, read_lines

IGNORED = -100
SENTINELS = [f"<extra_id_{number}>" for number in range(100)]


def parse_arguments() -> argparse.Namespace:
    parser = loop.argument_parser(__doc__, batch_size=16, rate=5e-5)
    loop.add_text_argument(parser)
    pretrained.add_economy_arguments(parser)
    add = parser.add_argument
    add("--mask", type=float, default=0.15, help="the share of tokens to hide")
    add("--length", type=loop.count, default=256, help="tokens of a report")
    add("--head-rate", type=float, default=1e-3, help="the learning rate of weights that the base model lacks")
    args = loop.start(parser)
    if not 0 < args.mask < 1:
        parser.error("give --mask between 0 and 1")
    return args


def masked_token_loss(
    model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, reports: Sequence[str], share: float
) -> torch.Tensor:
    """BERT's task. Only the hidden places go through the output layer, which is half of a small model's work."""
    rows = [{"input_ids": ids} for ids in tokenizer(list(reports), truncation=True)["input_ids"]]
    batch = DataCollatorForLanguageModeling(tokenizer, mlm_probability=share)(rows)
    inputs = {name: tensor.to(model.device) for name, tensor in batch.items()}
    labels = inputs.pop("labels")
    hidden = labels != IGNORED
    with model.get_output_embeddings().register_forward_pre_hook(lambda _, states: states[0][hidden]):
        logits = model(**inputs).logits
    return torch.nn.functional.cross_entropy(logits, labels[hidden], reduction="sum") / hidden.sum().clamp(min=1)


def hide_spans(ids: list[int], sentinels: list[int], share: float) -> tuple[list[int], list[int]]:
    """Gives `ids` with a sentinel in place of each hidden run, and the runs, each after its sentinel."""
    *body, end = ids
    shown, target, unused = [], [], sentinels[::-1]
    for is_hidden, run in itertools.groupby(body, lambda _: random.random() < share):
        if is_hidden and unused:
            shown.append(unused.pop())
            target += [shown[-1], *run]
        else:
            shown += run
    return [*shown, end], [*target, end]


def masked_span_loss(
    model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, reports: Sequence[str], share: float
) -> torch.Tensor:
    """T5's task: the decoder writes what was hidden from the encoder."""
    sentinels = tokenizer.encode("".join(SENTINELS), add_special_tokens=False)
    pairs = [hide_spans(ids, sentinels, share) for ids in tokenizer(list(reports), truncation=True)["input_ids"]]
    inputs, targets = (
        tokenizer.pad({"input_ids": list(side)}, return_tensors="pt").to(model.device)
        for side in zip(*pairs, strict=True)
    )
    return model(**inputs, labels=targets["input_ids"].masked_fill(targets["attention_mask"] == 0, IGNORED)).loss


def main() -> None:
    args = parse_arguments()
    reports = list(dict.fromkeys(filter(None, read_lines(args.data, lambda row: row[REPORT_FIELD[args.text]]))))
    is_t5 = pretrained.is_t5(pretrained.load_config(args.model))
    model, new_weights = pretrained.load_model(AutoModelForSeq2SeqLM if is_t5 else AutoModelForMaskedLM, args.model)
    tokenizer = pretrained.load_tokenizer(args.model)
    if (SENTINELS[-1] if is_t5 else tokenizer.mask_token) not in tokenizer.get_vocab():
        sys.exit(f"{args.model} has no token that stands for hidden text. Give a model of BERT's or T5's kind.")
    pretrained.limit_length(tokenizer, args, model.config)
    pretrained.economize(model, args)
    loss = masked_span_loss if is_t5 else masked_token_loss
    batches = loop.shuffled_batches(reports, args)
    groups = [{"params": new_weights, "lr": args.head_rate}]
    loop.train(model, batches, lambda batch: loss(model, tokenizer, batch, args.mask), args, groups)
    pretrained.save(model, tokenizer, args.output)


if __name__ == "__main__":
    main()
