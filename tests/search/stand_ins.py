"""Loopback stand-ins for the hosted services, following their published contracts."""

import html
import json
import re

from benchmarks.search.loopback import Response, web_results

KEY = "test-key-0123456789"


def highlighted(text, query, opening, closing):
    words = set(re.findall(r"\w+", query))
    pieces = re.split(r"(\w+)", text)
    return "".join(f"{opening}{piece}{closing}" if piece in words else html.escape(piece) for piece in pieces)


def brave(engine):
    def respond(request):
        if request.headers["X-Subscription-Token"] != KEY:
            return Response({"type": "ErrorResponse", "error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}, 422)
        text, size, page = request.fields["q"], int(request.fields["count"]), int(request.fields["offset"])
        if size > 20 or page > 9 or len(text) > 400 or len(text.split()) > 50:
            return Response({"type": "ErrorResponse", "error": {"code": "VALIDATION"}}, 422)
        hits, total = web_results(engine, text, page * size, size)
        results = [
            {"title": title, "url": url, "description": highlighted(snippet, text, "<strong>", "</strong>")}
            for snippet, title, url in hits
        ]
        body = {"query": {"original": text, "more_results_available": total > (page + 1) * size}}
        return Response(body | {"web": {"results": results}} if results else body)

    return respond


def serper(engine):
    def respond(request):
        if request.headers["X-API-KEY"] != KEY:
            return Response({"message": "Unauthorized.", "statusCode": 403}, 403)
        size = request.fields["num"]
        hits, _ = web_results(engine, request.fields["q"], (request.fields["page"] - 1) * size, size)
        organic = [
            {"title": title, "link": url, "snippet": f"Mar 3, 2019 — {text}"} for text, title, url in hits
        ]
        return Response({"searchParameters": request.fields, "organic": organic})

    return respond


def cirrus_search(engine):
    def respond(request):
        text, offset = request.fields["srsearch"], int(request.fields["sroffset"])
        if len(text) > 300 or offset >= 10_000:
            return Response(
                {"error": {"code": "cirrussearch-query-too-long", "info": "Too long or too deep."}}
            )
        size = int(request.fields["srlimit"])
        hits, total = web_results(engine, text, offset, size)
        results = [{"ns": 0, "title": hit.title, "pageid": int(hit.url.rpartition("/")[2])} for hit in hits]
        for result, hit in zip(results, hits, strict=True) if request.fields["srprop"] else ():
            result["snippet"] = highlighted(hit.text, text, '<span class="searchmatch">', "</span>")
        body = {"batchcomplete": True, "query": {"searchinfo": {"totalhits": total}, "search": results}}
        return Response(body | {"continue": {"sroffset": offset + size}} if total > offset + size else body)

    return respond


class Infinigram:
    """Two shards. A token is a word or a mark, with the space before it, and its id is its text."""

    def __init__(self, documents):
        self.documents = documents
        self.tokens = [self.tokenize(document.text) for document in documents]

    @staticmethod
    def tokenize(text):
        return re.findall(r"\s*(?:\w+|\S)", " " + text.replace("\n", " "))

    def __call__(self, request):
        fields = request.fields
        if len(fields.get("query", "")) > 1000:
            return Response({"error": "Please limit your input to <= 1000 characters!"})
        clauses = self.clauses(fields)
        shards = self.places(clauses)
        count = sum(map(len, shards))
        match fields["query_type"]:
            case "count":
                return Response({"count": count, "approx": False, "token_ids": clauses[0][0]})
            case "find":
                return Response({"cnt": count, "segment_by_shard": [[7, 7 + len(shard)] for shard in shards]})
            case "find_cnf":
                pointers = [list(range(len(shard))) for shard in shards]
                return Response({"cnt": count, "approx": False, "ptrs_by_shard": pointers})
            case "get_doc_by_rank":
                return Response(self.document(*shards[fields["s"]][fields["rank"] - 7]))
            case "get_doc_by_ptr":
                return Response(self.document(*shards[fields["s"]][fields["ptr"]]))

    def clauses(self, fields):
        if ids := fields.get("query_ids"):
            return ids if isinstance(ids[0], list) else [[ids]]
        return [list(map(self.tokenize, clause.split(" OR "))) for clause in fields["query"].split(" AND ")]

    def places(self, clauses):
        shards = [[], []]
        for number, tokens in enumerate(self.tokens):
            found = [
                [
                    (at, at + len(term))
                    for term in clause
                    for at in range(len(tokens))
                    if tokens[at : at + len(term)] == term
                ]
                for clause in clauses
            ]
            if all(found):
                shards[number % 2] += [(number, *span) for span in found[0]]
        return shards

    def document(self, number, start, end):
        tokens = self.tokens[number]
        pieces = [(tokens[:start], None), (tokens[start:end], "0"), (tokens[end:], None)]
        _, title, url = self.documents[number]
        return {
            "doc_ix": number,
            "doc_len": len(tokens),
            "disp_len": len(tokens),
            "spans": [["".join(piece).lstrip(), label] for piece, label in pieces if piece],
            "metadata": json.dumps({"metadata": {"url": url, "title": title}}),
        }
