"""Pywikibot, with nothing changed but the address."""

import importlib
import os
import tempfile
import unittest
from pathlib import Path

from places import INTRODUCTION

API = os.environ["PLACESDB_URL"] + "w/api.php"
# It must be the default site, since Pywikibot asks that one about Wikibase whenever it makes a coordinate.
CONFIGURATION = f"""
family_files["places"] = {API!r}
family = mylang = "places"
max_retries = 0
"""


class PywikibotTests(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        # Pywikibot reads its configuration when it is imported, and keeps a cache beside it.
        folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        Path(folder, "user-config.py").write_text(CONFIGURATION)
        os.environ["PYWIKIBOT_DIR"] = folder
        cls.bot = importlib.import_module("pywikibot")
        cls.site = cls.bot.Site()

    def test_a_page_has_its_coordinates(self):
        [position] = self.bot.Page(self.site, "tower_2").coordinates()
        self.assertEqual((position.lat, position.lon, position.globe, position.primary), (52.002, 5, "earth", True))
        self.assertEqual(self.bot.Page(self.site, "Nowhere").coordinates(), [])

    def test_a_page_can_be_read(self):
        page = self.bot.Page(self.site, "Tower 1")
        self.assertEqual((page.exists(), page.pageid, page.extract()), (True, 1, INTRODUCTION))
        self.assertFalse(self.bot.Page(self.site, "Tower: none").exists())

    def test_a_search_around_a_page_leaves_it_out(self):
        found = self.site.search('neartitle:"250m,Tower 1"')
        self.assertEqual(sorted(page.title() for page in found), ["Tower 2", "Tower 3"])

    def test_geosearch_goes_past_wikipedias_limits(self):
        parameters = {"gscoord": "52|5", "gsradius": 100_000}
        rows = self.bot.data.api.ListGenerator("geosearch", site=self.site, parameters=parameters)
        rows.set_maximum_items(600)
        self.assertEqual([row["title"] for row in rows], [f"Tower {number}" for number in range(1, 601)])
