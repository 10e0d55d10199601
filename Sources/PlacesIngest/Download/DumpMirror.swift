import Foundation
import PlacesCommon
import PlacesDB

/// A wiki's dump of one date, as far as an import needs it.
struct PublishedDump {
  struct File {
    let table: DumpTable
    let url: URL
    let size: Int
    let sha1: String

    var name: String { url.lastPathComponent }
  }

  let date: Date
  let files: [File]
}

/// A server with the layout of dumps.wikimedia.org: a folder for each wiki, and in that one for each date.
struct DumpMirror {
  /// `dumpstatus.json`. A job lists its files once it has begun, and their checksums once it is done.
  private struct Status: Decodable {
    struct Job: Decodable {
      let status: String?
      let files: [String: File]?
    }

    struct File: Decodable {
      let size: Int?
      let sha1: String?
    }

    let jobs: [String: Job]
  }

  /// Wikimedia keeps fewer.
  private static let maximumDateCount = 12
  private static let maximumFileSize = 1 << 56

  let address: URL
  let client: WebClient

  /// The newest whose tables are all finished. Its other jobs may go on for weeks, and do not change them.
  func newestDump(named name: String, of tables: [DumpTable], now: Date) async throws -> PublishedDump {
    let folder = address.appending(path: name, directoryHint: .isDirectory)
    var firstLack: String?
    for stamp in try await stamps(in: folder).prefix(Self.maximumDateCount) {
      guard let date = DumpFolder.date(stamp), date <= now else { continue }
      let status = try await status(at: folder.appending(path: "\(stamp)/dumpstatus.json"))
      let files = tables.compactMap { table in
        let url = folder.appending(path: "\(stamp)/\(name)-\(stamp)-\(table.rawValue).sql.gz")
        return status.flatMap { Self.finishedFile(of: table, at: url, in: $0) }
      }
      let lacking = tables.filter { table in !files.contains { $0.table == table } }.map(\.rawValue)
      guard !lacking.isEmpty else { return PublishedDump(date: date, files: files) }
      let lack = status == nil ? "has no dumpstatus.json that can be read" : "lacks " + lacking.joined(separator: ", ")
      firstLack = firstLack ?? "; that of \(date.dayText) \(lack)"
    }
    throw PlacesError(.notFound, "\(folder) has no finished dump\(firstLack ?? "")")
  }

  private var policy: WebClient.Policy { WebClient.Policy(pace: .dumps(at: address), byteLimit: 16 << 20) }

  /// The dated folders that the wiki's index page links to, the newest first.
  private func stamps(in folder: URL) async throws -> [String] {
    guard let page = try await client.getIfPresent(folder, policy: policy) else {
      throw PlacesError(.notFound, "there are no dumps at \(folder); check the language's code")
    }
    let links = String(decoding: page, as: UTF8.self).matches(
      of: /(?i)href=["']?(?:[^"'>\s]{0,200}\/)?([0-9]{8})\/?["'>]/)
    return Set(links.map { String($0.output.1) }).sorted(by: >)
  }

  /// A dump that has just begun may have none, or half of one.
  private func status(at url: URL) async throws -> Status? {
    try await client.getIfPresent(url, policy: policy).flatMap { try? JSONDecoder().decode(Status.self, from: $0) }
  }

  private static func finishedFile(of table: DumpTable, at url: URL, in status: Status) -> PublishedDump.File? {
    let listed = status.jobs.values.filter { $0.status == "done" }.compactMap { $0.files?[url.lastPathComponent] }
    guard let size = listed.first?.size, (1...maximumFileSize).contains(size), let sha1 = listed.first?.sha1 else {
      return nil
    }
    return PublishedDump.File(table: table, url: url, size: size, sha1: sha1.lowercased())
  }
}
