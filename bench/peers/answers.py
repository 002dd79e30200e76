"""Answers reports as every contender does: a JSON list of texts comes in, and a list of timed rankings goes out."""

import json
import time
from collections.abc import Callable
from pathlib import Path

TOP = 100


def answer_all(file: str, search: Callable[[str], list]) -> None:
    """`search` gives the best functions as pairs of path and line."""
    answers = []
    for report in json.loads(Path(file).read_text()):
        started = time.perf_counter()
        functions = search(report)
        seconds = time.perf_counter() - started
        files = list(dict.fromkeys(path for path, _ in functions))
        answers.append({"seconds": seconds, "functions": functions, "files": files})
    print(json.dumps(answers))
