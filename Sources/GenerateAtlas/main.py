"""Makes the built-in atlas of countries and regions: main.py NATURAL_EARTH_FOLDER CLDR_FOLDER > atlas.bin

The bytes are used as they lie, so nothing is compressed. Atlas.swift describes and reads them.
"""

import math
import struct
import sys
from collections import defaultdict
from itertools import accumulate
from pathlib import Path

from osgeo import ogr

import borders
import cells
import folding
import names
from divisions import Division, Point, read_divisions, read_fields

GREATEST_BYTES = 1_300_000
BUCKET_COUNT = 2048
SCOPE_BITS = 13
EXTENT_STEPS_PER_DEGREE = 100
# In degrees. A country's polygons that lie in one such square share a box.
EXTENT_SQUARE = 15

Box = tuple[float, float, float, float]


def text(value: str) -> bytes:
    return bytes([len(value.encode())]) + value.encode()


def table(records: list[bytes]) -> bytes:
    offsets = accumulate(map(len, records), initial=4 * (len(records) + 2))
    return struct.pack(f"<{len(records) + 2}I", len(records), *offsets) + b"".join(records)


def box_around(points: list[Point]) -> Box:
    xs, ys = zip(*points)
    return min(xs), min(ys), max(xs), max(ys)


def rounded_outwards(box: Box) -> bytes:
    west, south, east, north = (edge * EXTENT_STEPS_PER_DEGREE for edge in box)
    return struct.pack("<4h", math.floor(west), math.floor(south), math.ceil(east), math.ceil(north))


def extents(members: list[Division], lake_shores: list[borders.Border]) -> bytes:
    """A few boxes that together hold a country's land, and the lakes that it has a shore of."""
    lines = [polygon[0] for division in members for polygon in division.polygons]
    corners: dict[tuple[float, float], list[Point]] = defaultdict(list)
    for west, south, east, north in map(box_around, lines + [shore.points for shore in lake_shores]):
        corners[west // EXTENT_SQUARE, south // EXTENT_SQUARE] += [(west, south), (east, north)]
    return b"".join(rounded_outwards(box_around(points)) for points in corners.values())


def shores_of_lakes(country: str, divisions: list[Division], lines: list[borders.Border]) -> list[borders.Border]:
    """The country's own lake shores, and the foreign ones that go on from them."""
    shores = [line for line in lines if line.right == borders.LAKE]
    found = [shore for shore in shores if divisions[shore.left].country == country]
    for shore in found:
        found += [other for other in shores if other.points[0] == shore.points[-1] and other not in found]
    return found


def name_tables(all_names: list[names.Name]) -> tuple[list[bytes], list[bytes]]:
    """The lists of divisions that names stand for, and the buckets of the names' hashes."""
    scopes: dict[frozenset[int], int] = {}
    buckets: list[set[bytes]] = [set() for _ in range(BUCKET_COUNT)]
    for name in all_names:
        if folding.letters(name.text):
            digest = folding.digest(name.text)
            meaning = name.sort << SCOPE_BITS | scopes.setdefault(name.divisions, len(scopes))
            buckets[digest % BUCKET_COUNT].add((digest >> 40).to_bytes(3, "little") + struct.pack("<H", meaning))
    if len(scopes) > 1 << SCOPE_BITS:
        sys.exit("the names stand for too many different lists of divisions")
    lists = [struct.pack(f"<{len(scope)}H", *sorted(scope)) for scope in scopes]
    return lists, [b"".join(sorted(bucket)) for bucket in buckets]


def main() -> None:
    ogr.UseExceptions()
    folder = Path(sys.argv[1])
    locales = names.Locales(Path(sys.argv[2]))
    divisions = read_divisions(folder / "ne_10m_admin_1_states_provinces_lakes.shp")
    # A country's own row comes before those of its outlying parts, which have the same code.
    country_rows = read_fields(folder / "ne_10m_admin_0_countries.shp")
    country_rows.sort(key=lambda row: -float(row["POP_EST"]))
    lines = borders.simplify(borders.trace(divisions), divisions)
    codes = sorted({division.country for division in divisions})

    all_names = list(names.group_names(divisions, locales))
    country_records = []
    for code in codes:
        rows = [row for row in country_rows if row["ISO_A2_EH"] == code][:1]
        members = [number for number, division in enumerate(divisions) if division.country == code]
        all_names += names.country_names(code, rows, frozenset(members), locales)
        boxes = extents([divisions[number] for number in members], shores_of_lakes(code, divisions, lines))
        country_records.append(text(code) + text(names.country_title(code, rows, locales)) + boxes)
    division_records = []
    for number, (division, title) in enumerate(zip(divisions, names.division_titles(divisions, locales))):
        all_names += names.division_names(number, division, title)
        division_records.append(bytes([codes.index(division.country)]) + text(division.code) + text(title))

    tables = [country_records, division_records, cells.quadtree(lines, divisions), *name_tables(all_names)]
    data = table([table(records) for records in tables])
    if len(data) > GREATEST_BYTES:
        sys.exit(f"the atlas would take {len(data):,} bytes, and may take {GREATEST_BYTES:,}")
    sys.stdout.buffer.write(data)


if __name__ == "__main__":
    main()
