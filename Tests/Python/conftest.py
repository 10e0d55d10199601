import json
import os
import subprocess

import numpy
import pandas
import pytest

import placesdb


@pytest.fixture(scope="session")
def command():
    def run(path, *arguments):
        return subprocess.check_output([os.environ["PLACESDB_EXECUTABLE"], *arguments, "--db", path], text=True)
    return run


@pytest.fixture(scope="session")
def table():
    """Clusters of articles, among them one at a pole and one across longitude 180."""
    random = numpy.random.default_rng(1)
    centers = numpy.array([(52.36, 4.88), (48.85, 2.35), (-16.8, 180), (89.95, 0), (0, 0)])
    positions = centers[random.integers(len(centers), size=30_000)] + random.normal(0, 0.08, (30_000, 2))
    return pandas.DataFrame({
        "page_id": numpy.arange(1, 30_001),
        "title": [f"Plaats {number} é" for number in range(30_000)],
        "lat": positions[:, 0].clip(-90, 90),
        "lon": (positions[:, 1] + 180) % 360 - 180,
        "kind": random.choice(["museum", "park", "school"], 30_000),
        "links": random.integers(1000, size=30_000),
    })


@pytest.fixture(scope="session")
def path(tmp_path_factory, table, command):
    folder = tmp_path_factory.mktemp("places")
    table.to_csv(folder / "table.csv", index=False)
    command(folder / "places.db", "import", folder / "table.csv")
    return folder / "places.db"


@pytest.fixture
def places(path):
    with placesdb.open(path) as places:
        yield places


@pytest.fixture
def titles_by_command(path, command):
    def titles(*arguments):
        return [article["title"] for article in json.loads(command(path, *arguments, "--format", "json"))["articles"]]
    return titles
