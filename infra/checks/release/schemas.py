"""Finds what a schema of today has lost since a release."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .shapes import LOWER_BOUNDS, UPPER_BOUNDS, Schema, quoted_words, shapes_of

# These say no more than the type does.
WIDEST_FORMATS = ("int64", "double")
# Whether one of these allows all that another does is not decided here, so any new one counts.
RULES = ("pattern", "multipleOf")
DESCRIPTIONS_OF_TEXT = ("const", "format", "pattern")


def _required(shape: Schema) -> set[str]:
    return set(shape.get("required", []))


def _fields(shape: Schema) -> dict[str, Schema]:
    return dict(shape.get("properties", {}))


def _format(shape: Schema) -> str | None:
    return None if shape.get("format") in WIDEST_FORMATS else shape.get("format")


def _type(shape: Schema) -> str:
    return str(shape.get("type", "anything"))


@dataclass(frozen=True)
class Comparison:
    old_document: Any
    new_document: Any
    is_request: bool

    def breaks(self, place: str, old: Schema, new: Schema) -> Iterator[str]:
        old_shapes = shapes_of(self.old_document, old)
        new_shapes = shapes_of(self.new_document, new)
        if not self.is_request:
            for added in sorted({*map(_type, new_shapes)} - {*map(_type, old_shapes)}):
                yield f"{place} may now be {added}"
            yield from _left_out_of_new_enum(place, old_shapes, new_shapes)
        for shape in old_shapes:
            alike = [it for it in new_shapes if _type(it) == _type(shape)]
            if alike:
                yield from self._breaks_of_shape(place, shape, alike)
            # A client that could read a null is not hurt when none comes.
            elif self.is_request or _type(shape) != "null":
                yield f"{place} is no longer {_type(shape)}"

    def _breaks_of_shape(self, place: str, old: Schema, alike: list[Schema]) -> list[str]:
        """Nothing if one alternative still holds `old`, or else the faults of the nearest."""
        alike = [it for it in alike if not _are_told_apart(old, it)] or alike
        # Of several objects, the one that shares most fields is the one to report on.
        alike = sorted(alike, key=lambda it: len(_fields(it).keys() ^ _fields(old).keys()))
        faults = [list(self._differences(place, old, it)) for it in alike]
        if not all(faults):
            return []
        if _type(old) not in ("object", "array"):
            return min(faults, key=len)
        # One object or list may have been split into several, such as one for each game.
        parts = [it for it in alike if not self._changed_demands(old, it)]
        if len(parts) > 1:
            return list(self._differences(place, old, self._joined(old, parts)))
        return faults[0]

    def _joined(self, old: Schema, parts: list[Schema]) -> Schema:
        """One shape whose items or fields are each in any of the forms that `parts` give them."""
        if _type(old) == "array":
            return parts[0] | {"items": {"oneOf": [part.get("items", {}) for part in parts]}}
        forms: dict[str, list[Schema]] = {}
        for name, schema in (field for part in parts for field in _fields(part).items()):
            forms.setdefault(name, []).append(schema)
        # A request's parts may share out its fields. Each part of an answer must keep them all.
        fields = {
            name: {"oneOf": schemas}
            for name, schemas in forms.items()
            if self.is_request or len(schemas) == len(parts)
        }
        return parts[0] | {"required": old.get("required", []), "properties": fields}

    def _changed_demands(self, old: Schema, new: Schema) -> set[str]:
        """The fields that a client must newly send, or can no longer count on."""
        before, now = _required(old), _required(new)
        return now - before if self.is_request else before - now

    def _differences(self, place: str, old: Schema, new: Schema) -> Iterator[str]:
        yield from self._narrowings(place, old, new)
        if "items" in old or "items" in new:
            yield from self.breaks(f"{place}[]", old.get("items", {}), new.get("items", {}))
        old_fields, new_fields = _fields(old), _fields(new)
        gone = old_fields.keys() - new_fields.keys()
        for name, schema in old_fields.items():
            if name in gone:
                yield f"{place}.{name} is gone"
            else:
                yield from self.breaks(f"{place}.{name}", schema, new_fields[name])
        for name in sorted(self._changed_demands(old, new) - gone):
            yield f"{place}.{name} is {'now' if self.is_request else 'no longer'} required"

    def _narrowings(self, place: str, old: Schema, new: Schema) -> Iterator[str]:
        if not self.is_request and _type(old) == "string":
            # To say more of an answer breaks no client. `examples` checks that it is true.
            new = {key: new[key] for key in new if key in old or key not in DESCRIPTIONS_OF_TEXT}
        if "const" in new and new["const"] != old.get("const"):
            lost = repr(old["const"]) if "const" in old else f"any {_type(old)}"
            yield f"{place} can no longer be {lost}"
        changed = [key for key in LOWER_BOUNDS if new.get(key, -math.inf) > old.get(key, -math.inf)]
        changed += [key for key in UPPER_BOUNDS if new.get(key, math.inf) < old.get(key, math.inf)]
        changed += [key for key in RULES if new.get(key) not in (None, old.get(key))]
        if _format(new) != _format(old) and not (self.is_request and _format(new) is None):
            changed.append("format")
        if "default" in old and new.get("default") != old["default"]:
            changed.append("default")
        for key in changed:
            yield f"{place} has {key} {new.get(key)}, and had {old.get(key)}"
        is_closed, was_closed = (it.get("additionalProperties") is False for it in (new, old))
        if self.is_request and is_closed and not was_closed:
            yield f"{place} now refuses unknown fields"


def _left_out_of_new_enum(place: str, old: list[Schema], new: list[Schema]) -> Iterator[str]:
    """The values that an answer's description listed, and that the enum in its place lacks."""
    words = {shape.get("const") for shape in new if _type(shape) == "string"}
    if not words or None in words:
        return
    for shape in old:
        if _type(shape) == "string" and "const" not in shape:
            for word in sorted(quoted_words(shape) - words):
                yield f"{place} can no longer be {word!r}"


def _are_told_apart(old: Schema, new: Schema) -> bool:
    """Whether a field, such as `kind`, is one constant in `old` and another in `new`."""
    pairs = ((schema, _fields(new).get(name, {})) for name, schema in _fields(old).items())
    return any("const" in a and "const" in b and a["const"] != b["const"] for a, b in pairs)
