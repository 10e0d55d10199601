"""The library of the format's makers writes an archive, placesdb cuts it, and the library reads the cut."""

import os
import pathlib
import random
import subprocess
import tempfile
import unittest

from pmtiles.reader import MemorySource, Reader, all_tiles
from pmtiles.tile import Compression, TileType, tileid_to_zxy
from pmtiles.writer import write

LAST_ZOOM = 8
METADATA = {"attribution": "Invented", "vector_layers": [{"id": "water"}]}


def planet():
    """Long stretches of sea share their bytes, so the archive has runs."""
    rng = random.Random(1)
    for number in range((4 ** (LAST_ZOOM + 1) - 1) // 3):
        yield number, b"\x1a sea" if number // 50 % 3 == 0 else b"\x1a%d" % number + bytes(rng.randrange(200))


class CutTests(unittest.TestCase):
    def cut(self, *arguments):
        with tempfile.TemporaryDirectory() as name:
            source, result = pathlib.Path(name, "planet.pmtiles"), pathlib.Path(name, "cut.pmtiles")
            with write(source) as writer:
                for number, content in planet():
                    writer.write_tile(number, content)
                edges = {"min_lon_e7": -18 * 10**8, "min_lat_e7": -85 * 10**7, "max_lon_e7": 18 * 10**8}
                header = {"tile_type": TileType.MVT, "tile_compression": Compression.NONE, "max_lat_e7": 85 * 10**7}
                writer.finalize({**header, **edges, "center_zoom": 0, "center_lon_e7": 0, "center_lat_e7": 0}, METADATA)
            self.assertGreater(Reader(MemorySource(source.read_bytes())).header()["leaf_directory_length"], 0)
            command = [os.environ["PLACESDB_EXECUTABLE"], "streets", *arguments, "--from", source, "--output", result]
            subprocess.run(command, check=True, capture_output=True)
            return Reader(MemorySource(result.read_bytes()))

    def test_a_hemisphere_has_its_tiles_and_leaves(self):
        cut = self.cut("--bbox", "0.001,-90,179.999,90")
        east = {tileid_to_zxy(number): content for number, content in planet()}
        east = {(z, x, y): content for (z, x, y), content in east.items() if z == 0 or x >= 2 ** (z - 1)}
        self.assertEqual(dict(all_tiles(cut.get_bytes)), east)
        self.assertEqual([cut.get(*tile) for tile in list(east)[::997]], list(east.values())[::997])
        header = cut.header()
        self.assertGreater(header["leaf_directory_length"], 0)
        self.assertEqual((header["addressed_tiles_count"], header["clustered"]), (len(east), True))
        self.assertEqual(header["tile_contents_count"], len(set(east.values())))
        self.assertEqual(cut.metadata(), METADATA)

    def test_a_town_has_one_tile_of_each_zoom(self):
        cut = self.cut("52.35", "4.83", "--radius", "1km", "--max-zoom", "7")
        holding = [(zoom, 65 >> (7 - zoom), 42 >> (7 - zoom)) for zoom in range(8)]
        self.assertEqual([tile for tile, _ in all_tiles(cut.get_bytes)], holding)
        self.assertEqual(cut.header()["max_zoom"], 7)
