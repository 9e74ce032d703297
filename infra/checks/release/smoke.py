"""Runs a release's own smoke test, which stands for the clients written against it."""

import sys
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from .releases import Release


def breaks(release: Release, url: str) -> Iterator[str]:
    smoke: Any = ModuleType(f"smoke_test_{release.commit}")
    sys.modules[smoke.__name__] = smoke
    exec(compile(release.text("smoke_test.py.txt"), smoke.__name__, "exec"), vars(smoke))
    # It insists on calling every route that the server lists, and cannot know the later ones.
    released_routes = smoke.routes_of(release.recording("openapi.json"))
    smoke.routes_of = lambda _: released_routes
    try:
        if not smoke.run(url, "https://example.com"):
            yield "the practice routes are off by default"
    except smoke.CheckError as failure:
        yield str(failure)
    except (LookupError, TypeError) as failure:
        yield f"an answer has changed its shape: {failure!r}"
