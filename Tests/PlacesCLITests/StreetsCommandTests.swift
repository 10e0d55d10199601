import Foundation
import PlacesCommon
import PlacesDB
import PlacesIngest
import PlacesStreets
import PlacesTestSupport
import Testing

/// `placesdb streets`, against a server of range requests that behaves as badly as it is told to.
struct StreetsCommandTests {
  enum Fault: CaseIterable {
    case none, redirects, dropsAndFails
    case ignoresRanges, sendsOtherRange
    case changesOnce, changesOnceWithoutTags, keepsChanging
  }

  private static let command = "streets 52.37 4.89 --radius 60km --output @cut.pmtiles --from "
  /// Two versions of a country, down to zoom 13, with tiles of the same sizes.
  private static let editions = Result { try [UInt8(1), 2].map(country) }

  let shell: Shell
  private let sentBytes = Locked<[Int]>([])

  init() throws { shell = try Shell() }

  private static func country(edition: UInt8) throws -> Data {
    let scratch = Scratch()
    let area = Area.box(BoundingBox(validWest: 2, south: 50, east: 8, north: 54))
    var random = SeededRandom(seed: 1)
    let tiles = try TileSelection(touching: [area], zooms: 0...13).tiles.map { tile in
      (tile, [0x1a, edition] + "\(tile.id)".utf8 + repeatElement(0, count: random.integer(below: 1000)))
    }
    let source = try openTileArchive(path: scratch.tileFile(tiles, attribution: "Edition \(edition)"))
    try StreetCut(from: source, touching: [.world]).write(to: scratch["all.pmtiles"]) { _ in }
    return try Data(contentsOf: scratch["all.pmtiles"])
  }

  private func server(with fault: Fault) throws -> LoopbackServer {
    let editions = try Self.editions.get()
    return try LoopbackServer { [sentBytes] url, headers, client in
      guard fault != .redirects || url.path == "/moved" else {
        return try client.reply(HTTPResponse(status: 302, headers: ["location": "/moved"], body: Data()))
      }
      let count = sentBytes.withLock(\.count)
      let isNew =
        fault == .keepsChanging
        ? count % 8 >= 4 : [.changesOnce, .changesOnceWithoutTags].contains(fault) && count >= 6
      let file = editions[isNew ? 1 : 0]
      let asked = (headers["Range"] ?? "").split { !$0.isNumber }.compactMap { Int($0) }
      let range = (asked[0] + (fault == .sendsOtherRange ? 1 : 0)..<asked[1] + 1).clamped(to: file.indices)
      var head = ["content-range": "bytes \(range.lowerBound)-\(range.upperBound - 1)/\(file.count)"]
      head["etag"] = fault == .changesOnceWithoutTags ? nil : "\"\(isNew)\""
      sentBytes.withLock { $0.append(range.count) }
      guard fault != .ignoresRanges else { return try client.reply(HTTPResponse(status: 200, body: file)) }
      guard fault != .dropsAndFails || count != 3 else { return try client.reply(HTTPResponse("Oops", status: 500)) }
      head["content-length"] = String(range.count)
      let isDropped = fault == .dropsAndFails && count == 5
      try client.reply(HTTPResponse(status: 206, headers: head, body: file[range].dropLast(isDropped ? 1 : 0)))
      if isDropped { throw PlacesError(.unavailable, "the connection is cut") }
    }
  }

  private func localCut(ofEdition edition: Int) throws -> Data {
    try Self.editions.get()[edition].write(to: shell.scratch["all.pmtiles"])
    try shell.run(Self.command + "@all.pmtiles")
    defer { try? FileManager.default.removeItem(at: shell.scratch["cut.pmtiles"]) }
    return try Data(contentsOf: shell.scratch["cut.pmtiles"])
  }

  @Test func littleMoreIsReadThanIsKeptAndTheSizeComesFirst() throws {
    let expected = try localCut(ofEdition: 0)
    let server = try server(with: .none)
    let size = try shell.run(Self.command + server.address + "/all.pmtiles --dry-run").errors
    #expect(!FileManager.default.fileExists(atPath: shell.scratch["cut.pmtiles"].path))
    #expect(sentBytes.withLock { exchange(&$0, with: []) }.reduce(0, +) < expected.count / 10)
    #expect(try shell.run(Self.command + server.address + "/all.pmtiles").errors.hasPrefix(size))
    #expect(try size.contains(expected.count.byteText) && Data(contentsOf: shell.scratch["cut.pmtiles"]) == expected)
    let sent = sentBytes.withLock { $0 }
    #expect(try Self.editions.get()[0][48..<56].contains { $0 > 0 } && expected.count > 800_000)
    #expect(sent.count < 100)
    #expect(sent.reduce(0, +) < expected.count * 115 / 100)
  }

  @Test(arguments: [(Fault.redirects, 0), (.dropsAndFails, 0), (.changesOnce, 1), (.changesOnceWithoutTags, 1)])
  func aFaultThatPassesGivesTheSameFile(fault: Fault, edition: Int) throws {
    let expected = try localCut(ofEdition: edition)
    let server = try server(with: fault)
    try shell.run(Self.command + server.address + "/all.pmtiles")
    #expect(try Data(contentsOf: shell.scratch["cut.pmtiles"]) == expected)
  }

  @Test(arguments: [
    (Fault.ignoresRanges, "ignores range"), (.sendsOtherRange, "another part"), (.keepsChanging, "keeps replacing"),
  ])
  func aFaultThatStaysIsNamedAndTheOldFileIsKept(fault: Fault, cause: String) throws {
    try shell.run("streets --sample --output @cut.pmtiles")
    let old = try Data(contentsOf: shell.scratch["cut.pmtiles"])
    let server = try server(with: fault)
    #expect(try shell.run(Self.command + server.address + "/all.pmtiles", status: 1).errors.contains(cause))
    #expect(try Data(contentsOf: shell.scratch["cut.pmtiles"]) == old)
    #expect(try FileManager.default.contentsOfDirectory(atPath: shell.scratch.folder.path) == ["cut.pmtiles"])
  }

  @Test(arguments: [
    "streets 52 5 --output @a.pmtiles", "streets 52 5 --from @a.pmtiles --output @a.pmtiles",
    "streets 52 5 --from @a.pmtiles --output @b.mbtiles", "streets --from @a.pmtiles --output @b.pmtiles",
  ])
  func wrongUsageIsRefused(line: String) throws { #expect(try !shell.run(line, status: 2).errors.isEmpty) }
}
