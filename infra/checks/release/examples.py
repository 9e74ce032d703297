"""Holds what a release really answered against today's enums, formats and patterns.

An answer may gain one of those without breaking a client, but only if it is true.
"""

from collections.abc import Iterator
from typing import Any

import jsonschema_rs

from .shapes import Schema, shapes_of


def misfits(document: Any, place: str, schema: Schema, value: Any) -> Iterator[str]:
    """The strings within `value` that `schema` refuses. Other faults are for the comparison."""
    shapes = shapes_of(document, schema)
    if isinstance(value, str):
        if not any(jsonschema_rs.is_valid(it, value, validate_formats=True) for it in shapes):
            yield f"{place} was {value!r}, which no longer fits"
    elif isinstance(value, list):
        if lists := [it["items"] for it in shapes if "items" in it]:
            for item in value:
                yield from misfits(document, f"{place}[]", {"anyOf": lists}, item)
    elif isinstance(value, dict):
        # Of several objects, the value is one of those that have most of its fields.
        forms = [it.get("properties", {}) for it in shapes]
        most = max(len(fields.keys() & value.keys()) for fields in forms)
        nearest = [fields for fields in forms if len(fields.keys() & value.keys()) == most]
        yield from min((_of_fields(document, place, it, value) for it in nearest), key=len)


def _of_fields(
    document: Any, place: str, fields: dict[str, Schema], value: dict[str, Any]
) -> list[str]:
    return [
        misfit
        for name in sorted(fields.keys() & value.keys())
        for misfit in misfits(document, f"{place}.{name}", fields[name], value[name])
    ]
