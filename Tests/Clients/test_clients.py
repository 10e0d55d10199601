"""Wikipedia's own clients, with nothing changed but the address."""

import os
import unittest
from urllib.parse import urlsplit

import mediawiki
import mwclient
import wikipedia

from places import COUNT, INTRODUCTION

API = os.environ["PLACESDB_URL"] + "w/api.php"


def towers(numbers):
    return [f"Tower {number}" for number in numbers]


class WikipediaTests(unittest.TestCase):
    def setUp(self):
        wikipedia.wikipedia.API_URL = API

    def test_geosearch_goes_past_wikipedias_limits(self):
        self.assertEqual(wikipedia.geosearch(52, 5, radius=400), towers([1, 2, 3]))
        self.assertEqual(wikipedia.geosearch(52, 5, results=600, radius=100_000), towers(range(1, 601)))

    def test_a_page_that_was_found_can_be_read(self):
        page = wikipedia.page("Tower 1")
        self.assertEqual((page.url, page.summary), ("https://en.wikipedia.org/wiki/Tower_1", INTRODUCTION))
        self.assertEqual([float(part) for part in page.coordinates], [52.001, 5])
        self.assertEqual(wikipedia.summary("Tower 1", sentences=1), "Tower 1 is invented.")

    def test_errors_are_the_ones_it_knows(self):
        self.assertRaises(wikipedia.PageError, wikipedia.page, "Nowhere")
        self.assertRaisesRegex(wikipedia.WikipediaException, "Invalid coordinate", wikipedia.geosearch, 91, 0)


class PyMediaWikiTests(unittest.TestCase):
    def setUp(self):
        self.wiki = mediawiki.MediaWiki(url=API)

    def test_geosearch_by_position_and_by_title(self):
        self.assertEqual(self.wiki.geosearch(latitude=52.0001, longitude=5.0, results=2), towers([1, 2]))
        self.assertEqual(self.wiki.geosearch(title="Tower 700", radius=250), towers([699, 698]))

    def test_site_and_page(self):
        self.assertEqual(self.wiki.api_version, "1.43.0")
        self.assertIn("GeoData", self.wiki.extensions)
        page = self.wiki.page("Tower 1")
        self.assertEqual((page.summary, float(page.coordinates[0])), (INTRODUCTION, 52.001))

    def test_errors_are_the_ones_it_knows(self):
        self.assertRaises(mediawiki.MediaWikiGeoCoordError, self.wiki.geosearch, latitude=91, longitude=0)


class MWClientTests(unittest.TestCase):
    def setUp(self):
        self.site = mwclient.Site(urlsplit(API).netloc, scheme="http")

    def test_geosearch_by_post(self):
        answer = self.site.api("query", list="geosearch", gscoord="52|5", gsradius=50_000, gslimit=2)
        self.assertEqual([row["title"] for row in answer["query"]["geosearch"]], towers([1, 2]))
        self.assertEqual(list(answer["warnings"]), ["geosearch"])

    def test_a_search_is_continued_to_its_end(self):
        found = self.site.search("nearcoord:100km,52,5")
        self.assertEqual([row["title"] for row in found], towers(range(COUNT, 0, -1)))

    def test_errors_are_the_ones_it_knows(self):
        self.assertRaisesRegex(mwclient.APIError, "missingparam", self.site.api, "query", list="geosearch")
