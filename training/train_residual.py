"""Tunes an encoder on wherefix's shortlists, with the ranker's score in the loss, to learn what words cannot tell."""

import argparse
import itertools
import math
import random
from collections import Counter
from collections.abc import Callable

import torch
from sentence_transformers import SentenceTransformer
from torch.nn.functional import softplus

from examples import Shortlist, read_shortlists, split_off
from loop import argument_parser, autocast, count, device, shuffled_batches, start, train
from sentence_model import add_digest_arguments, load_encoder, save_encoder
from similarity import TextEncoder, similarities

MOST_POSITIVES = 3
# Rivals are drawn by the ranker's scores, flattened by this, so that the hardest come often and the rest now and then.
SAMPLING_TEMPERATURE = 2.0
# The encoder also learns to rank alone, which keeps it a retriever.
ALONE_TEMPERATURE = 0.05
# As in src/lab/train/weights.ts.
MINED_WEIGHT = 0.4
LARGE_REPOSITORY = 1.5
# Validation tries these. An encoder is too sure of itself on new issues, so a share of its score does better than all.
DEPTHS = (24, 32, 48)
BELIEFS = (0.3, 0.5, 0.75, 1)


class Residual(torch.nn.Module):
    """The ranker's score plus the encoder's three, each with a weight that is learned."""

    def __init__(self, model: SentenceTransformer, args: argparse.Namespace):
        super().__init__()
        self.model = model
        self.scales = torch.nn.Parameter(torch.full((3,), 5.0))
        self.encode_reports = TextEncoder(model, "query", args.report_length)
        self.encode_places = TextEncoder(model, "document", args.length)

    def forward(self, reports: list[str], places: list[list[str]]) -> tuple[torch.Tensor, torch.Tensor]:
        """The three scores of each report with its places, padded with the first; and its cosine with all others."""
        numbers = {text: number for number, text in enumerate(dict.fromkeys(text for own in places for text in own))}
        width = max(map(len, places))
        rows = torch.tensor([[numbers[text] for text in own + own[:1] * (width - len(own))] for own in places])
        rows = rows.to(device())
        asked, read = self.encode_reports(reports), self.encode_places(list(numbers))
        with torch.autocast(device().type, enabled=False):
            with_all = (asked.vectors @ read.vectors.T).scatter(1, rows, -math.inf)
        return similarities(asked, read[rows]), with_all


def padded(rows: list[list[float]], filler: float) -> torch.Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [filler] * (width - len(row)) for row in rows], device=device())


def drawn(shortlist: Shortlist, size: int) -> list[int]:
    """Some positives, and rivals without replacement (by Gumbel noise)."""
    positives = random.sample(range(shortlist.positives), min(shortlist.positives, MOST_POSITIVES))

    def noisy(rival: int) -> float:
        return shortlist.scores[rival] / SAMPLING_TEMPERATURE - math.log(random.expovariate(1))

    rivals = sorted(range(shortlist.positives, len(shortlist.texts)), key=noisy, reverse=True)
    return [*positives, *rivals][:size]


def listwise_loss(logits: torch.Tensor, labels: torch.Tensor, others: torch.Tensor | None = None) -> torch.Tensor:
    """For each report: each positive (label 1) competes with all rivals (label 0), and with `others`."""
    rivals = logits.masked_fill(labels != 0, -1e4)
    against = torch.logsumexp(rivals if others is None else torch.cat([rivals, others], 1), 1, keepdim=True)
    return (softplus(against - logits) * (labels == 1)).sum(1) / (labels == 1).sum(1)


def loss_of(residual: Residual, batch: list[Shortlist], weights: list[float], args: argparse.Namespace) -> torch.Tensor:
    rows = [drawn(shortlist, args.candidates) for shortlist in batch]
    pairs = list(zip(batch, rows, strict=True))
    labels = padded([[float(row < one.positives) for row in own] for one, own in pairs], -1)
    # A positive far down the list would take the whole gradient, and `deep` never reads it.
    scores = padded([[max(one.scores[row], min(one.scores[one.positives :])) for row in own] for one, own in pairs], 0)
    texts = [[one.texts[row] for row in own] for one, own in pairs]
    scored, with_others = residual([one.report for one in batch], texts)
    with torch.autocast(device().type, enabled=False):
        together = listwise_loss(scores + scored @ residual.scales, labels)
        by_cosine = listwise_loss(scored[..., 0] / ALONE_TEMPERATURE, labels, with_others / ALONE_TEMPERATURE)
        by_tokens = listwise_loss(scored[..., 1:].sum(-1) / ALONE_TEMPERATURE, labels)
    losses = (1 - args.alone) * together + args.alone * (by_cosine + by_tokens) / 2
    return (losses * torch.tensor(weights, device=device())).mean()


def weigher(shortlists: list[Shortlist]) -> Callable[[Shortlist], float]:
    sizes = Counter(shortlist.repo for shortlist in shortlists)
    large = LARGE_REPOSITORY * len(shortlists) / len(sizes)
    return lambda one: min(1, math.sqrt(large / sizes[one.repo])) * (MINED_WEIGHT if one.is_mined else 1)


def validate(residual: Residual, shortlists: list[Shortlist], args: argparse.Namespace) -> None:
    """Prints what the encoder adds to the ranker, by how many places it reads and by how far it is believed."""
    with torch.no_grad(), autocast(args):
        added = [(residual([one.report], [one.texts])[0][0] @ residual.scales).float().cpu() for one in shortlists]

    def judged(one: Shortlist, own: torch.Tensor, depth: int, belief: float) -> list[float]:
        scores = torch.tensor(one.scores)
        read = scores.argsort(descending=True)[:depth]
        scores[read] += belief * (own[read] - own[read].mean())
        positives, rivals = scores[: one.positives], scores[one.positives :]
        rank = 1 + int((rivals >= positives.max()).sum())
        loss = softplus(rivals.logsumexp(0) - positives).mean()
        return [rank == 1, rank <= 10, 1 / rank, float(loss)]

    print(f"{len(shortlists)} issues held out\ndepth belief  first in ten    MRR   loss")
    for depth, belief in [(1, 0), *itertools.product(DEPTHS, BELIEFS)]:
        figures = torch.tensor([judged(one, own, depth, belief) for one, own in zip(shortlists, added, strict=True)])
        print(f"{depth:5} {belief:6}", *(f"{100 * mean:6.1f}" for mean in figures.mean(0)))


def main() -> None:
    parser = argument_parser(__doc__, batch_size=16, rate=2e-4, epochs=2)
    add_digest_arguments(parser)
    add = parser.add_argument
    add("--candidates", type=count, default=24, help="drawn from a shortlist each time")
    add("--alone", type=float, default=0.5, help="the share of the loss that leaves out the ranker's score")
    args = start(parser)

    shortlists, held_out = split_off(read_shortlists(args.data), args.hold_out)
    residual = Residual(load_encoder(args.model), args)
    residual.encode_places.tokenize([text for shortlist in shortlists for text in shortlist.texts])
    weight_of = weigher(shortlists)
    train(
        residual,
        shuffled_batches(shortlists, args),
        lambda batch: loss_of(residual, list(batch), [weight_of(one) for one in batch], args),
        args,
        [{"params": [residual.scales], "lr": 0.03, "weight_decay": 0}],
    )
    save_encoder(residual.model, "digest", args)
    if held_out:
        validate(residual, held_out, args)


if __name__ == "__main__":
    main()
