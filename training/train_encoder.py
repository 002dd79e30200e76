"""Tunes a sentence encoder to put a report near the functions that its fix edits (SweRank's retriever)."""

import argparse
import itertools
import math
import random
from collections import defaultdict

import torch
from torch.nn.functional import cross_entropy

from examples import Row, read_rows
from loop import add_text_argument, argument_parser, count, device, start, train
from sentence_model import load_encoder, save_encoder
from similarity import TextEncoder, similarities


def candidates_of(row: Row, negatives: int) -> list[str]:
    """One of the row's positives, then some of its negatives."""
    return [random.choice(row.positives), *random.sample(row.negatives, min(negatives, len(row.negatives)))]


def loss_of(encoders: tuple[TextEncoder, TextEncoder], rows: list[Row], args: argparse.Namespace) -> torch.Tensor:
    """InfoNCE: a positive against all else in the batch, but for its row's other positives."""
    own = [candidates_of(row, args.negatives) for row in rows]
    texts = list(dict.fromkeys(itertools.chain(*own)))
    targets = torch.tensor([texts.index(candidates[0]) for candidates in own], device=device())

    def competes(text: str, row: Row, candidates: list[str]) -> bool:
        return text in candidates or text not in row.positives

    rivals = torch.tensor([[competes(text, *pair) for text in texts] for pair in zip(rows, own, strict=True)])
    reports, functions = encoders[0]([row.report for row in rows]), encoders[1](texts)
    every_pair = torch.arange(len(texts), device=device()).expand(len(rows), -1)
    cosine, of_report, of_function = similarities(reports, functions[every_pair]).unbind(-1)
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
    model = load_encoder(args.model)
    encoders = TextEncoder(model, "query", args.report_length), TextEncoder(model, "document", args.length)
    train(model, batches_of(rows, args), lambda batch: loss_of(encoders, batch, args), args)
    save_encoder(model, args.text, args)


if __name__ == "__main__":
    main()
