import Foundation
import PlacesCommon
import PlacesDB

/// A file on a server that is read a part at a time, by range requests. Its calls block, and retry what may pass.
package final class RemoteFile: Sendable {
  /// The server now has another file at the address, so what was read before is of no use.
  package struct Replaced: Error {}

  /// What tells one file at the address from another.
  private struct Version: Equatable {
    let byteCount: Int?
    let entityTag: String?
    /// Counts only without an entity tag, since the copies of one file on several servers may differ in it.
    let date: String?
  }

  private struct Part {
    let range: Range<Int>
    let bytes: [UInt8]
    let version: Version
  }

  private let url: URL
  private let notify: @Sendable (Notice) -> Void
  private let transport = URLSessionTransport()
  private let firstPart = Locked<Part?>(nil)

  package init(at url: URL, notify: @escaping @Sendable (Notice) -> Void) {
    self.url = url
    self.notify = notify
  }

  /// Without the query, which may hold a key.
  package var name: String { url.lastPathComponent }

  /// Fewer bytes than were asked for only if the file ends first. Throws ``Replaced`` if the file is not the one that was
  /// first read.
  package func read(_ range: Range<Int>) throws -> [UInt8] {
    guard !range.isEmpty else { return [] }
    let known = firstPart.withLock { $0?.version }
    guard range.lowerBound < known?.byteCount ?? .max else { return [] }
    guard let part = try waitFor({ try await self.fetch(range) }) else {
      guard known?.byteCount == nil else { throw Replaced() }
      return []
    }
    guard part.version == known ?? part.version else { throw Replaced() }
    firstPart.withLock { $0 = $0 ?? part }
    return part.bytes
  }

  /// Reads the first part again, since a server need not say which version it sends.
  package func checkUnchanged() throws {
    guard let first = firstPart.withLock({ $0 }), try read(first.range) != first.bytes else { return }
    throw Replaced()
  }

  /// `nil` if the file ends before the range starts.
  private func fetch(_ range: Range<Int>) async throws -> Part? {
    let body = Locked<[UInt8]>([])
    let receive: BodyReceiver = { piece, offset, head in
      guard offset + piece.count <= range.count, head.status == 206 || range.lowerBound == 0 else {
        throw PlacesError(.refused, "it ignores range requests; download the whole file, and give that")
      }
      body.withLock { $0 += piece }
    }
    func send(_ request: HTTPRequest) async throws -> HTTPResponse {
      body.withLock { $0 = [] }
      return try await transport.send(
        request.asking(for: "\(range.lowerBound)-\(range.upperBound - 1)"), receiver: receive)
    }
    let policy = WebClient.Policy(
      pace: Pace(allowance: "parts of " + url.site), byteLimit: 1 << 20, readStatuses: [200, 206, 416],
      sendsContact: false)
    let client = WebClient(Ingester.Configuration(transport: transport), notice: notify)
    return try await client.get(url, policy: policy, sending: send) { reply in
      try reply.response.status == 416 ? nil : Self.part(range, bytes: body.withLock { $0 }, head: reply.response)
    }
  }

  private static func part(_ range: Range<Int>, bytes: [UInt8], head: HTTPResponse) throws -> Part {
    var byteCount: Int? = bytes.count
    if head.status == 206 {
      guard let stated = head.headers["content-range"]?.wholeMatch(of: /bytes (\d+)-\d+\/(\d+|\*)/),
        Int(stated.1) == range.lowerBound
      else { throw PlacesError(.refused, "it sends another part than was asked for") }
      byteCount = Int(stated.2)
    }
    guard range.lowerBound + bytes.count == min(range.upperBound, byteCount ?? .max) else {
      throw TransientFailure(cause: "it sent only \(bytes.count.grouped) of \(range.count.grouped) bytes")
    }
    let entityTag = head.headers["etag"]
    let date = entityTag == nil ? head.headers["last-modified"] : nil
    return Part(range: range, bytes: bytes, version: Version(byteCount: byteCount, entityTag: entityTag, date: date))
  }
}
