import Foundation
import PlacesDB
import PlacesIngest

/// A file that is read a part at a time, here or on a server.
package protocol ByteRanges: Sendable {
  /// What messages call it.
  var name: String { get }
  /// Fewer bytes than were asked for only if the file ends first.
  func read(_ range: Range<Int>) throws -> [UInt8]
  /// Throws if what has been read may be of two different files.
  func checkUnchanged() throws
}

extension RemoteFile: ByteRanges {}

final class LocalFile: ByteRanges {
  let name: String
  private let handle: Locked<FileHandle>
  private let status: FileStatus?

  init(path: String) throws {
    name = path
    status = FileStatus(path: path)
    handle = Locked(try naming(file: path) { try FileHandle(forReadingFrom: URL(fileURLWithPath: path)) })
  }

  func isPMTiles() throws -> Bool { try read(0..<PMTilesHeader.signature.count) == PMTilesHeader.signature }

  func read(_ range: Range<Int>) throws -> [UInt8] {
    try naming(file: name) {
      try handle.withLock { handle in
        try handle.seek(toOffset: UInt64(range.lowerBound))
        return try handle.read(upToCount: range.count).map(Array.init) ?? []
      }
    }
  }

  func checkUnchanged() throws {
    guard FileStatus(path: name) != status else { return }
    throw PlacesError(.conflict, "it was changed while it was read")
  }
}

/// Neighbouring extents that one request reads, with the gaps between them.
struct MergedRead {
  /// A failed request is repeated whole, and progress is shown after each.
  private static let maximumByteCount = 4 << 20
  /// The gaps that are read come to no more than this share of what is kept.
  private static let maximumWaste = 0.05

  private(set) var range: Range<Int>
  private(set) var extents: [TileEntry.Extent]

  /// Bridges the smallest gaps first.
  static func plan(for wanted: [TileEntry.Extent]) -> [MergedRead] {
    let extents = wanted.sorted { $0.offset < $1.offset }
    let gaps = zip(extents, extents.dropFirst()).map { max(0, $1.offset - $0.end) }
    var allowance = Int(Double(extents.map(\.length).reduce(0, +)) * maximumWaste)
    var isBridged = [Bool](repeating: false, count: gaps.count)
    for index in gaps.indices.sorted(by: { gaps[$0] < gaps[$1] }) where gaps[index] <= allowance {
      allowance -= gaps[index]
      isBridged[index] = true
    }

    var reads: [MergedRead] = []
    for (index, extent) in extents.enumerated() {
      if let last = reads.last?.range, isBridged[index - 1], extent.end - last.lowerBound <= maximumByteCount {
        reads[reads.count - 1].range = last.lowerBound..<max(last.upperBound, extent.end)
        reads[reads.count - 1].extents.append(extent)
      } else {
        reads.append(MergedRead(range: extent.offset..<extent.end, extents: [extent]))
      }
    }
    return reads
  }
}
