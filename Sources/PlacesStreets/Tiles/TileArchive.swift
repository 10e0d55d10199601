import Foundation
import PlacesCommon
import PlacesDB
import PlacesIngest

/// A file of map tiles, here or on a server.
package protocol TileArchive: Sendable {
  /// What messages call it.
  var name: String { get }
  var tileSet: TileSet { get }

  /// The tile as it is stored, or `nil` if the archive lacks it.
  func bytes(of tile: MapTile) throws -> [UInt8]?
  /// Where the selected tiles are, in the order of their numbers. No tile is read.
  func entries(in selection: TileSelection) throws -> [TileEntry]
  /// Hands over what lies at each extent, in any order.
  func read(_ extents: [TileEntry.Extent], receive: (TileEntry.Extent, ArraySlice<UInt8>) throws -> Void) throws
}

/// Consecutive tiles with the same bytes, as open sea has them.
package struct TileEntry: Sendable, Equatable {
  /// Where bytes are stored. Only its archive knows what the offset is counted in.
  package struct Extent: Sendable, Hashable {
    package var offset: Int
    package var length: Int

    var end: Int { offset + length }
  }

  /// The most entries that are cut at once, which is about Europe down to zoom 14.
  static let maximumCount = 10_000_000
  /// The most bytes of one stored tile.
  static let maximumLength = 16 << 20

  package var ids: Range<Int>
  package var extent: Extent

  static func check(count: Int) throws {
    guard count > maximumCount else { return }
    throw PlacesError(.limitExceeded, "the area has over \(maximumCount.grouped) tiles")
  }
}

/// What an archive says of all its tiles.
package struct TileSet: Sendable {
  /// With the numbers that PMTiles gives them.
  package enum Format: UInt8, Sendable {
    case vector = 1
    case png, jpeg, webp

    /// By a tile's own bytes. A vector tile starts with a layer, or is packed.
    init?(of bytes: [UInt8]) {
      switch ImageType.mediaType(of: bytes) {
      case "image/png": self = .png
      case "image/jpeg": self = .jpeg
      case "image/webp": self = .webp
      default:
        guard bytes.starts(with: GzipUnpacker.signature) || bytes.first == 0x1a else { return nil }
        self = .vector
      }
    }
  }

  private struct Metadata: Decodable {
    var attribution: String?
    var modelWritten: Bool?
  }

  package let format: Format
  let isGzipped: Bool
  package let zooms: ClosedRange<Int>
  /// What the archive claims, which is only quoted.
  let bounds: BoundingBox?
  /// A JSON object.
  let metadata: [UInt8]

  /// The credit that the tiles ask for, as text.
  package var attribution: String? { decodedMetadata.attribution.flatMap(visibleText(ofHTML:)) }

  /// All vector tiles that the map can draw are made from OpenStreetMap, except the sample.
  package var isFromOpenStreetMap: Bool { format == .vector && decodedMetadata.modelWritten != true }

  private var decodedMetadata: Metadata {
    (try? JSONDecoder().decode(Metadata.self, from: Data(metadata))) ?? Metadata()
  }
}

/// Opens a PMTiles or MBTiles file, whatever it is called.
package func openTileArchive(path: String) throws -> any TileArchive {
  let file = try LocalFile(path: path)
  return try file.isPMTiles() ? PMTilesReader(file) : MBTiles(path: path)
}

/// Lends the body the archive at a path or a web address. If a server replaces its file meanwhile, the body starts over.
package func withTileArchive<Value>(
  at source: String, notify: @escaping @Sendable (Notice) -> Void, _ body: (any TileArchive) throws -> Value
) throws -> Value {
  guard source.contains("://") else { return try body(openTileArchive(path: source)) }
  guard let url = URL(webAddress: source), !source.contains("{z}") else {
    throw PlacesError(.invalidInput, "'\(source.prefix(200))' is not the web address of a PMTiles file")
  }
  let attemptCount = 3
  for attempt in 1...attemptCount {
    do {
      return try body(PMTilesReader(RemoteFile(at: url, notify: notify)))
    } catch is RemoteFile.Replaced {
      if attempt < attemptCount { notify(Notice("The server has replaced its file, so this starts over.")) }
    }
  }
  throw PlacesError(.unavailable, "\(url.host ?? "the server") keeps replacing its file; try again later")
}
