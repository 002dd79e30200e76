"""OpenSearch with its defaults: with_opensearch.py CHECKOUT STATE PORT REPORTS. It indexes unless STATE exists."""

import json
import sys
from collections import Counter
from http.client import HTTPConnection
from pathlib import Path

from answers import TOP, answer_all
from terms import terms_of

BULK = 2000
# The server refuses a query of more clauses.
MAX_CLAUSES = 1024


def call(server: HTTPConnection, method: str, path: str, body: str = "") -> dict:
    server.request(method, f"/functions{path}", body.encode(), {"content-type": "application/json"})
    reply = json.load(server.getresponse())
    if "error" in reply or reply.get("errors"):
        sys.exit(f"OpenSearch refused {method} {path}: {str(reply)[:300]}")
    return reply


def build(server: HTTPConnection, root: str) -> None:
    from functions import functions_of

    call(server, "DELETE", "?ignore_unavailable=true")
    fields = {"terms": {"type": "text", "analyzer": "whitespace"}}
    call(server, "PUT", "", json.dumps({"mappings": {"dynamic": False, "properties": fields}}))
    rows = [
        json.dumps({"place": (path, line), "terms": " ".join(terms)}) for path, line, terms in functions_of(root, False)
    ]
    for start in range(0, len(rows), BULK):
        call(server, "POST", "/_bulk", "".join(f'{{"index":{{}}}}\n{row}\n' for row in rows[start : start + BULK]))
    call(server, "POST", "/_refresh")


def main(root: str, state: str, port: str, reports: str) -> None:
    server = HTTPConnection("127.0.0.1", int(port))
    if not Path(state).exists():
        build(server, root)
        Path(state).mkdir(parents=True)

    def search(report: str) -> list:
        counts = Counter(terms_of(report)).most_common(MAX_CLAUSES)
        clauses = [{"term": {"terms": {"value": term, "boost": count}}} for term, count in counts]
        body = json.dumps({"size": TOP, "_source": ["place"], "query": {"bool": {"should": clauses}}})
        return [hit["_source"]["place"] for hit in call(server, "POST", "/_search", body)["hits"]["hits"]]

    answer_all(reports, search)


if __name__ == "__main__":
    main(*sys.argv[1:])
