"""Trains a cross-encoder, which scores a function and a report together, on the rows of `wherefix mine`."""

import argparse
import random
import sys
from collections.abc import Callable, Sequence

import torch

import loop
import pretrained
from cross_encoder import CrossEncoder
from examples import Candidate, Example, Row, examples_of, read_rows

DEFAULT_NEGATIVES = {"listwise": (7, 0), "pointwise": (0, 4)}

# Takes pairs of a function and a report, and gives their logits.
type Scorer = Callable[[list[tuple[str, str]]], torch.Tensor]


def parse_arguments() -> argparse.Namespace:
    parser = loop.argument_parser(__doc__, batch_size=4, rate=5e-5)
    loop.add_text_argument(parser)
    pretrained.add_economy_arguments(parser)
    add = parser.add_argument
    add("--loss", choices=DEFAULT_NEGATIVES, default="listwise", help="a softmax over a row, or IQLoc's yes or no")
    add("--hard-negatives", type=int, metavar="N", help="drawn from the row's own: 7 if listwise, else 0")
    add("--random-negatives", type=int, metavar="N", help="drawn from other repositories: 4 if pointwise, else 0")
    add("--add-score", action="store_true", help="listwise: add the first stage's score, to learn what it gets wrong")
    add("--report-first", action="store_true", help="as published rerankers read a pair; IQLoc puts the function first")
    add("--length", type=loop.count, default=512, help="tokens of a pair")
    add("--head-rate", type=float, default=1e-3, help="the learning rate of weights that the base model lacks")
    args = loop.start(parser)
    hard, foreign = DEFAULT_NEGATIVES[args.loss]
    args.hard_negatives = hard if args.hard_negatives is None else args.hard_negatives
    args.random_negatives = foreign if args.random_negatives is None else args.random_negatives
    if min(args.hard_negatives, args.random_negatives) < 0 or args.hard_negatives + args.random_negatives == 0:
        parser.error("give --hard-negatives or --random-negatives above 0, and neither below")
    if args.add_score and (args.loss == "pointwise" or args.random_negatives):
        parser.error("--add-score goes only with --loss listwise and no --random-negatives")
    return args


class Negatives:
    """Draws the functions that a row's positives compete with."""

    def __init__(self, rows: list[Row], args: argparse.Namespace):
        self.rows, self.hard, self.foreign = rows, args.hard_negatives, args.random_negatives
        if self.foreign and len({row.repo for row in rows}) < 2:
            sys.exit("Random negatives need a second repository. Add one, or give --random-negatives 0.")

    def of(self, row: Row) -> list[Candidate]:
        own = random.sample(row.negatives, min(self.hard, len(row.negatives)))
        others: list[Row] = []
        while len(others) < self.foreign:
            if (other := random.choice(self.rows)).repo != row.repo:
                others.append(other)
        return own + [random.choice(other.negatives or other.positives) for other in others]


def listwise_loss(rows: Sequence[Row], negatives: Negatives, score: Scorer, add_score: bool) -> torch.Tensor:
    """Each positive competes with the negatives and not with its fellows, and each row weighs the same."""
    lists = [row.positives + negatives.of(row) for row in rows]
    logits = score([(each.text, row.report) for row, members in zip(rows, lists, strict=True) for each in members])
    if add_score:
        logits = logits + logits.new_tensor([each.score for members in lists for each in members])
    losses = []
    for row, own in zip(rows, logits.split([len(members) for members in lists]), strict=True):
        wanted, others = own.tensor_split([len(row.positives)])
        losses.append(torch.nn.functional.softplus(others.logsumexp(0) - wanted).mean())
    return torch.stack(losses).mean()


def pointwise_loss(examples: Sequence[Example], negatives: Negatives, score: Scorer) -> torch.Tensor:
    pairs, labels = [], []
    for example in examples:
        for each in [example.positive, *negatives.of(example.row)]:
            pairs.append((each.text, example.row.report))
            labels.append(float(each is example.positive))
    logits = score(pairs)
    return torch.nn.functional.binary_cross_entropy_with_logits(logits, logits.new_tensor(labels))


def main() -> None:
    args = parse_arguments()
    rows = [
        row for row in read_rows(args.data, args.text) if row.positives and (row.negatives or args.random_negatives)
    ]
    negatives = Negatives(rows, args)
    encoder = CrossEncoder(args.model, num_labels=1, ignore_mismatched_sizes=True)
    pretrained.limit_length(encoder.tokenizer, args, encoder.model.config)
    pretrained.economize(encoder.model, args)

    def score(pairs: list[tuple[str, str]]) -> torch.Tensor:
        ordered = [(report, code) for code, report in pairs] if args.report_first else pairs
        return encoder(**encoder.tokenize(ordered))[:, 0].float()

    groups = [{"params": encoder.new_weights, "lr": args.head_rate}]
    if args.loss == "listwise":
        batches = loop.shuffled_batches(rows, args)
        loop.train(encoder, batches, lambda batch: listwise_loss(batch, negatives, score, args.add_score), args, groups)
    else:
        batches = loop.shuffled_batches(examples_of(rows), args)
        loop.train(encoder, batches, lambda batch: pointwise_loss(batch, negatives, score), args, groups)
    encoder.model.config.document_first = not args.report_first
    pretrained.save(encoder.model, encoder.tokenizer, args.output)


if __name__ == "__main__":
    main()
