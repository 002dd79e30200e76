"""Trains a cross-encoder, which says whether a report's fix edits a function, on the rows of `wherefix mine`."""

import argparse
import random
import sys
from collections.abc import Sequence

import torch

import loop
import pretrained
from cross_encoder import CrossEncoder
from examples import Row, read_rows


def parse_arguments() -> argparse.Namespace:
    parser = loop.argument_parser(__doc__, batch_size=4, rate=5e-5)
    loop.add_text_argument(parser)
    pretrained.add_economy_arguments(parser)
    add = parser.add_argument
    add("--hard-negatives", type=int, default=0, metavar="N", help="drawn from the row's own")
    add("--random-negatives", type=int, default=4, metavar="N", help="drawn from other repositories, as in IQLoc")
    add("--report-first", action="store_true", help="as published rerankers read a pair; IQLoc puts the function first")
    add("--length", type=loop.count, default=512, help="tokens of a pair")
    add("--head-rate", type=float, default=1e-3, help="the learning rate of weights that the base model lacks")
    args = loop.start(parser)
    if min(args.hard_negatives, args.random_negatives) < 0 or args.hard_negatives + args.random_negatives == 0:
        parser.error("give --hard-negatives or --random-negatives above 0, and neither below")
    return args


class Negatives:
    """Draws the functions that a row's positives compete with."""

    def __init__(self, rows: list[Row], args: argparse.Namespace):
        self.rows, self.hard, self.foreign = rows, args.hard_negatives, args.random_negatives
        if self.foreign and len({row.repo for row in rows}) < 2:
            sys.exit("Random negatives need a second repository. Add one, or give --random-negatives 0.")

    def of(self, row: Row) -> list[str]:
        own = random.sample(row.negatives, min(self.hard, len(row.negatives)))
        others: list[Row] = []
        while len(others) < self.foreign:
            if (other := random.choice(self.rows)).repo != row.repo:
                others.append(other)
        return own + [random.choice(other.negatives or other.positives) for other in others]


def main() -> None:
    args = parse_arguments()
    rows = [row for row in read_rows(args.data, args.text) if row.negatives or args.random_negatives]
    negatives = Negatives(rows, args)
    encoder = CrossEncoder(args.model, num_labels=1, ignore_mismatched_sizes=True)
    pretrained.limit_length(encoder.tokenizer, args, encoder.model.config)
    pretrained.economize(encoder.model, args)

    def loss_of(examples: Sequence[tuple[Row, str]]) -> torch.Tensor:
        pairs, labels = [], []
        for row, positive in examples:
            for place, code in enumerate([positive, *negatives.of(row)]):
                pairs.append((row.report, code) if args.report_first else (code, row.report))
                labels.append(float(place == 0))
        logits = encoder(**encoder.tokenize(pairs))[:, 0].float()
        return torch.nn.functional.binary_cross_entropy_with_logits(logits, logits.new_tensor(labels))

    batches = loop.shuffled_batches([(row, positive) for row in rows for positive in row.positives], args)
    loop.train(encoder, batches, loss_of, args, [{"params": encoder.new_weights, "lr": args.head_rate}])
    encoder.model.config.document_first = not args.report_first
    pretrained.save(encoder.model, encoder.tokenizer, args.output)


if __name__ == "__main__":
    main()
