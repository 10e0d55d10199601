"""Times the Python package's batches against SciPy's k-d tree, on every core.

Usage: in_process.py DATABASE ARTICLES.tsv POINTS.csv

It prints a line for each workload: its name, placesdb's seconds and SciPy's. It fails if the answers differ.
"""

import csv
import math
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy
import pandas
from scipy.spatial import cKDTree

import placesdb
from nearest import EARTH_RADIUS, unit_vectors

TURN_COUNT = 7


class Tree:
    """The articles as SciPy's user has them. A quick tree is built sooner, and a balanced one may answer sooner."""

    def __init__(self, path: str, is_quick: bool) -> None:
        articles = pandas.read_csv(path, sep="\t", quoting=csv.QUOTE_NONE, usecols=["page_id", "lat", "lon"])
        self.page_ids = articles["page_id"].to_numpy()
        self.tree = cKDTree(unit_vectors(articles), balanced_tree=not is_quick, compact_nodes=not is_quick)

    def count(self, points: pandas.DataFrame, meters: float) -> Any:
        chord = 2 * math.sin(meters / EARTH_RADIUS / 2)
        return self.tree.query_ball_point(unit_vectors(points), chord, return_length=True, workers=-1)

    def nearest(self, points: pandas.DataFrame) -> Any:
        chords, rows = self.tree.query(unit_vectors(points), workers=-1)
        return {"page_id": self.page_ids[rows], "distance_m": 2 * EARTH_RADIUS * numpy.arcsin(chords / 2)}


def race(workload: str, own: Callable[[], object], rivals: list[Callable[[], object]]) -> None:
    """Prints the medians of some turns, with the best of the rivals."""
    contenders = [own, *rivals]
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(TURN_COUNT):
        for contender, samples in zip(contenders, times):
            start = time.perf_counter()
            contender()
            samples.append(time.perf_counter() - start)
    medians = [statistics.median(samples) for samples in times]
    print(workload, medians[0], min(medians[1:]), sep="\t")


def check(places: placesdb.Places, tree: Tree, points: pandas.DataFrame) -> None:
    for meters in 500, 5000:
        if not numpy.array_equal(places.count(points.lat, points.lon, radius=meters), tree.count(points, meters)):
            sys.exit(f"the counts within {meters} m differ")
    # By distance, since articles at one spot are equally near.
    own = places.nearest(points.lat, points.lon, fields="distance_m")
    if not numpy.allclose(own["distance_m"], tree.nearest(points)["distance_m"], rtol=0, atol=1e-3):
        sys.exit("the nearest articles differ")


def main(database: str, articles_path: str, points_path: str) -> None:
    points = pandas.read_csv(points_path)
    places = placesdb.open(database)
    trees = [Tree(articles_path, is_quick) for is_quick in (True, False)]
    check(places, trees[0], points)

    def compare(workload: str, own: Callable[[placesdb.Places], object], rival: Callable[[Tree], object]) -> None:
        race(workload, lambda: own(places), [lambda: rival(trees[0]), lambda: rival(trees[1])])
        race(workload + ", from the file", lambda: own(placesdb.open(database)),
             [lambda: rival(Tree(articles_path, is_quick=True))])

    for meters in 500, 5000:
        compare(f"counts within {meters} m", lambda places: places.count(points.lat, points.lon, radius=meters),
                lambda tree: tree.count(points, meters))
    compare("the nearest", lambda places: places.nearest(points.lat, points.lon, fields=["page_id", "distance_m"]),
            lambda tree: tree.nearest(points))


if __name__ == "__main__":
    main(*sys.argv[1:])
