"""A dense retriever: with_retriever.py CHECKOUT INDEX MODEL FUNCTIONS REPORTS. It never checks an existing index."""

import json
import sys
from pathlib import Path

import numpy as np
from answers import TOP, answer_all
from sentence_transformers import SentenceTransformer

# As SweRank reads its reports and functions.
TOKENS = 1024


def main(_root: str, state: str, name: str, functions_file: str, reports: str) -> None:
    model = SentenceTransformer(name, device="cpu", model_kwargs={"dtype": "float32"})
    model.max_seq_length = TOKENS
    functions = json.loads(Path(functions_file).read_text())
    index = Path(state, "vectors.npy")
    if not index.exists():
        index.parent.mkdir(parents=True, exist_ok=True)
        np.save(index, model.encode_document([text for _, _, text in functions], normalize_embeddings=True))
    vectors = np.load(index)

    def search(report: str) -> list:
        best = np.argsort(-(vectors @ model.encode_query(report)))[:TOP]
        return [functions[i][:2] for i in best]

    answer_all(reports, search)


if __name__ == "__main__":
    main(*sys.argv[1:])
