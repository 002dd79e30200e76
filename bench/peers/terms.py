"""The peers' terms: the stemmed parts of identifiers and words."""

import re

import Stemmer

PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")

stemmer = Stemmer.Stemmer("english", 100_000)


def terms_of(text: str) -> list[str]:
    return stemmer.stemWords([part.lower() for part in PART.findall(text) if len(part) > 1])
