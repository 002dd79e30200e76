"""Prints the seconds that sentence-transformers, with its defaults, takes to embed a JSON list of texts."""

import json
import sys
import time
from pathlib import Path

from sentence_transformers import SentenceTransformer

name, file = sys.argv[1:]
texts = json.loads(Path(file).read_text())
model = SentenceTransformer(name, device="cpu")
model.encode(texts[:8])
started = time.perf_counter()
model.encode(texts)
print(time.perf_counter() - started)
