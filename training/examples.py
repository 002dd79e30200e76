"""Reads the JSON Lines that `wherefix mine` writes."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

TextForm = Literal["full", "sketch"]
REPORT_FIELD = {"full": "problem_statement", "sketch": "report_sketch"}
CODE_FIELD = {"full": "text", "sketch": "sketch"}


@dataclass(frozen=True, slots=True)
class Candidate:
    text: str
    score: float  # The first stage's logit.


@dataclass(frozen=True, slots=True)
class Row:
    id: str
    repo: str
    report: str
    positives: list[Candidate]
    negatives: list[Candidate]  # Best first.


@dataclass(frozen=True, slots=True)
class Example:
    row: Row
    positive: Candidate


def read_lines[T](paths: Iterable[Path], parse: Callable[[Any], T]) -> Iterator[T]:
    """Parses line by line, so that memory holds only what `parse` keeps."""
    for path in paths:
        try:
            with path.open("rb") as lines:
                for number, line in enumerate(lines, 1):
                    try:
                        if line.strip():
                            yield parse(json.loads(line))
                    except (KeyError, TypeError, ValueError) as error:
                        cause = f"lacks the field {error}" if isinstance(error, KeyError) else f"is malformed ({error})"
                        sys.exit(f"Line {number} of {path} {cause}. Give UTF-8 JSON Lines as wherefix writes them.")
        except OSError as error:
            sys.exit(f"Cannot read {path}: {error.strerror}.")


def read_rows(paths: Iterable[Path], text: TextForm, negatives: int | None = None) -> list[Row]:
    """Keeps one form of each text, and at most the best `negatives` of a row."""

    def parse(row: Any) -> Row:
        # A function that the first stage did not list has no score, and stands with the last that it did.
        scores = (entry["score"] for entry in row["positives"] + row["negatives"])
        lowest = min((score for score in scores if score is not None), default=0)

        def candidate(entry: Any) -> Candidate:
            return Candidate(entry[CODE_FIELD[text]], float(lowest if entry["score"] is None else entry["score"]))

        positives, others = list(map(candidate, row["positives"])), list(map(candidate, row["negatives"][:negatives]))
        return Row(row["instance_id"], row["repo"], row[REPORT_FIELD[text]], positives, others)

    return list(read_lines(paths, parse))


def examples_of(rows: Iterable[Row]) -> list[Example]:
    return [Example(row, positive) for row in rows for positive in row.positives]
