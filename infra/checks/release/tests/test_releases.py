import tempfile
from pathlib import Path
from unittest import TestCase

from smoke.client import CheckError

from ..releases import Release, releases


class Releases(TestCase):
    def test_no_release_is_a_failure(self) -> None:
        with tempfile.TemporaryDirectory() as empty, self.assertRaisesRegex(CheckError, "no rel"):
            releases(Path(empty))

    def test_a_missing_recording_is_a_failure(self) -> None:
        with self.assertRaisesRegex(CheckError, "is missing"):
            Release("0000000").recording("flags.json")
