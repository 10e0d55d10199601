"""Writes the nearest article to each point as CSV, with pandas and SciPy.

Usage: nearest.py ARTICLES.tsv POINTS.csv OUTPUT.csv

It leaves out the columns that placesdb computes, such as the two links.
"""

import csv
import sys

import numpy
import pandas
from numpy.typing import NDArray
from scipy.spatial import cKDTree

EARTH_RADIUS = 6_371_010
COLUMNS = ["page_id", "title", "lat", "lon", "description", "type", "links"]


def unit_vectors(table: pandas.DataFrame) -> NDArray[numpy.float64]:
    lat = numpy.radians(table["lat"].to_numpy())
    lon = numpy.radians(table["lon"].to_numpy())
    ring = numpy.cos(lat)
    axes = [ring * numpy.cos(lon), ring * numpy.sin(lon), numpy.sin(lat)]
    return numpy.column_stack(axes)


def write_nearest(articles_path: str, points_path: str, output: str) -> None:
    articles = pandas.read_csv(
        articles_path,
        sep="\t",
        quoting=csv.QUOTE_NONE,
        usecols=COLUMNS,
        keep_default_na=False,
        dtype={"links": str},
    )
    points = pandas.read_csv(points_path)
    tree = cKDTree(
        unit_vectors(articles), balanced_tree=False, compact_nodes=False
    )
    chords, rows = tree.query(unit_vectors(points), workers=-1)
    nearest = articles.take(rows).reset_index(drop=True)
    meters = 2 * EARTH_RADIUS * numpy.arcsin(chords / 2)
    nearest["distance_m"] = meters.round(1)
    nearest["origin"] = points["name"]
    nearest.to_csv(output, index=False)


if __name__ == "__main__":
    write_nearest(*sys.argv[1:])
