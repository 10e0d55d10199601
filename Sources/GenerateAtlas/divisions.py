"""Reads Natural Earth's divisions, and gives each the country and the code that ISO 3166 does."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

from osgeo import ogr

Point = tuple[float, float]
Ring = list[Point]
Fields = dict[str, Any]

# Natural Earth files these under whoever controls or owns them. The keys are its `adm1_code`.
COUNTRY_OF_DIVISION = {
    "RUS-283": "UA", "RUS-5482": "UA", "SOL+00?": "SO", "CYN+00?": "CY", "ESB-5132": "CY", "WSB-5133": "CY",
    "USG+00?": "CU", "KAB+00?": "KZ", "CSI+00?": "AU", "CLP+00?": "FR", "FRA-2000": "GF", "FRA-1442": "MQ",
    "FRA-4603": "GP", "FRA-4601": "RE", "FRA-4602": "YT", "NLD-5149": "BQ", "NLD-5148": "BQ", "NLD-5147": "BQ",
    "NOR-901": "SJ", "BVT+00?": "BV", "IOA-1928": "CC", "IOA-2652": "CX",
}

# Codes that Natural Earth has swapped, or that ISO has replaced while the division stayed the same.
CURRENT_CODES = dict(pair.split(">") for pair in """
    RU-MOW>RU-MOS RU-MOS>RU-MOW MX-DIF>MX-CMX ZA-GT>ZA-GP ZA-NL>ZA-KZN NL-BQ1>BQ-BO NL-BQ2>BQ-SA NL-BQ3>BQ-SE
    PL-DS>PL-02 PL-KP>PL-04 PL-LU>PL-06 PL-LB>PL-08 PL-LD>PL-10 PL-MA>PL-12 PL-MZ>PL-14 PL-OP>PL-16 PL-PK>PL-18
    PL-PD>PL-20 PL-PM>PL-22 PL-SL>PL-24 PL-SK>PL-26 PL-WN>PL-28 PL-WP>PL-30 PL-ZP>PL-32
    CZ-PR>CZ-10 CZ-ST>CZ-20 CZ-JC>CZ-31 CZ-PL>CZ-32 CZ-KA>CZ-41 CZ-US>CZ-42 CZ-LI>CZ-51 CZ-KR>CZ-52 CZ-PA>CZ-53
    CZ-VY>CZ-63 CZ-JM>CZ-64 CZ-OL>CZ-71 CZ-ZL>CZ-72 CZ-MO>CZ-80
    """.split())

# Natural Earth gives these capitals the code of the province around them. The keys are its `name`.
CODES_OF_CAPITALS = {"Bogota": "CO-DC", "Lima Province": "PE-LMA"}

# Western Sahara is what lies south of 27°40′ N.
SOUTH_OF_MOROCCO = "POLYGON ((-20 20, -5 20, -5 27.6667, -20 27.6667, -20 20))"

# Natural Earth's Vatican is a token a hundred metres wide. This rough outline takes in the basilica and the museums.
VATICAN = """POLYGON ((12.4457 41.902, 12.4478 41.9006, 12.4545 41.9, 12.4584 41.9012, 12.458 41.9058, 12.4555 41.9076,
    12.4505 41.9066, 12.4457 41.902))"""


@dataclass
class Division:
    country: str
    code: str
    """Of ISO 3166-2, or empty if the division has none."""
    fields: Fields
    """Natural Earth's own columns, which hold the names."""
    polygons: list[list[Ring]]
    """Each is an outline and its holes, with the land to the left of every ring."""
    area: float


def read_fields(path: Path) -> list[Fields]:
    source = ogr.Open(str(path))
    return [feature.items() for feature in source.GetLayer()]


def read_divisions(path: Path) -> list[Division]:
    """The smallest come first, so that they win where two overlap."""
    source = ogr.Open(str(path))
    divisions = [division for feature in source.GetLayer() for division in divisions_of(feature)]
    return sorted((division for division in divisions if division.polygons), key=lambda division: division.area)


def divisions_of(feature: ogr.Feature) -> Iterator[Division]:
    fields = feature.items()
    country = COUNTRY_OF_DIVISION.get(fields["adm1_code"], fields["iso_a2"])
    geometry = ogr.CreateGeometryFromWkt(VATICAN) if country == "VA" else feature.GetGeometryRef()
    if not country.isalpha():
        return
    if country == "MA":
        south = ogr.CreateGeometryFromWkt(SOUTH_OF_MOROCCO)
        if geometry.Intersects(south):
            yield make_division("EH", {}, geometry.Intersection(south))
            geometry = geometry.Difference(south)
    yield make_division(country, fields, geometry)


def make_division(country: str, fields: Fields, geometry: ogr.Geometry) -> Division:
    code = fields.get("iso_3166_2", "")
    code = CODES_OF_CAPITALS.get(fields.get("name", ""), CURRENT_CODES.get(code, code))
    # A tilde marks a code that Natural Earth made up.
    is_iso = code.startswith(country + "-") and "~" not in code
    polygons = [
        [oriented(ring.GetPoints(), is_outline=index == 0) for index, ring in enumerate(polygon)]
        for polygon in ogr.ForceToMultiPolygon(geometry.Clone()) if not polygon.IsEmpty()
    ]
    return Division(country, code if is_iso else "", fields, polygons, geometry.GetArea())


def signed_area(line: Ring) -> float:
    """Positive for an anticlockwise ring. The areas of a ring's pieces add up to its own."""
    return sum(x * next_y - next_x * y for (x, y), (next_x, next_y) in zip(line, line[1:])) / 2


def oriented(points: Ring, is_outline: bool) -> Ring:
    # Neighbours' copies of a point differ in the last digits.
    ring = [(round(x, 6), round(y, 6)) for x, y in points]
    return ring if (signed_area(ring) > 0) == is_outline else ring[::-1]
