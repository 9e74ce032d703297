from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from unittest import TestCase
from unittest.mock import patch

from ...processes import LOOPBACK
from .. import releases, smoke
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

    def test_a_recording_runs_its_own_parts_and_not_todays(self) -> None:
        with TemporaryDirectory() as folder, patch.object(releases, "RECORDINGS", Path(folder)):
            release = releases.Release("next")
            smoke.record(release)
            with (release.folder / "smoke/client.py.txt").open("a") as recorded:
                recorded.write("CheckError = KeyError\n")
            self.assertIs(smoke.load(release).CheckError, KeyError)
