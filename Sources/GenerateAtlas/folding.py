"""Hashes a name as `FoldedText` and `Digest` do in Swift, from the same table."""

from pathlib import Path

TABLE = Path(__file__).parent.parent / "PlacesDB/Model/Text/FoldingTable.swift"


def read_table() -> dict[int, str]:
    table = {}
    for run in TABLE.read_text().split('"""')[1].split():
        first, following, *replacement = (int(field, 16) for field in run.split(","))
        for step in range(following + 1):
            table[first + step] = "".join(chr(part + (step if run.startswith("+") else 0)) for part in replacement)
    return table


FOLDING = read_table()


def letters(name: str) -> str:
    folded = name.translate(FOLDING)
    return "".join(each.lower() if each.isascii() else each for each in folded if each.isalnum() or not each.isascii())


def digest(name: str) -> int:
    state = 0xCBF29CE484222325
    for letter in letters(name):
        state = (state ^ ord(letter)) * 0x9E3779B97F4A7C15 % 2**64
        state ^= state >> 32
    return state
