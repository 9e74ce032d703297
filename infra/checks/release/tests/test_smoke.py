from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from unittest import TestCase

from ...processes import LOOPBACK
from .. import smoke
from .mutations import FIRST_RELEASE


def breaks_when_every_answer_is(status: int) -> list[str]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response_only(status)
            self.end_headers()
            self.wfile.write(b"{}")

    with HTTPServer((LOOPBACK, 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            return list(smoke.breaks(FIRST_RELEASE, f"http://{LOOPBACK}:{server.server_port}"))
        finally:
            server.shutdown()


class Smoke(TestCase):
    def test_a_lost_route_is_reported(self) -> None:
        self.assertEqual(breaks_when_every_answer_is(404), ["GET /openapi.json answered 404: {}"])

    def test_a_changed_answer_is_reported(self) -> None:
        self.assertEqual(breaks_when_every_answer_is(200), ["the page is not HTML"])
