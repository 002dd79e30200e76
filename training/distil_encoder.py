"""Teaches a few of a ModernBERT encoder's layers to give the vectors that all of them give, which makes it quicker."""

import sys
from collections.abc import Sequence
from typing import cast

import torch
from sentence_transformers import SentenceTransformer

from examples import read_shortlists, split_off
from loop import argument_parser, count, device, shuffled_batches, start, train
from sentence_model import add_digest_arguments, load_encoder, save_encoder, transformer_of
from similarity import Encoded, TextEncoder

# A shortlist has one report among some fifty places, and both sides must be learned.
REPORT_REPEATS = 4


def keep_layers(model: SentenceTransformer, layers: int) -> None:
    """Keeps the first ones and the last. Those just before the last change a token's vector least."""
    transformer = transformer_of(model)
    config = transformer.config
    if config.model_type != "modernbert":
        sys.exit(f"Only a ModernBERT can be distilled, and this model is a {config.model_type}.")
    every = cast(torch.nn.ModuleList, transformer.layers)
    kept = [*range(min(layers, len(every)) - 1), len(every) - 1]
    transformer.layers = torch.nn.ModuleList(every[at] for at in kept)
    config.update({"num_hidden_layers": len(kept), "layer_types": [config.layer_types[at] for at in kept]})


def distance(student: Encoded, teacher: Encoded) -> torch.Tensor:
    """In all that `deep` reads: a text's vector, its tokens' directions, and their weights."""
    of_texts = (student.vectors - teacher.vectors).square().sum(-1)
    of_tokens = ((student.directions - teacher.directions).square().sum(-1) * teacher.weights).sum(-1)
    of_weights = ((student.weights - teacher.weights).square() / (teacher.weights + 1e-4)).sum(-1)
    return (of_texts + of_tokens + of_weights).mean()


def main() -> None:
    parser = argument_parser(__doc__, batch_size=256, rate=5e-4)
    add_digest_arguments(parser)
    parser.add_argument("--layers", type=count, default=6, help="to keep")
    args = start(parser)

    shortlists, _ = split_off(read_shortlists(args.data), args.hold_out)
    places = list(dict.fromkeys(text for shortlist in shortlists for text in shortlist.texts))
    texts = places + [shortlist.report for shortlist in shortlists] * REPORT_REPEATS
    teacher, student = load_encoder(args.model).to(device()).eval(), load_encoder(args.model)
    keep_layers(student, args.layers)
    by_teacher, by_student = (TextEncoder(model, "document", args.report_length) for model in (teacher, student))
    by_teacher.tokenize(texts)
    by_student.ids = by_teacher.ids

    def loss_of(batch: Sequence[str]) -> torch.Tensor:
        with torch.no_grad():
            wanted = by_teacher(list(batch))
        return distance(by_student(list(batch)), wanted)

    train(student, shuffled_batches(texts, args), loss_of, args)
    save_encoder(student, "digest", args)


if __name__ == "__main__":
    main()
