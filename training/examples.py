"""Reads the JSON Lines that `wherefix mine` and `wherefix train --shortlists` write."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

TextForm = Literal["full", "sketch", "digest"]
REPORT_FIELD = {"full": "problem_statement", "sketch": "report_sketch", "digest": "report_digest"}
CODE_FIELD = {"full": "text", "sketch": "sketch", "digest": "digest"}


@dataclass(frozen=True, slots=True)
class Row:
    repo: str
    report: str
    positives: list[str]
    negatives: list[str]


@dataclass(frozen=True, slots=True)
class Shortlist:
    """A report's candidates with the ranker's scores. The first `positives` of them were edited."""

    repo: str
    is_mined: bool
    report: str
    texts: list[str]
    scores: list[float]
    positives: int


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


def read_shortlists(paths: Iterable[Path]) -> list[Shortlist]:
    """Those that have both a positive and a rival."""

    def parse(row: Any) -> Shortlist:
        candidates = [*row["positives"], *row["negatives"]]
        texts, scores = [each["digest"] for each in candidates], [float(each["score"]) for each in candidates]
        is_mined = row["report_source"] == "commit"
        return Shortlist(row["repo"], is_mined, row["report_digest"], texts, scores, len(row["positives"]))

    return [shortlist for shortlist in read_lines(paths, parse) if 0 < shortlist.positives < len(shortlist.texts)]


def split_off(shortlists: list[Shortlist], listing: Path | None) -> tuple[list[Shortlist], list[Shortlist]]:
    """Those of the repositories that `listing` does not name, and those that it names."""
    named = set(listing.read_text(encoding="utf-8").split()) if listing else set()
    return [one for one in shortlists if one.repo not in named], [one for one in shortlists if one.repo in named]
