"""Finds what today's OpenAPI document has lost since a release's."""

from collections.abc import Iterator
from typing import Any

from .examples import misfits
from .schemas import Comparison
from .shapes import quoted_words, resolved

METHODS = ("get", "head", "post", "put", "patch", "delete", "options")
JSON = "application/json"


def breaks(old: Any, new: Any) -> Iterator[str]:
    requests, responses = Comparison(old, new, True), Comparison(old, new, False)
    today = _operations(new)
    for route, before in _operations(old).items():
        if (now := today.get(route)) is None:
            yield f"{route} is gone"
            continue
        faults = [*_access(requests, before, now), *_parameters(requests, before, now)]
        faults += [*_body(requests, before, now), *_responses(responses, before, now)]
        if before.get("operationId") != now.get("operationId"):
            faults.append(f"operationId is no longer {before.get('operationId')}")
        yield from (f"{route}: {fault}" for fault in dict.fromkeys(faults))


def _operations(document: Any) -> dict[str, Any]:
    """Each operation, with what it inherits from its path and from the document."""
    return {
        f"{method.upper()} {path}": {"security": document.get("security", [])}
        | item[method]
        | {"parameters": item.get("parameters", []) + item[method].get("parameters", [])}
        for path, item in document["paths"].items()
        for method in METHODS
        if method in item
    }


def _access(sides: Comparison, before: Any, now: Any) -> Iterator[str]:
    def ways_in(document: Any, operation: Any) -> set[str]:
        def described(name: str) -> str:
            scheme = document["components"]["securitySchemes"][name]
            return f"{scheme.get('scheme', scheme['type'])} {name}"

        ways = operation["security"] or [{}]
        return {" and ".join(map(described, sorted(way))) or "no key" for way in ways}

    for lost in sorted(ways_in(sides.old_document, before) - ways_in(sides.new_document, now)):
        yield f"it can no longer be called with {lost}"


def _parameters(sides: Comparison, before: Any, now: Any) -> Iterator[str]:
    def by_place(document: Any, operation: Any) -> dict[str, Any]:
        found = (resolved(document, it) for it in operation["parameters"])
        return {
            f"{it['in']} {it['name'].lower() if it['in'] == 'header' else it['name']}": it
            for it in found
        }

    old, new = by_place(sides.old_document, before), by_place(sides.new_document, now)
    for place, parameter in new.items():
        if parameter.get("required") and not old.get(place, {}).get("required"):
            yield f"{place} is now required"
    yield from _named_schemas(sides, "", old, new)


def _body(sides: Comparison, before: Any, now: Any) -> Iterator[str]:
    old = resolved(sides.old_document, before.get("requestBody", {}))
    new = resolved(sides.new_document, now.get("requestBody", {}))
    if new.get("required") and not old.get("required"):
        yield "a body is now required"
    yield from _named_schemas(sides, "request ", old.get("content", {}), new.get("content", {}))


def _responses(sides: Comparison, before: Any, now: Any) -> Iterator[str]:
    def headers(document: Any, response: Any) -> dict[str, Any]:
        found = response.get("headers", {}).items()
        return {f"header {name.lower()}": resolved(document, it) for name, it in found}

    for status, response in before["responses"].items():
        if status not in now["responses"]:
            yield f"status {status} is gone"
            continue
        old = resolved(sides.old_document, response)
        new = resolved(sides.new_document, now["responses"][status])
        if status >= "400":
            for code in sorted(quoted_words(old) - quoted_words(new)):
                yield f"{status} code {code} is gone"
        old_headers, new_headers = (
            headers(sides.old_document, old),
            headers(sides.new_document, new),
        )
        for name in old_headers.keys() & new_headers.keys():
            if old_headers[name].get("required") and not new_headers[name].get("required"):
                yield f"{status} {name} is no longer required"
        old_parts, new_parts = old.get("content", {}), new.get("content", {})
        yield from _named_schemas(
            sides, f"{status} ", old_headers | old_parts, new_headers | new_parts
        )
        if schema := new_parts.get(JSON, {}).get("schema"):
            for answer in _known_answers(status, old):
                yield from misfits(sides.new_document, f"{status} body", schema, answer)


def _known_answers(status: str, response: Any) -> list[Any]:
    if status >= "400":
        return [{"code": code} for code in sorted(quoted_words(response))]
    return [response.get("content", {}).get(JSON, {}).get("example")]


def _named_schemas(sides: Comparison, prefix: str, old: Any, new: Any) -> Iterator[str]:
    """Compares parameters, headers or media types, which all keep a `schema` under a name."""
    for name, holder in old.items():
        place = prefix + ("body" if name == JSON else name)
        if name in new:
            yield from sides.breaks(place, holder.get("schema", {}), new[name].get("schema", {}))
        else:
            yield f"{place} is gone"
