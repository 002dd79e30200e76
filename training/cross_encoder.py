"""A model that reads two texts together and gives one logit."""

from typing import Any

import torch
from transformers import AutoModelForSequenceClassification, AutoModelForTokenClassification

from pretrained import is_t5, load_config, load_model, load_tokenizer


def is_cross_encoder(config: dict[str, Any]) -> bool:
    return any(
        name.endswith(("ForSequenceClassification", "T5ForTokenClassification"))
        for name in config.get("architectures") or []
    )


class CrossEncoder(torch.nn.Module):
    def __init__(self, name: str, **options: object):
        super().__init__()
        # T5's sequence classifier runs the decoder too. Its token classifier is the encoder alone.
        kind = AutoModelForTokenClassification if is_t5(load_config(name)) else AutoModelForSequenceClassification
        self.model, self.new_weights = load_model(kind, name, **options)
        self.tokenizer = load_tokenizer(name)

    def tokenize(self, pairs: list[tuple[str, str]]) -> dict[str, torch.Tensor]:
        """Of a pair that is too long, the longer text is cut first."""
        return dict(self.tokenizer(pairs, padding=True, truncation=True, return_tensors="pt").to(self.model.device))

    def forward(
        self, input_ids: torch.Tensor, attention_mask: torch.Tensor, token_type_ids: torch.Tensor | None = None
    ) -> torch.Tensor:
        """A column of logits, one a pair."""
        types = {} if token_type_ids is None else {"token_type_ids": token_type_ids}
        logits = self.model(input_ids=input_ids, attention_mask=attention_mask, **types).logits
        return logits[:, 0] if logits.dim() == 3 else logits
