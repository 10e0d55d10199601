"""Cuts the borders into a quadtree, each of whose leaves can place a point by itself. AtlasCell.swift reads it."""

import struct
from dataclasses import dataclass
from typing import Iterator

from borders import SEA, Border
from divisions import Division, Point

X, Y = 0, 1
ROOT_SIZE = 512.0
STEPS = 255
BRANCH = 0xFF

# A leaf with more is split, which bounds the time of a look-up.
MAXIMUM_POINTS = 200
MAXIMUM_SIDES = 60
# In degrees. A leaf's size sets the precision of its points.
LARGEST_WITH_SHORE = 4.0
LARGEST_WITH_BORDER = 2.0
LARGEST_WITH_TINY_COUNTRY = 1 / 16
TINY_COUNTRIES = {"VA", "MC", "GI", "SM", "MO", "SX", "MF"}


@dataclass(frozen=True)
class Cell:
    corner: Point
    """The south-western one."""
    at_corner: frozenset[int]
    """The divisions and the lake that hold the corner."""
    borders: list[Border]


def off_the_cuts(point: Point) -> Point:
    """Moves a point by a hair, so that it lies on no cell's edge, and moves the map's own edges off the globe."""
    x, y = point
    return (x * 1.0001 if abs(x) > 179.9999 else x + 3e-7, y * 1.0001 if abs(y) > 89.99 else y + 3e-7)


def pieces(border: Border, axis: int, cut: float) -> Iterator[tuple[bool, Border]]:
    """Each piece of the border, with whether it lies beyond the cut."""
    is_beyond = border.points[0][axis] > cut
    piece = border.points[:1]
    for start, end in zip(border.points, border.points[1:]):
        if (end[axis] > cut) != is_beyond:
            share = (cut - start[axis]) / (end[axis] - start[axis])
            other = start[1 - axis] + share * (end[1 - axis] - start[1 - axis])
            crossing = (cut, other) if axis == X else (other, cut)
            yield is_beyond, Border(border.left, border.right, piece + [crossing])
            is_beyond = not is_beyond
            piece = [crossing]
        piece.append(end)
    yield is_beyond, Border(border.left, border.right, piece)


def halves(cell: Cell, axis: int, length: float) -> tuple[Cell, Cell]:
    cut = cell.corner[axis] + length
    parts = [part for border in cell.borders for part in pieces(border, axis, cut)]
    before = [border for is_beyond, border in parts if not is_beyond]
    beyond = [border for is_beyond, border in parts if is_beyond]
    # The way to the second half's corner runs along the cell's edge, and crosses each border that ends there.
    at_corner = cell.at_corner
    for border in before:
        for end in (border.points[0], border.points[-1]):
            if end[1 - axis] == cell.corner[1 - axis]:
                at_corner ^= {border.left, border.right} - {SEA}
    corner = (cut, cell.corner[Y]) if axis == X else (cell.corner[X], cut)
    return Cell(cell.corner, cell.at_corner, before), Cell(corner, at_corner, beyond)


def sides(cell: Cell) -> list[int]:
    return sorted(cell.at_corner.union(*((border.left, border.right) for border in cell.borders)))


def steps(border: Border, corner: Point, size: float) -> list[tuple[int, int]]:
    """A line that ends on the western edge goes on up it, so that a ray to the west alone tells what holds a point."""
    points = [(round((x - corner[X]) / size * STEPS), round((y - corner[Y]) / size * STEPS)) for x, y in border.points]
    start = [(0, STEPS)] if border.points[0][X] == corner[X] else []
    end = [(0, STEPS)] if border.points[-1][X] == corner[X] else []
    return start + points + end


def leaf(cell: Cell, size: float) -> bytes:
    numbers = sides(cell)
    record = bytearray([len(numbers)])
    record += struct.pack(f"<{len(numbers)}H", *numbers)
    record += bytes([len(cell.at_corner), *sorted(numbers.index(number) for number in cell.at_corner)])
    for border in cell.borders:
        points = steps(border, cell.corner, size)
        record += bytes([numbers.index(border.left), numbers.index(border.right), len(points)])
        record += bytes(step for point in points for step in point)
    return bytes(record)


def largest_leaf(border: Border, divisions: list[Division]) -> float:
    if border.is_shore:
        return LARGEST_WITH_TINY_COUNTRY if divisions[border.left].country == "VA" else LARGEST_WITH_SHORE
    countries = {divisions[border.left].country, divisions[border.right].country}
    return LARGEST_WITH_TINY_COUNTRY if countries & TINY_COUNTRIES else LARGEST_WITH_BORDER


def quadtree(borders: list[Border], divisions: list[Division]) -> list[bytes]:
    """A record for each distinct cell. The root is the last."""
    numbers: dict[bytes, int] = {}

    def add(cell: Cell, size: float) -> int:
        is_small = all(size <= largest_leaf(border, divisions) for border in cell.borders)
        point_count = sum(len(border.points) for border in cell.borders)
        if is_small and point_count <= MAXIMUM_POINTS and len(sides(cell)) <= MAXIMUM_SIDES:
            record = leaf(cell, size)
        else:
            quarters = [quarter for row in halves(cell, Y, size / 2) for quarter in halves(row, X, size / 2)]
            record = struct.pack("<B4H", BRANCH, *(add(quarter, size / 2) for quarter in quarters))
        return numbers.setdefault(record, len(numbers))

    moved = [Border(border.left, border.right, list(map(off_the_cuts, border.points))) for border in borders]
    add(Cell((-ROOT_SIZE / 2, -ROOT_SIZE / 2), frozenset(), moved), ROOT_SIZE)
    return list(numbers)
