"""bm25s with its defaults: with_bm25s.py CHECKOUT INDEX source|all REPORTS. An index that exists is never checked."""

import json
import sys
from pathlib import Path

import bm25s
from answers import TOP, answer_all
from terms import terms_of


def build(root: str, folder: Path, with_tests: bool) -> tuple[bm25s.BM25, list]:
    from functions import functions_of

    functions = functions_of(root, with_tests)
    index = bm25s.BM25()
    index.index([terms for _, _, terms in functions], show_progress=False)
    index.save(folder)
    places = [(path, line) for path, line, _ in functions]
    (folder / "places.json").write_text(json.dumps(places))
    return index, places


def main(root: str, state: str, scope: str, reports: str) -> None:
    folder = Path(state)
    if (folder / "places.json").exists():
        index, places = bm25s.BM25.load(folder, mmap=True), json.loads((folder / "places.json").read_text())
    else:
        index, places = build(root, folder, scope == "all")

    def search(report: str) -> list:
        found, _ = index.retrieve([terms_of(report)], k=min(TOP, len(places)), show_progress=False)
        return [places[i] for i in found[0]]

    answer_all(reports, search)


if __name__ == "__main__":
    main(*sys.argv[1:])
