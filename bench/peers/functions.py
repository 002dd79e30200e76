"""Splits a checkout into functions with py-tree-sitter, on every core. The peers index what this finds."""

import importlib
import re
import subprocess
from functools import cache
from multiprocessing import Pool
from pathlib import Path

from terms import terms_of
from tree_sitter import Language, Parser, Query, QueryCursor

SCRIPT = "(function_declaration) (method_definition) (variable_declarator value: (arrow_function))"
GRAMMARS = {
    "py pyi": ("python", "language", "(function_definition)"),
    "java": ("java", "language", "(method_declaration) (constructor_declaration)"),
    "go": ("go", "language", "(function_declaration) (method_declaration)"),
    "rs": ("rust", "language", "(function_item)"),
    "c": ("c", "language", "(function_definition)"),
    "h cc cpp hpp": ("cpp", "language", "(function_definition)"),
    "js jsx mjs cjs": ("javascript", "language", SCRIPT),
    "ts": ("typescript", "language_typescript", SCRIPT),
    "tsx": ("typescript", "language_tsx", SCRIPT),
}
BY_SUFFIX = {f".{suffix}": grammar for suffixes, grammar in GRAMMARS.items() for suffix in suffixes.split()}
TEST = re.compile(r"(^|/)(tests?|testing|__tests__|js_tests)/|(^|/)test_|[._](test|spec)\.\w+$")
LARGEST_FILE = 2**20

Function = tuple[str, int, list[str]]


@cache
def reader_of(name: str, entry: str, patterns: str) -> tuple[Parser, Query]:
    language = Language(getattr(importlib.import_module(f"tree_sitter_{name}"), entry)())
    return Parser(language), Query(language, f"[{patterns}] @function")


def functions_in(root: str, path: str) -> list[Function]:
    """Each function's path, first line and terms. The terms take in the path."""
    file = Path(root, path)
    if not file.is_file() or file.stat().st_size > LARGEST_FILE:
        return []
    parser, query = reader_of(*BY_SUFFIX[file.suffix])
    nodes = QueryCursor(query).captures(parser.parse(file.read_bytes()).root_node).get("function", [])
    return [(path, node.start_point[0] + 1, terms_of(f"{path} {node.text.decode(errors='replace')}")) for node in nodes]


def functions_of(root: str, with_tests: bool) -> list[Function]:
    listing = subprocess.run(["git", "-C", root, "ls-files", "-z"], capture_output=True, text=True, check=True).stdout
    paths = [path for path in listing.split("\0") if Path(path).suffix in BY_SUFFIX]
    jobs = [(root, path) for path in paths if with_tests or not TEST.search(path)]
    with Pool() as pool:
        return [function for found in pool.starmap(functions_in, jobs, chunksize=16) for function in found]
