import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import geopandas
import numpy
import pandas
import pytest
from scipy.spatial import cKDTree

import placesdb

EARTH_RADIUS = 6_371_010


def vectors(table):
    lat, lon = numpy.radians(table.lat), numpy.radians(table.lon)
    return numpy.column_stack([numpy.cos(lat) * numpy.cos(lon), numpy.cos(lat) * numpy.sin(lon), numpy.sin(lat)])


def scipy_counts(articles, points, meters):
    chord = 2 * numpy.sin(meters / EARTH_RADIUS / 2)
    return cKDTree(vectors(articles)).query_ball_point(vectors(points), chord, return_length=True).tolist()


@pytest.fixture(scope="module")
def points(table):
    """Most are near articles, and some are anywhere."""
    random = numpy.random.default_rng(2)
    near = table.sample(3000, random_state=2)
    lat = numpy.append(near.lat + random.normal(0, 0.01, 3000), random.uniform(-90, 90, 300)).clip(-90, 90)
    lon = numpy.append(near.lon + random.normal(0, 0.01, 3000), random.uniform(-180, 180, 300))
    return pandas.DataFrame({"lat": lat, "lon": (lon + 180) % 360 - 180})


def test_counts_equal_scipys(places, table, points):
    counts = places.count(points.lat, points.lon, radius=500)
    assert counts.dtype == numpy.int64 and counts.tolist() == scipy_counts(table, points, 500)
    columns = places.count(points.lat, points.lon, radius=[500, "5km"], kind=["museum", "park"], by="kind")
    assert list(columns) == ["count_500m", "museum_500m", "park_500m", "count_5km", "museum_5km", "park_5km"]
    assert columns["park_5km"].tolist() == scipy_counts(table[table.kind == "park"], points, 5000)


@pytest.mark.parametrize("kind", [None, "museum"])
def test_nearest_equal_scipys(places, table, points, kind):
    articles = table[table.kind == kind] if kind else table
    chords, rows = cKDTree(vectors(articles)).query(vectors(points))
    found = places.nearest(points.lat, points.lon, kind=kind, fields=["page_id", "distance_m"])
    assert numpy.allclose(found["distance_m"], 2 * EARTH_RADIUS * numpy.arcsin(chords / 2), rtol=0, atol=1e-4)
    # Many articles lie on the pole itself, and are equally near.
    is_clear = articles.lat.to_numpy()[rows] < 90
    assert (found["page_id"] == articles.page_id.to_numpy()[rows])[is_clear].all()


@pytest.mark.parametrize("lats", [
    [52.36, None], (52.36, float("nan")), numpy.array([52.36, numpy.nan], "float32"),
    numpy.ma.array([52.36, 1], mask=[0, 1]), numpy.array([[52.36, 0], [numpy.nan, 0]])[:, 0],
    pandas.Series([52.36, None], index=[7, 3]), pandas.Series([52.36, None], dtype="Float64"),
    pandas.Series([52.36, pandas.NA]),
])
def test_a_missing_position_gives_a_missing_value(places, lats):
    frame = pandas.DataFrame(places.nearest(lats, [4.88, 4.88], fields=["title", "page_id", "distance_m", "saved"]))
    frame["count"] = places.count(lats, [4.88, 4.88], radius=500)
    frame["country"] = places.where(lats, [4.88, 4.88])["country"]
    assert frame.iloc[0].notna().all() and frame.iloc[1].isna().all()


def test_nothing_within_the_radius_is_missing_and_nothing_counted_is_zero(places):
    assert places.nearest([30], [30], radius=1000)["title"].tolist() == [None]
    assert places.count([30], [30], radius=1000).tolist() == [0]
    assert pandas.DataFrame(places.nearest([], [], fields="title")).shape == (0, 1)


def test_geopandas_points_are_positions(places, points):
    frame = geopandas.GeoDataFrame(geometry=geopandas.points_from_xy(points.lon, points.lat), crs=4326)
    frame.loc[0, "geometry"] = None
    expected = [None] + places.count(lat=points.lat, lon=points.lon, radius=900).tolist()[1:]
    assert places.count(frame, radius=900).tolist() == places.count(frame.geometry, radius=900).tolist() == expected


def test_a_batch_tells_of_articles_without_a_kind(command, tmp_path):
    (tmp_path / "table.csv").write_text("title,lat,lon,kind,links\nXq,1,1,,90\nZq,1,1.001,museum,5\n")
    command(tmp_path / "places.db", "import", tmp_path / "table.csv")
    places = placesdb.open(tmp_path / "places.db")
    for batch in places.count, places.nearest:
        with pytest.warns(placesdb.Notice, match="no kind: Xq"):
            batch([1], [1], radius=500, kind="museum")


def test_where_needs_no_database():
    columns = placesdb.where([45.52, 30], [-122.68, -40])
    assert {name: column.tolist() for name, column in columns.items()} == {
        "country": ["US", None], "region": ["US-OR", None],
        "country_name": ["United States", None], "region_name": ["Oregon", None],
    }


@pytest.mark.parametrize("lats, lons, cause", [
    ([1, 2], [1], "2 latitudes, but 1"), ([1, 122], [1, 45], "index 1.*swapped"), ([[1]], [[1]], "one column"),
    ([numpy.inf], [1], "not a finite number"), (["north"], [1], "numbers.*'north'"), (iter([1]), [1], "sequences"),
    ([1], None, "latitudes and longitudes, or"),
])
def test_wrong_positions_are_named(places, lats, lons, cause):
    with pytest.raises(placesdb.InvalidInput, match=cause):
        places.nearest(lats, lons)


def test_threads_share_a_database(places, points):
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(lambda _: places.count(points.lat, points.lon, radius=900).tolist(), range(12)))
    assert all(result == results[0] for result in results) and sum(results[0]) > 0


def count_in_new_database(path):
    return placesdb.open(path).count([52.36] * 5000, [4.88] * 5000, radius=900).tolist()


def test_a_forked_process_opens_its_own(path):
    expected = count_in_new_database(path)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_in_new_database, [path]).get(timeout=120) == expected


def test_ctrl_c_stops_a_batch_that_would_take_hours(places):
    lats = numpy.zeros(2_000_000)
    # A job in the background starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        places.count(lats, lats, radius=1e7, match="plaats")
    assert places.count([0], [0], radius=3e7).tolist() == [30_000]
