import PlacesCommon
import PlacesDB

/// A model-written sketch of Amsterdam as an archive of tiles, so that streets can be tried with no download.
package struct SampleStreets: TileArchive {
  package let name = "the sample"
  package let tileSet = TileSet(
    format: .vector, isGzipped: true, zooms: 9...12,
    bounds: BoundingBox(validWest: 4.82, south: 52.32, east: 4.98, north: 52.42),
    metadata: Array(
      #"{"name": "Sample", "attribution": "Model-written streets", "modelWritten": true}"#.utf8))

  /// By their numbers, which are also their extents' offsets.
  private var tiles: [Int: [UInt8]] = [:]

  package init() throws {
    let features = try sampleStreets.split(separator: "\n").map(Self.feature)
    for tile in try TileSelection(touching: [.box(tileSet.bounds ?? .world)], zooms: tileSet.zooms).tiles {
      tiles[tile.id] = try features.encoded(as: tile).gzipped()
    }
  }

  package func bytes(of tile: MapTile) -> [UInt8]? { tiles[tile.id] }

  package func entries(in selection: TileSelection) -> [TileEntry] {
    let all = tiles.sorted { $0.key < $1.key }.map { id, bytes in
      TileEntry(ids: id..<id + 1, extent: TileEntry.Extent(offset: id, length: bytes.count))
    }
    return all.filter { !selection.parts(of: $0.ids).isEmpty }
  }

  package func read(_ extents: [TileEntry.Extent], receive: (TileEntry.Extent, ArraySlice<UInt8>) throws -> Void) throws
  {
    for extent in extents { try receive(extent, ArraySlice(tiles[extent.offset] ?? [])) }
  }

  /// A line has the layer and the kind as Protomaps' schema names them, the name, and the points.
  private static func feature(from line: Substring) throws -> StreetFeature {
    let fields = line.split(separator: "|", omittingEmptySubsequences: false).map(String.init)
    let points = try fields[3].split(separator: " ").map { pair in
      let steps = pair.split(separator: ",").compactMap { Double($0) }
      return try Coordinate(latitude: 52 + steps[0] / 10_000, longitude: 4 + steps[1] / 10_000)
    }
    var properties = ["kind": fields[1]]
    if !fields[2].isEmpty { properties["name"] = fields[2] }
    guard points.count > 1 else { return StreetFeature(.point, in: fields[0], properties, points: points) }
    guard points.first == points.last, fields[0] != "roads" else {
      return StreetFeature(.line, in: fields[0], properties, points: points)
    }
    return StreetFeature(.area, in: fields[0], properties, points: points.dropLast())
  }
}
