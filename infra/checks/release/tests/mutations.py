"""Changes a copy of a recording, and checks what a comparison says of it."""

import copy
from collections.abc import Callable, Iterable
from typing import Any
from unittest import TestCase

from ..releases import Release

FIRST_RELEASE = Release("0a653ba")
GONE = object()

# The way to a value, in steps between " > " with "#2" for an index, and what to put there.
Changes = dict[str, Any]


def changed(original: Any, changes: Changes) -> Any:
    result = copy.deepcopy(original)
    for way, value in changes.items():
        *steps, last = (int(step[1:]) if step[0] == "#" else step for step in way.split(" > "))
        holder = result
        for step in steps:
            holder = holder[step]
        if value is GONE:
            del holder[last]
        elif isinstance(holder, list) and last == len(holder):
            holder.append(value)
        else:
            holder[last] = value
    return result


class Mutations(TestCase):
    def compare(self, breaks: Callable[[Any, Any], Iterable[str]], original: Any) -> None:
        self.breaks, self.original = breaks, original

    def found(self, changes: Changes) -> list[str]:
        return list(self.breaks(self.original, changed(self.original, changes)))

    def assert_kept(self, *cases: Changes) -> None:
        for changes in cases:
            with self.subTest(changes):
                self.assertEqual(self.found(changes), [])

    def assert_broken(self, *cases: tuple[str, Any, str]) -> None:
        """A case is the way to a value, its replacement, and words that the report must hold."""
        for way, value, words in cases:
            with self.subTest(way):
                self.assertIn(words, "\n".join(self.found({way: value})))
