"""Tunes a sentence encoder to put a report near the functions that its fix edits (SweRank's retriever)."""

import argparse
import itertools
import math
import random
from collections import defaultdict
from dataclasses import dataclass
from typing import cast

import torch
from sentence_transformers import SentenceTransformer
from torch.nn.functional import cross_entropy, normalize
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedModel

from examples import Row, read_rows
from loop import add_text_argument, argument_parser, count, device, start, train
from pretrained import loading

# As in src/models/encoder/token-match.ts.
TOKEN_DIMENSIONS = 96
# Texts of like length are encoded together, so that little is padding. A CPU gains nothing from more.
TOKENS_AT_ONCE = 512 if device().type == "cpu" else 16_384


@dataclass(frozen=True)
class Encoded:
    vector: torch.Tensor  # Of length one.
    tokens: torch.Tensor  # A row for each.


def encode(model: SentenceTransformer, texts: list[str], length: int) -> list[Encoded]:
    ids = model.tokenizer(texts, truncation=True, max_length=length)["input_ids"]
    waiting = sorted(range(len(texts)), key=lambda text: -len(ids[text]))
    encoded: dict[int, Encoded] = {}
    while waiting:
        size = max(1, TOKENS_AT_ONCE // len(ids[waiting[0]]))
        some, waiting = waiting[:size], waiting[size:]
        inputs = model.tokenizer.pad({"input_ids": [ids[text] for text in some]}, padding_side="right")
        outputs = model({name: torch.tensor(rows, device=device()) for name, rows in inputs.items()})
        vectors = normalize(outputs["sentence_embedding"].float())
        tokens = outputs["token_embeddings"][..., :TOKEN_DIMENSIONS].float()
        for text, vector, own in zip(some, vectors, tokens, strict=True):
            encoded[text] = Encoded(vector, own[: len(ids[text])])
    return [encoded[text] for text in range(len(texts))]


def similarities(reports: list[Encoded], functions: list[Encoded]) -> torch.Tensor:
    """Three matrices of report x function: the cosine, and how well each side's tokens are matched by the other's.

    A token counts by the length of its vector, which lets the model learn what matters without a layer of its own.
    """
    vectors = torch.stack([function.vector for function in functions])
    tokens = pad_sequence([function.tokens for function in functions], batch_first=True)
    directions, weights = normalize(tokens, dim=-1), normalize(tokens.norm(dim=-1), p=1)
    rows = []
    with torch.autocast(device().type, enabled=False):
        for report in reports:
            cosines = directions @ normalize(report.tokens).T
            of_report = cosines.max(1).values @ normalize(report.tokens.norm(dim=-1), p=1, dim=0)
            of_function = (cosines.max(2).values * weights).sum(1)
            rows.append(torch.stack([vectors @ report.vector, of_report, of_function]))
    return torch.stack(rows, dim=1)


def candidates_of(row: Row, negatives: int) -> list[str]:
    """One of the row's positives, then some of its negatives."""
    return [random.choice(row.positives), *random.sample(row.negatives, min(negatives, len(row.negatives)))]


def loss_of(model: SentenceTransformer, rows: list[Row], args: argparse.Namespace) -> torch.Tensor:
    """InfoNCE: a positive against all else in the batch, but for its row's other positives."""
    own = [candidates_of(row, args.negatives) for row in rows]
    texts = list(dict.fromkeys(itertools.chain(*own)))
    targets = torch.tensor([texts.index(candidates[0]) for candidates in own], device=device())

    def competes(text: str, row: Row, candidates: list[str]) -> bool:
        return text in candidates or text not in row.positives

    rivals = torch.tensor([[competes(text, *pair) for text in texts] for pair in zip(rows, own, strict=True)])
    reports = encode(model, [(model.prompts.get("query") or "") + row.report for row in rows], args.report_length)
    functions = encode(model, [(model.prompts.get("document") or "") + text for text in texts], args.length)
    cosine, of_report, of_function = similarities(reports, functions)
    scores = [cosine, of_report + of_function] if args.match_tokens else [cosine]
    logits = [score.masked_fill(~rivals.to(device()), -math.inf) / args.temperature for score in scores]
    return torch.stack([cross_entropy(logit, targets) for logit in logits]).mean()


def batches_of(rows: list[Row], args: argparse.Namespace) -> list[list[Row]]:
    """A batch is of one repository, whose other functions are harder negatives than a stranger's."""
    order = random.Random(args.seed)
    by_repo = defaultdict(list)
    for row in rows:
        by_repo[row.repo].append(row)
    batches = []
    for _ in range(args.epochs):
        shuffled = itertools.chain(*(order.sample(own, len(own)) for own in by_repo.values()))
        epoch = [list(batch) for batch in itertools.batched(shuffled, args.batch_size)]
        batches += order.sample(epoch, len(epoch))
    return batches


def main() -> None:
    parser = argument_parser(__doc__, batch_size=16)
    add_text_argument(parser)
    add = parser.add_argument
    add("--negatives", type=int, default=3, help="drawn from a row's each time")
    add("--length", type=count, default=256, help="tokens read of a function")
    add("--report-length", type=count, default=256, help="tokens read of a report")
    add("--temperature", type=float, default=0.05, help="of InfoNCE")
    add("--match-tokens", action="store_true", help="also train the match of single tokens, which deep reads")
    args = start(parser)

    rows = read_rows(args.data, args.text)
    # On a CPU the fused attention is slower backwards, and dropout's random numbers cost a fifth of a step.
    on_cpu = device().type == "cpu"
    options = {"dtype": torch.float32, **({"attn_implementation": "eager"} if on_cpu else {})}
    with loading(args.model):
        model = SentenceTransformer(args.model, device="cpu", model_kwargs=options)
    for module in model.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0
    transformer = cast(PreTrainedModel, model[0].auto_model)
    # Most tokens are too rare in the data to learn from, and would drift away from the common ones.
    transformer.get_input_embeddings().requires_grad_(False)
    train(model, batches_of(rows, args), lambda batch: loss_of(model, batch, args), args)
    model.max_seq_length = max(args.length, args.report_length)
    transformer.config.reads_sketches = args.text == "sketch"
    model.save(str(args.output), create_model_card=False)


if __name__ == "__main__":
    main()
