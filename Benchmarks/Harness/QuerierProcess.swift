import Foundation
import PlacesDB

/// A contender that needs a process of its own, and times its queries there.
///
/// It is sent a line for each query, `LATITUDE LONGITUDE METRES [WORD]`, and then an empty one. It answers them all,
/// and then prints a line for each, `SECONDS GLANCE`. It ends when its input does.
final class QuerierProcess {
  struct Reply {
    let seconds: Double
    let glance: Int
  }

  private let process = Process()
  private let input = Pipe()
  private let output = Pipe()

  /// `sqlite` is a folder with another libsqlite3 than the system's.
  init(_ arguments: [String], sqlite: String? = nil) throws {
    process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
    process.arguments = (sqlite.map { ["LD_LIBRARY_PATH=" + $0] } ?? []) + arguments
    process.standardInput = input
    process.standardOutput = output
    try process.run()
  }

  deinit { try? input.fileHandleForWriting.close() }

  /// Waits until it has let go of its files.
  func finish() throws {
    try input.fileHandleForWriting.close()
    process.waitUntilExit()
  }

  func answer(_ circles: [Circle], word: String = "") throws -> [Reply] {
    let lines = circles.map { "\($0.center.latitude) \($0.center.longitude) \($0.radius) \(word)\n" }
    try input.fileHandleForWriting.write(contentsOf: Data((lines.joined() + "\n").utf8))
    var bytes = Data()
    while bytes.count(where: { $0 == UInt8(ascii: "\n") }) < circles.count {
      let more = output.fileHandleForReading.availableData
      guard !more.isEmpty else { throw PlacesError(.unavailable, "\(process.arguments ?? []) has ended") }
      bytes += more
    }
    return String(decoding: bytes, as: UTF8.self).split(separator: "\n").map { line in
      let words = line.split(separator: " ")
      return Reply(seconds: Double(words[0]) ?? .nan, glance: Int(words[1]) ?? 0)
    }
  }

  func contender(_ name: String, for queries: TopQueries, word: String = "") -> Contender {
    Contender(name, count: queries.circles.count) { numbers in
      zip(numbers, try self.answer(numbers.map { queries.circles[$0] }, word: word)).map { number, reply in
        Trial(seconds: reply.seconds) { reply.glance == queries.right[number].value }
      }
    }
  }
}
