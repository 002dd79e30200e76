"""Shrinks a byte-pair encoder to the tokens that some data sets use. A dropped token is then spelt in smaller ones."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path
from typing import cast

import torch
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer

from examples import read_rows
from loop import add_text_argument, count
from pretrained import loading
from sentence_model import transformer_of


def kept_tokens(definition: dict, counts: Counter[str], size: int) -> set[str]:
    """What no merge makes, then the most frequent tokens, each with the tokens that it is merged from."""
    parts = {left + right: (left, right) for left, right in definition["model"]["merges"]}
    kept = {token for token in definition["model"]["vocab"] if token not in parts}

    def keep(token: str) -> None:
        if token in parts and token not in kept:
            kept.add(token)
            for part in parts[token]:
                keep(part)

    for token, _ in counts.most_common():
        if len(kept) < size:
            keep(token)
    return kept


def pruned(definition: dict, kept: set[str]) -> tuple[dict, list[int]]:
    """The tokenizer of the kept tokens, and the old number of each of its tokens."""
    model = definition["model"]
    old_ids = {token: number for token, number in model["vocab"].items() if token in kept}
    old_ids |= {added["content"]: added["id"] for added in definition["added_tokens"]}
    ids = {token: number for number, token in enumerate(sorted(old_ids, key=old_ids.__getitem__))}
    model["vocab"] = ids
    model["merges"] = [merge for merge in model["merges"] if {*merge, "".join(merge)} <= kept]
    for added in definition["added_tokens"]:
        added["id"] = ids[added["content"]]
    for special in definition["post_processor"].get("special_tokens", {}).values():
        special["ids"] = [ids[token] for token in special["tokens"]]
    return definition, sorted(old_ids.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="+", help="JSON Lines files")
    parser.add_argument("--model", required=True, help="a name on the Hugging Face hub, or a folder")
    parser.add_argument("--output", type=Path, required=True, help="the folder for the smaller model")
    parser.add_argument("--size", type=count, default=30_000, help="tokens to keep")
    add_text_argument(parser)
    args = parser.parse_args()

    with loading(args.model):
        model = SentenceTransformer(args.model, device="cpu")
    tokenizer = model.tokenizer.backend_tokenizer
    definition = json.loads(tokenizer.to_str())
    if definition["model"]["type"] != "BPE":
        sys.exit(f"{args.model} has no byte-pair tokenizer. Train it as it is.")
    counts: Counter[str] = Counter()
    for row in read_rows(args.data, args.text):
        texts = [row.report, *row.positives, *row.negatives[:4]]
        counts.update({token for encoding in tokenizer.encode_batch(texts) for token in encoding.tokens})
    definition, old_ids = pruned(definition, kept_tokens(definition, counts, args.size))

    transformer = transformer_of(model)
    table = cast(torch.nn.Embedding, transformer.get_input_embeddings())
    transformer.set_input_embeddings(torch.nn.Embedding.from_pretrained(table.weight[old_ids]))
    transformer.config.vocab_size = len(old_ids)
    for name, number in transformer.config.to_dict().items():
        if name.endswith("_token_id") and number in old_ids:
            setattr(transformer.config, name, old_ids.index(number))
    model.save(str(args.output), create_model_card=False)
    Tokenizer.from_str(json.dumps(definition)).save(str(args.output / "tokenizer.json"), pretty=False)
    print(f"Kept {len(old_ids)} of {len(table.weight)} tokens in {args.output}")


if __name__ == "__main__":
    main()
