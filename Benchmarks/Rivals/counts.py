"""Counts the articles of each kind around each point, with pandas and SciPy.

Usage: counts.py ARTICLES.csv POINTS.csv OUTPUT.csv

ARTICLES.csv has only lat, lon and kind. Each kind has a k-d tree of its own,
so that no list of neighbours is made.
"""

import math
import sys

import pandas
from scipy.spatial import cKDTree

from nearest import EARTH_RADIUS, unit_vectors

RADII = {"500m": 500, "5km": 5000}


def write_counts(articles_path: str, points_path: str, output: str) -> None:
    articles = pandas.read_csv(articles_path).fillna({"kind": "none"})
    points = pandas.read_csv(points_path)
    centers = unit_vectors(points)
    trees = {
        kind: cKDTree(
            unit_vectors(members), balanced_tree=False, compact_nodes=False
        )
        for kind, members in articles.groupby("kind")
    }
    columns = {"origin": points["name"]}
    for label, meters in RADII.items():
        chord = 2 * math.sin(meters / EARTH_RADIUS / 2)
        counts = {
            f"{kind}_{label}": tree.query_ball_point(
                centers, chord, return_length=True, workers=-1
            )
            for kind, tree in trees.items()
        }
        columns[f"count_{label}"] = sum(counts.values())
        columns.update(counts)
    pandas.DataFrame(columns).to_csv(output, index=False)


if __name__ == "__main__":
    write_counts(*sys.argv[1:])
