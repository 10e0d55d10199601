"""Makes the built-in base map from Natural Earth's shapefiles: main.py FOLDER > base-map.gz

The result is gzipped whole numbers, each as a zigzag varint. A line is its layer (0 land, 1 border, 2 river), its first
and last zoom, its number of points, and each point's longitude and latitude in steps from the point before.
BaseMap.swift reads it.
"""

import gzip
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from osgeo import ogr

LAND, BORDER, RIVER = range(3)
STEPS_PER_DEGREE = 500
MAXIMUM_BYTES = 2_000_000

Point = tuple[int, int]


@dataclass(frozen=True)
class Scale:
    name: str
    zooms: range
    tolerance: float
    """In degrees: less than a pixel at the last zoom."""


SCALES = [Scale("50m", range(0, 5), 0.03), Scale("10m", range(5, 10), 0.002)]


@dataclass(frozen=True)
class Line:
    layer: int
    zooms: range
    points: list[Point]


def features(folder: Path, scale: Scale, name: str) -> Iterator[ogr.Feature]:
    source = ogr.Open(str(folder / scale.name / f"ne_{scale.name}_{name}.shp"))
    yield from (feature for feature in source.GetLayer() if feature.GetGeometryRef())


def parts(geometry: ogr.Geometry) -> Iterator[list[Point]]:
    """Each ring or line, in steps."""
    if geometry.GetGeometryCount() > 0:
        for index in range(geometry.GetGeometryCount()):
            yield from parts(geometry.GetGeometryRef(index))
        return
    points = [(round(x * STEPS_PER_DEGREE), round(y * STEPS_PER_DEGREE)) for x, y, *_ in geometry.GetPoints() or []]
    distinct = [point for index, point in enumerate(points) if index == 0 or point != points[index - 1]]
    if len(distinct) > 1:
        yield distinct


def land(folder: Path, scale: Scale) -> Iterator[Line]:
    """The source cuts continents into pieces, whose seams would be drawn as coasts."""
    pieces = ogr.Geometry(ogr.wkbMultiPolygon)
    for feature in features(folder, scale, "land"):
        valid = ogr.ForceToMultiPolygon(feature.GetGeometryRef().Buffer(0))
        for index in range(valid.GetGeometryCount()):
            pieces.AddGeometry(valid.GetGeometryRef(index))
    whole = pieces.UnionCascaded()
    for index in range(whole.GetGeometryCount()):
        for ring in parts(whole.GetGeometryRef(index).SimplifyPreserveTopology(scale.tolerance)):
            if len(set(ring)) > 2:
                yield Line(LAND, scale.zooms, ring)


def borders(folder: Path, scale: Scale) -> Iterator[Line]:
    for feature in features(folder, scale, "admin_0_boundary_lines_land"):
        for points in parts(feature.GetGeometryRef().Simplify(scale.tolerance)):
            yield Line(BORDER, scale.zooms, points)


def rivers(folder: Path, scale: Scale) -> Iterator[Line]:
    """The greater a river, the sooner it appears."""
    for feature in features(folder, scale, "rivers_lake_centerlines"):
        zooms = range(max(scale.zooms.start, 2 + min(int(feature.GetField("scalerank")) // 2, 4)), scale.zooms.stop)
        for points in parts(feature.GetGeometryRef().Simplify(scale.tolerance)):
            if zooms:
                yield Line(RIVER, zooms, points)


def numbers(line: Line) -> Iterator[int]:
    yield from (line.layer, line.zooms[0], line.zooms[-1], len(line.points))
    for (x, y), (last_x, last_y) in zip(line.points, [(0, 0)] + line.points):
        yield from (x - last_x, y - last_y)


def varint(number: int) -> Iterator[int]:
    rest = 2 * number if number >= 0 else -2 * number - 1
    while rest >= 0x80:
        yield rest & 0x7F | 0x80
        rest >>= 7
    yield rest


def main() -> None:
    ogr.UseExceptions()
    folder = Path(sys.argv[1])
    lines = [line for scale in SCALES for layer in (land, borders, rivers) for line in layer(folder, scale)]
    data = gzip.compress(bytes(byte for line in lines for number in numbers(line) for byte in varint(number)), mtime=0)
    if len(data) > MAXIMUM_BYTES:
        sys.exit(f"the base map would take {len(data):,} bytes, and may take {MAXIMUM_BYTES:,}")
    sys.stdout.buffer.write(data)


if __name__ == "__main__":
    main()
