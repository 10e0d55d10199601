"""The client that openapi-python-client generates from /openapi.json, as it comes."""

import io
import json
import os
import unittest

from placesdb_client import AuthenticatedClient, Client, api
from placesdb_client.api.default import (
    get_healthz,
    get_v1_along,
    get_v1_info,
    get_v1_locations,
    get_v1_near,
    get_v1_picture,
    get_v1_saved,
    get_v1_search,
    get_v1_show,
    get_v1_view,
    post_v1_along,
    post_v1_within,
)
from placesdb_client.models import Coverage, GetV1NearKindItem, GetV1NearLimitType1, GetV1NearSort
from placesdb_client.types import File

from places import COUNT, INTRODUCTION, PICTURE

URL = os.environ["PLACESDB_URL"]


def numbers(answer):
    return [article.page_id for article in answer.articles]


def geometry(kind, coordinates):
    return File(payload=io.BytesIO(json.dumps({"type": kind, "coordinates": coordinates}).encode()))


class GeneratedClientTests(unittest.TestCase):
    def setUp(self):
        self.client = self.enterContext(Client(URL))
        self.owner = self.enterContext(AuthenticatedClient(URL, token=os.environ["PLACESDB_TOKEN"]))

    def test_near_takes_numbers_flags_choices_and_lists(self):
        answer = get_v1_near.sync(client=self.client, lat=52.0, lon=5.0, limit=2, sort=GetV1NearSort.DISTANCE)
        self.assertEqual((numbers(answer), answer.coverage, answer.origin.lat), ([1, 2], Coverage.UNKNOWN, 52))
        self.assertAlmostEqual(answer.articles[0].distance_m, 111.2)
        answer = get_v1_near.sync(
            client=self.client,
            place="52,5",
            radius="100km",
            limit=GetV1NearLimitType1.ALL,
            sights=False,
            kind=list(GetV1NearKindItem),
        )
        self.assertEqual(len(answer.articles), COUNT)

    def test_a_latitude_is_declared_as_a_number(self):
        self.assertIn("float", str(get_v1_near.sync.__annotations__["lat"]))
        self.assertEqual(get_v1_near.sync(client=self.client, lat=1e-05, lon=-0.0).origin.lat, 1e-05)

    def test_view_search_and_show(self):
        self.assertEqual(numbers(get_v1_view.sync(client=self.client, bbox="4,52,6,52.0035")), [3, 2, 1])
        self.assertEqual(numbers(get_v1_search.sync(client=self.client, q="Tower 700", limit=1)), [700])
        self.assertEqual(get_v1_show.sync(client=self.client, page_id=1).articles[0].extract, INTRODUCTION)
        self.assertEqual(get_v1_picture.sync(client=self.client, page_id=1).payload.read(), PICTURE)

    def test_routes_and_polygons(self):
        answer = get_v1_along.sync(client=self.client, via=["52,5", "52.002,5"], radius="10m")
        self.assertEqual(numbers(answer), [2, 1])
        line = geometry("LineString", [[5, 52], [5, 52.002]])
        self.assertEqual(numbers(post_v1_along.sync(client=self.client, body=line, radius="10m")), [2, 1])
        ring = geometry("Polygon", [[[4, 52], [6, 52], [6, 52.0025], [4, 52.0025]]])
        self.assertEqual(numbers(post_v1_within.sync(client=self.client, body=ring)), [2, 1])

    def test_notices_and_errors(self):
        answer = get_v1_near.sync(client=self.client, place="52,5", lang="xx")
        self.assertIn("no wiki 'xx'", answer.notices[0].message)
        error = get_v1_near.sync(client=self.client, place="52,5", radius="10").error
        self.assertEqual((error.code, error.parameter), ("invalidInput", "radius"))

    def test_only_the_token_opens_the_lists(self):
        self.assertEqual(numbers(get_v1_saved.sync(client=self.owner)), [2])
        self.assertEqual(get_v1_locations.sync(client=self.owner).locations[0].name, "Home")
        self.assertEqual(get_v1_info.sync(client=self.owner).saved, 1)
        self.assertEqual(get_v1_saved.sync(client=self.client).error.code, "forbidden")
        self.assertIsNone(get_v1_info.sync(client=self.client).saved)

    def test_health_and_gzip(self):
        self.assertEqual(get_healthz.sync(client=self.client).status, "ok")
        response = get_v1_near.sync_detailed(client=self.client, place="52,5")
        self.assertEqual((response.headers["content-encoding"], len(response.parsed.articles)), ("gzip", 50))

    def test_it_has_none_of_the_pages_routes(self):
        modules = os.listdir(os.path.join(api.__path__[0], "default"))
        self.assertIn("get_v1_near.py", modules)
        self.assertEqual([name for name in modules if "_map_" in name], [])
