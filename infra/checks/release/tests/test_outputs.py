from .. import outputs
from .mutations import GONE, Mutations

RUN = {"arguments": "solve", "status": 0, "output": ['{"a": {"b": [1, 2]}}', "plain"]}
LINE = "output > #0"


class Outputs(Mutations):
    def setUp(self) -> None:
        self.compare(outputs.differences, RUN)

    def test_a_line_may_gain_fields(self) -> None:
        self.assert_kept({}, {LINE: '{"c": 0, "a": {"b": [1, 2], "d": 0}}'})

    def test_any_other_change_is_reported(self) -> None:
        self.assert_broken(
            ("status", 2, "puzzlebox solve exits with 2, not 0"),
            (LINE, GONE, "prints 1 lines, not 2"),
            (LINE, '{"a": {}}', 'prints {"a": {}}, not'),
            (LINE, '{"a": {"b": [2, 1]}}', "[2, 1]"),
            (LINE, '{"a": {"b": [1, 2, 3]}}', "[1, 2, 3]"),
            (LINE, '{"a": {"b": [true, 2]}}', "[true, 2]"),
            ("output > #1", "other", "prints other, not plain"),
        )
