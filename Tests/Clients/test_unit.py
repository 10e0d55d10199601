"""The systemd unit in docs/server.md, as it stands there."""

import os
import pathlib
import re
import subprocess
import tempfile
import unittest

DOCS = pathlib.Path(__file__).parents[2] / "docs/server.md"


def verify(unit):
    """The status and the complaints. A misspelt setting is only a complaint."""
    with tempfile.TemporaryDirectory() as folder:
        file = pathlib.Path(folder, "placesdb.service")
        file.write_text(unit.replace("/usr/local/bin/placesdb", os.environ["PLACESDB_EXECUTABLE"]))
        outcome = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    return outcome.returncode, outcome.stdout + outcome.stderr


class UnitTests(unittest.TestCase):
    def setUp(self):
        self.unit = re.search(r"```ini\n(.*?)```", DOCS.read_text(), re.DOTALL)[1]

    def test_systemd_finds_no_fault(self):
        self.assertEqual(verify(self.unit), (0, ""))

    def test_systemd_would_find_one(self):
        self.assertIn("Restrat", verify(self.unit.replace("Restart=", "Restrat="))[1])
