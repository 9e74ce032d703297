"""Reduces a JSON Schema to the values that it describes, whatever its names and structure."""

import itertools
import re
from typing import Any

Schema = dict[str, Any]

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
LIST_OF_WORDS = re.compile(r"\^\(([\w|-]+)\)\$")


def resolved(document: Any, node: Any) -> Any:
    """What `node` refers to, or itself if it is no `$ref`."""
    while "$ref" in node:
        target = document
        for step in node["$ref"].split("/")[1:]:
            target = target[step]
        node = target | {key: value for key, value in node.items() if key != "$ref"}
    return node


def quoted_words(node: Any) -> set[str]:
    """Those in its description, which is where a document without an enum lists the values."""
    return set(re.findall(r"`([a-z_-]+)`", node.get("description", "")))


def shapes_of(document: Any, schema: Schema) -> list[Schema]:
    """The schema's alternatives. Each has one `type`, and at most one `const` for an enum."""
    own = dict(resolved(document, schema))
    factors = [shapes_of(document, part) for part in own.pop("allOf", [])]
    for keyword in ("oneOf", "anyOf"):
        if keyword in own:
            factors.append([it for part in own.pop(keyword) for it in shapes_of(document, part)])
    if isinstance(own.get("type"), list):
        factors.append([{"type": name} for name in own.pop("type")])
    if words := LIST_OF_WORDS.fullmatch(own.get("pattern", "")):
        del own["pattern"]
        factors.append([{"const": word} for word in words[1].split("|")])
    if "enum" in own:
        factors.append([{"const": value} for value in own.pop("enum")])
    merged = (_all_of([own, *parts]) for parts in itertools.product(*factors))
    return [shape for shape in merged if shape is not None]


def _all_of(parts: list[Schema]) -> Schema | None:
    """The shape that is all of `parts` at once, unless they contradict each other."""
    shape: Schema = {}
    for key, value in (item for part in parts for item in part.items()):
        if key not in shape:
            shape[key] = value
        elif key in ("type", "const") and shape[key] != value:
            return None
        elif key in LOWER_BOUNDS + UPPER_BOUNDS:
            shape[key] = (max if key in LOWER_BOUNDS else min)(shape[key], value)
        elif key == "required":
            shape[key] = shape[key] + value
        elif key == "items":
            shape[key] = {"allOf": [shape[key], value]}
        elif key == "properties":
            shared = shape[key].keys() & value.keys()
            both = {name: {"allOf": [shape[key][name], value[name]]} for name in shared}
            shape[key] = shape[key] | value | both
    return {"type": "null"} if shape.get("type") == "null" else shape
