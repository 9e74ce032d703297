"""The web page, compression and CORS."""

from __future__ import annotations

import re

from .client import Answer, Api, expect


def read_site(api: Api) -> None:
    page = api.send("GET /")
    expect(page.headers.get_content_type() == "text/html", "the page is not HTML")
    for file in sorted(set(re.findall(r'assets/([^"\'#?]+)', page.text))):
        api.send("GET /assets/{file}", file=file)


def check_compression(api: Api) -> None:
    """A gateway must turn a function's base64 back into bytes, and keep its headers."""
    plain = api.send("GET /openapi.json")
    packed = api.send("GET /openapi.json", headers={"Accept-Encoding": "gzip"})
    expect(packed.headers.get("Content-Encoding") == "gzip", "a large answer is not compressed")
    expect(packed.text == plain.text, "a compressed answer differs from the plain one")
    varies_by = ",".join(packed.headers.get_all("Vary", [])).lower()
    expect("accept-encoding" in varies_by, "a compressed answer lacks Vary: Accept-Encoding")


def check_cors(api: Api, origin: str) -> None:
    def lists(answer: Answer, header: str, wanted: str) -> None:
        found = set(re.split(r"[ ,]+", answer.headers.get(f"Access-Control-{header}", "").lower()))
        missing = set(wanted.lower().split(",")) - found
        expect("*" in found or not missing, f"Access-Control-{header} lacks {sorted(missing)}")

    sent = "authorization,content-type,idempotency-key,if-none-match,sentry-trace"
    asking = {"Access-Control-Request-Method": "DELETE", "Access-Control-Request-Headers": sent}
    preflight = api.send("OPTIONS /v1/me", headers={"Origin": origin, **asking})
    lists(preflight, "Allow-Origin", origin)
    lists(preflight, "Allow-Methods", "DELETE")
    lists(preflight, "Allow-Headers", sent)
    answer = api.send("GET /ranking", headers={"Origin": origin})
    lists(answer, "Expose-Headers", "ETag,Link,Retry-After")
