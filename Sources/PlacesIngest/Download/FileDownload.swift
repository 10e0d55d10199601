import Foundation
import PlacesDB
import PlacesInput

/// Fetches one file of a dump, going on from what an earlier try left. It gets its name once its checksum is right.
struct FileDownload: Sendable {
  static let partSuffix = ".part"
  private static let checkedBytesPerRead = 1 << 20

  let file: PublishedDump.File
  let path: String
  private var partPath: String { path + Self.partSuffix }

  init(of file: PublishedDump.File, into folder: URL) {
    self.file = file
    path = folder.appending(path: file.name).path
  }

  var missingByteCount: Int { file.size - min(file.size, max(fileSize(path), fileSize(partPath))) }

  /// `report` is given the number of bytes that are still missing.
  func run(with client: WebClient, over transport: URLSessionTransport, report: @escaping @Sendable (Int) -> Void)
    async throws
  {
    // A file that is there already may be the user's own unfinished download.
    if fileSize(path) == file.size, try await checksum(of: path) == file.sha1 { return }
    if fileSize(path) > fileSize(partPath) { try move(path, to: partPath) }
    var isResumed = fileSize(partPath) > 0
    while true {
      while fileSize(partPath) < file.size { try await fetchMore(with: client, over: transport, report: report) }
      let found = try await checksum(of: partPath)
      guard found != file.sha1 else { return try move(partPath, to: path) }
      try onDisk { try FileManager.default.removeItem(atPath: partPath) }
      // What an earlier try left may have been the fault, and then a fresh start cures it.
      guard isResumed else {
        throw PlacesError(
          .refused,
          "\(file.url) has the checksum \(found), but its dumpstatus.json says \(file.sha1.prefix(40)); "
            + "try again later, or try another mirror")
      }
      isResumed = false
    }
  }

  /// Returns as soon as a connection has made the file longer, so that only fruitless ones use up the attempts.
  private func fetchMore(
    with client: WebClient, over transport: URLSessionTransport, report: @escaping @Sendable (Int) -> Void
  ) async throws {
    let start = fileSize(partPath)
    let part = try onDisk {
      if start == 0 { try Data().write(to: URL(fileURLWithPath: partPath)) }
      return try FileHandle(forWritingTo: URL(fileURLWithPath: partPath))
    }
    defer { try? part.close() }
    let receive: BodyReceiver = { piece, offset, head in
      let position = try self.position(ofBodyOf: head, askedFrom: start) + offset
      guard position + piece.count <= file.size else {
        throw PlacesError(.refused, "\(file.name) is longer than the \(file.size.grouped) bytes that were announced")
      }
      try onDisk {
        try part.seek(toOffset: UInt64(position))
        try part.write(contentsOf: piece)
      }
      report(file.size - max(start, position + piece.count))
    }
    func send(_ request: HTTPRequest) async throws -> HTTPResponse {
      do {
        return try await transport.send(request.asking(for: start > 0 ? "\(start)-" : nil), receiver: receive)
      } catch let error where error.isTransient && fileSize(partPath) > start {
        return HTTPResponse(status: 206, body: Data())
      }
    }
    let policy = WebClient.Policy(pace: .dumps(at: file.url), byteLimit: 1 << 20, readStatuses: [200, 206])
    try await client.get(file.url, policy: policy, sending: send) { _ in
      guard fileSize(partPath) == start else { return }
      throw TransientFailure(cause: "it gives only \(start.grouped) of the \(file.size.grouped) bytes of \(file.name)")
    }
  }

  /// Where in the file an answer's body begins. A server that ignores `Range` sends all of it again.
  private func position(ofBodyOf head: HTTPResponse, askedFrom start: Int) throws -> Int {
    guard head.status == 206 else { return 0 }
    let range = head.headers["content-range"] ?? ""
    guard let position = Int(range.dropFirst("bytes ".count).prefix { $0 != "-" }), position <= start else {
      throw PlacesError(.refused, "it sends another part of \(file.name) than was asked for")
    }
    return position
  }

  private func checksum(of path: String) async throws -> String {
    let handle = try onDisk { try FileHandle(forReadingFrom: URL(fileURLWithPath: path)) }
    defer { try? handle.close() }
    var sha1 = SHA1()
    while let piece = try onDisk({ try handle.read(upToCount: Self.checkedBytesPerRead) }), !piece.isEmpty {
      sha1.add(piece)
      try Task.checkCancellation()
      await Task.yield()
    }
    return sha1.hexDigest
  }

  private func move(_ source: String, to destination: String) throws {
    try replaceFile(at: URL(fileURLWithPath: destination), with: URL(fileURLWithPath: source))
  }

  private func onDisk<Value>(_ work: () throws -> Value) throws -> Value { try naming(file: partPath, work) }
}

extension Error {
  fileprivate var isTransient: Bool { self is TransientFailure || (self as? PlacesError)?.code == .unavailable }
}
