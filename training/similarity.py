"""The three scores that `deep` reads of a report and a place, for whole batches at once."""

from dataclasses import dataclass

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from torch.nn.functional import normalize

from loop import device

# As in src/models/encoder/token-match.ts.
TOKEN_DIMENSIONS = 96
# Texts of like length are encoded together, so that little is padding. A CPU gains nothing from more.
TOKENS_AT_ONCE = 512 if device().type == "cpu" else 24_576


@dataclass(frozen=True)
class Encoded:
    """Some texts. Padding has no direction and no weight."""

    vectors: torch.Tensor  # text x dimension, of length one.
    directions: torch.Tensor  # text x token x dimension, of length one.
    weights: torch.Tensor  # text x token, adding up to one.

    def __getitem__(self, texts: torch.Tensor) -> "Encoded":
        return Encoded(self.vectors[texts], self.directions[texts], self.weights[texts])


class TextEncoder:
    """Encodes texts of one side, reports or places, and tokenizes each only once."""

    def __init__(self, model: SentenceTransformer, side: str, length: int):
        self.model = model
        self.prefix = model.prompts.get(side) or ""
        self.length = length
        self.ids: dict[str, np.ndarray] = {}

    def tokenize(self, texts: list[str]) -> None:
        new = [text for text in dict.fromkeys(texts) if text not in self.ids]
        if new:
            tokens = self.model.tokenizer([self.prefix + text for text in new], truncation=True, max_length=self.length)
            self.ids.update(zip(new, (np.array(ids, np.int32) for ids in tokens["input_ids"]), strict=True))

    def __call__(self, texts: list[str]) -> Encoded:
        self.tokenize(texts)
        lengths = np.array([len(self.ids[text]) for text in texts])
        order = np.argsort(-lengths, kind="stable")
        lengths = lengths[order]
        padded = np.zeros((len(texts), lengths[0]), np.int64)
        for row, text in enumerate(order):
            padded[row, : lengths[row]] = self.ids[texts[text]]
        ids = torch.from_numpy(padded).to(device())
        mask = torch.from_numpy(np.arange(lengths[0]) < lengths[:, None]).to(device())

        vectors, tokens, start = [], [], 0
        while start < len(texts):
            width = int(lengths[start])
            rows = slice(start, start + max(1, TOKENS_AT_ONCE // width))
            outputs = self.model({"input_ids": ids[rows, :width], "attention_mask": mask[rows, :width].long()})
            vectors.append(outputs["sentence_embedding"].float())
            own = outputs["token_embeddings"][..., :TOKEN_DIMENSIONS].float()
            tokens.append(torch.nn.functional.pad(own, (0, 0, 0, int(lengths[0]) - width)))
            start = rows.stop
        kept = torch.cat(tokens) * mask[..., None]
        encoded = Encoded(normalize(torch.cat(vectors)), normalize(kept, dim=-1), normalize(kept.norm(dim=-1), p=1))
        return encoded[torch.from_numpy(np.argsort(order)).to(device())]


def similarities(reports: Encoded, places: Encoded) -> torch.Tensor:
    """For `places` of shape report x place: the cosine, and how well each side's tokens are matched by the other's.

    A token counts by the length of its vector, which lets the model learn what matters without a layer of its own.
    """
    cosines = torch.einsum("rid,rpjd->rpij", reports.directions, places.directions)
    with torch.autocast(device().type, enabled=False):
        of_whole = torch.einsum("rd,rpd->rp", reports.vectors, places.vectors)
        of_report = (cosines.max(3).values.float().relu() * reports.weights[:, None]).sum(2)
        of_place = (cosines.max(2).values.float().relu() * places.weights).sum(2)
    return torch.stack([of_whole, of_report, of_place], dim=-1)
