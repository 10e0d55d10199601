"""Turns the divisions' polygons into borders, so that a line which two of them share is simplified and stored once."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from typing import Iterator

import numpy

from divisions import Division, Point, Ring, signed_area

# What can lie beside a border besides a division, whose numbers start from zero. Atlas.swift has the same two.
LAKE = 0xFFFE
SEA = 0xFFFF

# In degrees: how far a simplified line may stray.
NATIONAL_TOLERANCE = 0.004
REGIONAL_TOLERANCE = 0.012
# A shore decides nothing unless another division is near, since water goes to the nearest land anyway.
LONELY_SHORE_TOLERANCE = 0.07
NEIGHBOURHOOD = 0.1

# In square degrees. Only the Caspian is larger, and counts as sea.
LARGEST_LAKE = 30


@dataclass(frozen=True)
class Border:
    left: int
    """Always a division."""
    right: int
    points: list[Point]

    @property
    def is_shore(self) -> bool:
        return self.right >= LAKE


def trace(divisions: list[Division]) -> list[Border]:
    rings = [(number, ring) for number, each in enumerate(divisions) for polygon in each.polygons for ring in polygon]
    owners = {edge: number for number, ring in rings for edge in zip(ring, ring[1:])}
    borders = []
    for number, ring in rings:
        start = 0
        for right, edges in groupby(owners.get(edge, SEA) for edge in zip(ring[1:], ring)):
            end = start + len(list(edges))
            # The neighbour meets the same line, and only one of the two keeps it.
            if number < right:
                borders.append(Border(number, right, ring[start:end + 1]))
            start = end
    inland = [border for border in borders if not border.is_shore]
    return inland + list(with_lakes([border for border in borders if border.is_shore]))


def with_lakes(shores: list[Border]) -> Iterator[Border]:
    """Shores that join up to run clockwise enclose water."""
    parents: dict[Point, Point] = {}

    def root(point: Point) -> Point:
        while parents.setdefault(point, point) != point:
            point = parents[point]
        return point

    for shore in shores:
        parents[root(shore.points[0])] = root(shore.points[-1])
    areas: dict[Point, float] = defaultdict(float)
    for shore in shores:
        areas[root(shore.points[0])] += signed_area(shore.points)
    for shore in shores:
        is_lake = -LARGEST_LAKE < areas[root(shore.points[0])] < 0
        yield Border(shore.left, LAKE if is_lake else SEA, shore.points)


def simplify(borders: list[Border], divisions: list[Division]) -> list[Border]:
    def squares(border: Border) -> list[tuple[int, int]]:
        return [(round(x / NEIGHBOURHOOD), round(y / NEIGHBOURHOOD)) for x, y in border.points]

    present: dict[tuple[int, int], set[int]] = defaultdict(set)
    for border in borders:
        for square in set(squares(border)):
            present[square] |= {border.left} if border.is_shore else {border.left, border.right}

    def tolerance(numbers: set[int]) -> float:
        countries = {divisions[number].country for number in numbers}
        if len(countries) > 1:
            return NATIONAL_TOLERANCE / 10 if "VA" in countries and len(numbers) == 2 else NATIONAL_TOLERANCE
        return REGIONAL_TOLERANCE if len(numbers) > 1 else LONELY_SHORE_TOLERANCE

    of_square = {square: tolerance(numbers) for square, numbers in present.items()}
    return [
        Border(border.left, border.right, douglas_peucker(border.points, [of_square[each] for each in squares(border)]))
        for border in borders
    ]


def douglas_peucker(line: Ring, tolerances: list[float]) -> Ring:
    """Each point has a tolerance of its own. An islet shrinks to a point, which still draws the water around to it."""
    points = numpy.array([complex(x * numpy.cos(numpy.radians(line[0][1])), y) for x, y in line])
    limits = numpy.array(tolerances)
    kept = {0, len(line) - 1}
    spans = [(0, len(line) - 1)]
    while spans:
        first, last = spans.pop()
        if last - first < 2:
            continue
        chord = points[last] - points[first]
        offsets = points[first + 1:last] - points[first]
        along = (offsets / chord).real.clip(0, 1) if chord else 0
        excess = abs(offsets - along * chord) / limits[first + 1:last]
        if excess.max() > 1:
            farthest = first + 1 + int(excess.argmax())
            kept.add(farthest)
            spans += [(first, farthest), (farthest, last)]
    return [line[index] for index in sorted(kept)]
