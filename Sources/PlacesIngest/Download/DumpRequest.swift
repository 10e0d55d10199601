import Foundation
import PlacesDB

/// Which wiki's dump to download, and how.
public struct DumpRequest: Sendable {
  package static let wikimedia = "https://dumps.wikimedia.org"

  /// A language's code, such as `en`.
  public var language: String
  /// The operator's email address or web page, for the User-Agent.
  public var contact: String?
  /// Whether to count incoming links. For English that is 12 GB in place of 3.7.
  public var includesLinks = false
  /// A server with the layout of dumps.wikimedia.org, which is the default.
  public var mirror: URL?
  /// A folder to download into and leave the files in. By default they lie beside the database until it is imported.
  public var keepsFilesIn: URL?
  /// Whether to import the dump even if it would remove most of the wiki's stored articles.
  public var mayRemoveMost = false
  /// How long the mirror may be silent.
  public var timeout = Duration.seconds(60)
  package var pacer = Pacer.shared

  /// Makes a request for the tables that give articles, descriptions, other names and language counts.
  public init(language: String = "en", contact: String? = nil) {
    self.language = language
    self.contact = contact
  }

  var tables: [DumpTable] { DumpTable.allCases.filter { includesLinks || ![.linktarget, .pagelinks].contains($0) } }
}

extension PlacesDatabase {
  /// Downloads a wiki's newest finished dump and imports it, as ``importDump(from:mayRemoveMost:progress:)`` does.
  ///
  /// The database changes only once every file has its published checksum. After a failure, or if the task is
  /// cancelled, the same request goes on with the bytes that it has.
  ///
  /// - Parameters:
  ///   - request: Which dump, and from where.
  ///   - progress: Called as the work goes on.
  ///   - notice: Called with anything that the user should know, such as the size of the download.
  /// - Returns: What was imported, or `nil` if the database has that dump already.
  /// - Throws: If there is no finished dump, too little free space, or a file cannot be had as it was published.
  @discardableResult
  public func importNewestDump(
    _ request: DumpRequest, progress: @escaping @Sendable (IngestProgress) -> Void = { _ in },
    notice: @escaping @Sendable (String) -> Void = { _ in }
  ) async throws -> ImportSummary? {
    try await DumpDownload(request, into: self, progress: progress, notice: notice).run()
  }
}
