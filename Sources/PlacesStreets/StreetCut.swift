import Foundation
import PlacesCommon
import PlacesDB
import PlacesIngest
import PlacesInput

/// The tiles of an archive that touch some areas. Making it reads only the archive's index, so its size can be told first.
package struct StreetCut {
  package let entries: [TileEntry]
  package let tileSet: TileSet
  private let archive: any TileArchive

  /// `zooms` are narrowed to the archive's. Throws `notFound` if it has none of the areas at the last of them.
  package init(from archive: any TileArchive, touching areas: [Area], zooms: ClosedRange<Int> = MapTile.zooms) throws {
    let source = archive.tileSet
    let selection = try TileSelection(touching: areas, zooms: zooms.clamped(to: source.zooms))
    self.archive = archive
    entries = try archive.entries(in: selection)
    guard let last = entries.last, last.ids.upperBound > MapTile.firstID(ofZoom: selection.zooms.upperBound) else {
      let claim = source.bounds.map { "; it is of the box \($0)" } ?? ""
      throw PlacesError(.notFound, "it has no streets in that area" + claim).at(file: archive.name)
    }
    tileSet = TileSet(
      format: source.format, isGzipped: source.isGzipped, zooms: selection.zooms,
      bounds: Self.bounds(around: selection.boxes, within: source.bounds), metadata: source.metadata)
  }

  package var tileCount: Int { entries.map(\.ids.count).reduce(0, +) }

  /// Of the tiles alone.
  package var byteCount: Int { extents.map(\.length).reduce(0, +) }

  /// Hands over each distinct tile once. `report` is given the share of the bytes that have come.
  package func read(report: (Double) -> Void, receive: (TileEntry.Extent, ArraySlice<UInt8>) throws -> Void) throws {
    let total = Double(byteCount)
    var done = 0
    try archive.read(extents) { extent, bytes in
      try receive(extent, bytes)
      done += bytes.count
      report(Double(done) / total)
    }
  }

  /// The exact size of what ``write(to:report:)`` writes.
  package func fileByteCount() throws -> Int { try PMTilesLayout(of: entries, tileSet: tileSet).byteCount }

  /// Writes a PMTiles file, which appears whole or not at all. It replaces no other kind of file.
  package func write(to destination: URL, report: (Double) -> Void) throws {
    let draft = try Self.draft(replacing: destination)
    let layout = try PMTilesLayout(of: entries, tileSet: tileSet)
    try Volume(holding: draft.url.deletingLastPathComponent()).checkCapacity(for: layout.byteCount)
    let file = FileHandle(fileDescriptor: try draft.open(), closeOnDealloc: true)
    try naming(file: destination.path) {
      try file.write(contentsOf: layout.index)
      try read(report: report) { extent, bytes in
        try file.seek(toOffset: UInt64(layout.offsetInFile(of: extent)))
        try file.write(contentsOf: bytes)
      }
      try file.synchronize()
    }
    try draft.commit()
  }

  private var extents: [TileEntry.Extent] { entries.map(\.extent).distinct(by: \.self) }

  private static func draft(replacing destination: URL) throws -> DraftFile {
    guard let draft = DraftFile(replacing: destination),
      try fileSize(destination.path) == 0 || LocalFile(path: destination.path).isPMTiles()
    else { throw PlacesError(.conflict, "it is not a PMTiles file; choose another name").at(file: destination.path) }
    return draft
  }

  /// The format has no box that crosses longitude 180, so such an area gets all longitudes.
  private static func bounds(around boxes: [BoundingBox], within limit: BoundingBox?) -> BoundingBox? {
    let limit = limit.flatMap { $0.pieces.count == 1 ? $0 : nil } ?? .world
    let west = max(limit.west, boxes.map(\.west).min() ?? -180)
    let east = min(limit.east, boxes.map(\.east).max() ?? 180)
    let south = max(limit.south, boxes.map(\.south).min() ?? -90)
    let north = min(limit.north, boxes.map(\.north).max() ?? 90)
    return west < east ? (try? BoundingBox(west: west, south: south, east: east, north: north)) ?? limit : limit
  }
}
