import PlacesDB

/// The first 127 bytes of a PMTiles file of version 3. All of its numbers are little-endian.
struct PMTilesHeader {
  static let signature = Array("PMTiles".utf8)
  static let byteCount = 127
  /// The header and the root directory lie within this many bytes, so that one request gets both.
  static let startByteCount = 16_384

  private static let version: UInt8 = 3
  private static let uncompressed: UInt8 = 1
  private static let gzip: UInt8 = 2
  private static let stepsPerDegree = 1e7
  /// Far beyond any real file, and small enough for sums of them not to overflow.
  private static let maximumOffset = 1 << 56

  var root: TileEntry.Extent
  var metadata: TileEntry.Extent
  var leaves: TileEntry.Extent
  var tiles: TileEntry.Extent
  var tileCount: Int
  var entryCount: Int
  var contentCount: Int
  /// Whether the directories and the metadata are packed.
  var isIndexGzipped: Bool
  var areTilesGzipped: Bool
  var format: TileSet.Format
  var zooms: ClosedRange<Int>
  var bounds: BoundingBox?
}

extension PMTilesHeader {
  init(reading bytes: [UInt8]) throws {
    func number(at offset: Int, size: Int) -> Int {
      bytes[offset..<offset + size].reversed().reduce(0) { ($0 << 8) | Int($1) }
    }
    func extent(at offset: Int) throws -> TileEntry.Extent {
      let extent = TileEntry.Extent(offset: number(at: offset, size: 8), length: number(at: offset + 8, size: 8))
      guard [extent.offset, extent.length].allSatisfy((0..<Self.maximumOffset).contains) else {
        throw PlacesError.damagedTiles("its header has an impossible offset")
      }
      return extent
    }
    func degrees(at offset: Int) -> Double {
      Double(Int32(truncatingIfNeeded: number(at: offset, size: 4))) / Self.stepsPerDegree
    }

    guard bytes.starts(with: Self.signature) else { throw PlacesError(.invalidInput, "it is not a PMTiles file") }
    guard bytes.count >= Self.byteCount else { throw PlacesError.damagedTiles("it ends within its header") }
    guard bytes[7] == Self.version else {
      throw PlacesError(.invalidInput, "it is of version \(bytes[7]) of PMTiles, and only version 3 is read")
    }
    guard let format = TileSet.Format(rawValue: bytes[99]) else {
      throw PlacesError(.invalidInput, "its tiles are neither Mapbox Vector Tiles nor PNG, JPEG or WebP")
    }
    guard bytes[97] <= Self.gzip, bytes[98] <= Self.gzip else {
      throw PlacesError(.invalidInput, "it is packed with Brotli or Zstandard, and only gzip is read")
    }
    let lastZoom = min(Int(bytes[101]), MapTile.zooms.upperBound)
    guard bytes[100] <= lastZoom else { throw PlacesError.damagedTiles("its zooms are impossible") }
    try self.init(
      root: extent(at: 8), metadata: extent(at: 24), leaves: extent(at: 40), tiles: extent(at: 56),
      tileCount: number(at: 72, size: 8), entryCount: number(at: 80, size: 8), contentCount: number(at: 88, size: 8),
      isIndexGzipped: bytes[97] == Self.gzip, areTilesGzipped: bytes[98] == Self.gzip, format: format,
      zooms: Int(bytes[100])...lastZoom,
      bounds: try? BoundingBox(
        west: degrees(at: 102), south: degrees(at: 106), east: degrees(at: 110), north: degrees(at: 114)))
  }

  /// The header of a file whose tiles lie in the order of their numbers.
  var bytes: [UInt8] {
    func encode(_ numbers: [Int], size: Int) -> [UInt8] {
      numbers.flatMap { number in (0..<size).map { UInt8(truncatingIfNeeded: number >> (8 * $0)) } }
    }
    func encode(degrees: [Double]) -> [UInt8] {
      encode(degrees.map { Int(($0 * Self.stepsPerDegree).rounded()) }, size: 4)
    }

    let box = bounds ?? .world
    let isClustered: UInt8 = 1
    var bytes = Self.signature + [Self.version]
    bytes += encode([root, metadata, leaves, tiles].flatMap { [$0.offset, $0.length] }, size: 8)
    bytes += encode([tileCount, entryCount, contentCount], size: 8)
    bytes += [isClustered] + [isIndexGzipped, areTilesGzipped].map { $0 ? Self.gzip : Self.uncompressed }
    bytes += [format.rawValue, UInt8(zooms.lowerBound), UInt8(zooms.upperBound)]
    bytes += encode(degrees: box.edges)
    bytes += [UInt8(zooms.upperBound)] + encode(degrees: [box.center.longitude, box.center.latitude])
    return bytes
  }
}

extension PlacesError {
  static func damagedTiles(_ detail: String) -> PlacesError { PlacesError(.invalidInput, "it is damaged: \(detail)") }
}
