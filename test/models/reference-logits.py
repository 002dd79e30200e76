"""Writes reference-logits.json: what transformers makes of some pairs with the default cross-encoder."""

import json
from pathlib import Path

from transformers import AutoModelForSequenceClassification, AutoTokenizer

MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
LENGTH = 49  # Leaves an even number to the texts, as wherefix may give an odd token to the other one.
SHORT = "The weight of a parcel is rounded down"
LONG = "Half kilos round down when the parcel is weighed, so the price is too low. " * 6
DOCUMENTS = [
    "def round_weight(parcel):\n    return int(parcel.kilos)",
    "func CheckPassword(user, secret string) bool { return hash(secret) == user }",
    "/** Gives the price of a parcel from its weight in kilos, rounded. */\n" * 9,
]

tokenizer = AutoTokenizer.from_pretrained(MODEL)
model = AutoModelForSequenceClassification.from_pretrained(MODEL)


def logit(query: str, document: str) -> float:
    inputs = tokenizer(query, document, truncation=True, max_length=LENGTH, return_tensors="pt")
    return round(model(**inputs).logits.item(), 4)


cases = [{"query": query, "logits": [logit(query, text) for text in DOCUMENTS]} for query in (SHORT, LONG)]
reference = {"model": MODEL, "length": LENGTH, "documents": DOCUMENTS, "cases": cases}
Path(__file__).with_suffix(".json").write_text(json.dumps(reference, indent=2) + "\n", encoding="utf-8")
