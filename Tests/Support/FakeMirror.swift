import Foundation
import PlacesDB
import PlacesIngest

/// Serves dumps on a loopback port as dumps.wikimedia.org does, or as badly as it is told to.
package final class FakeMirror: Sendable {
  package struct Behaviour: Sendable {
    /// Each connection is cut after this many bytes of a dump's file.
    package var cutAfter = Int.max
    package var ignoresRange = false
    /// Changes each file on its way out.
    package var alter: @Sendable (Data) -> Data = { $0 }
    /// Answers in the mirror's place, unless it returns `nil`.
    package var fault: @Sendable (URL) -> HTTPResponse? = { _ in nil }

    package init() {}
  }

  package struct Call: Sendable {
    package let name: String
    package let headers: [String: String]
  }

  private struct State {
    var files: [String: Data] = [:]
    var behaviour = Behaviour()
    var calls: [Call] = []
  }

  private let state = Locked(State())
  private let server: LoopbackServer

  package init() throws {
    server = try LoopbackServer { [state] url, headers, client in
      let snapshot = state.withLock { state in
        state.calls.append(Call(name: url.lastPathComponent, headers: headers))
        return state
      }
      try Self.answer(url, headers: headers, from: snapshot, to: client)
    }
  }

  /// With a path, as most mirrors have.
  package var address: String { server.address + "/mirror" }
  /// The requests for the dumps' own files.
  package var downloads: [Call] { state.withLock { $0.calls.filter { $0.name.hasSuffix(".gz") } } }

  package func change(_ body: (inout Behaviour) -> Void) { state.withLock { body(&$0.behaviour) } }

  /// Publishes all seven tables. The checksums are `shasum`'s, so they do not rest on the code under test.
  package func publish(
    _ records: [ArticleRecord], date: String, unfinished: String? = nil, claimingSize size: Int? = nil
  ) throws {
    let scratch = Scratch()
    var dump = try DumpWriter(folder: scratch.folder)
    dump.date = date
    try dump.write(records)
    try dump.write("langlinks", rows: ["1,'de','Eins'"])
    try dump.write("redirect", rows: [])
    try dump.write("linktarget", rows: ["1,0,\(DumpWriter.title(records[0].title))"])
    try dump.write("pagelinks", rows: ["2,0,1", "3,0,1"])
    var jobs: [String: Any] = ["metahistorybz2dump": ["status": "waiting", "updated": ""]]
    for table in ["geo_tags", "page", "page_props", "langlinks", "redirect", "linktarget", "pagelinks"] {
      let file = dump.file(of: table)
      let data = try Data(contentsOf: file)
      let path = "/enwiki/\(date)/\(file.lastPathComponent)"
      let sha1 = try ChildProcess.output(of: ["shasum", file.path]).prefix(40)
      let listed: [String: Any] = ["size": size ?? data.count, "url": path, "sha1": String(sha1)]
      let status = table == unfinished ? "in-progress" : "done"
      jobs[table.replacing("_", with: "") + "table"] = ["status": status, "files": [file.lastPathComponent: listed]]
      state.withLock { $0.files["/mirror" + path] = data }
    }
    let status = try JSONSerialization.data(withJSONObject: ["jobs": jobs, "version": "0.8"])
    state.withLock { state in
      state.files["/mirror/enwiki/\(date)/dumpstatus.json"] = status
      state.files["/mirror/enwiki", default: Data(#"<a href="../">../</a> <a href="latest/">latest/</a>"#.utf8)]
        .append(Data(#" <a href="\#(date)/">\#(date)/</a> 01-Jan-2026 01:28 -"#.utf8))
    }
    withExtendedLifetime(scratch) {}
  }

  private static func answer(_ url: URL, headers: [String: String], from state: State, to client: Socket) throws {
    if let response = state.behaviour.fault(url) { return try client.reply(response) }
    guard let stored = state.files[url.path] else { return try client.reply(HTTPResponse("Not found", status: 404)) }
    guard url.pathExtension == "gz" else { return try client.reply(HTTPResponse(status: 200, body: stored)) }
    let data = state.behaviour.alter(stored)
    let start = state.behaviour.ignoresRange ? nil : headers["Range"].flatMap { Int($0.filter(\.isNumber)) }
    let body = data.dropFirst(start ?? 0)
    var head = ["content-length": String(body.count)]
    head["content-range"] = start.map { "bytes \($0)-\(data.count - 1)/\(data.count)" }
    let sent = body.prefix(state.behaviour.cutAfter)
    try client.reply(HTTPResponse(status: start == nil ? 200 : 206, headers: head, body: sent))
    if sent.count < body.count { throw PlacesError(.unavailable, "the connection is cut") }
  }
}
