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
class Row:
    repo: str
    report: str
    positives: list[str]
    negatives: list[str]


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


def read_rows(paths: Iterable[Path], text: TextForm) -> list[Row]:
    """The rows that have a positive, with one form of each text."""

    def parse(row: Any) -> Row:
        positives, negatives = ([each[CODE_FIELD[text]] for each in row[kind]] for kind in ("positives", "negatives"))
        return Row(row["repo"], row[REPORT_FIELD[text]], positives, negatives)

    return [row for row in read_lines(paths, parse) if row.positives]
