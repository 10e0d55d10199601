/// What installing a pack did.
public struct InstallSummary: Sendable, Hashable {
  /// Whether this very pack had been installed before, so that it was not read.
  public internal(set) var wasInstalledBefore = false
  /// How many articles were added or brought up to date.
  public internal(set) var articleCount = 0
  /// How many of the pack's articles were passed over, since the database knew as much or more.
  public internal(set) var knownCount = 0
  /// How many stored articles were removed, since the pack is newer and lacks them.
  public internal(set) var removedCount = 0
  /// What the user should know, such as that a place of theirs had an article's page id.
  public internal(set) var notices: [String] = []
}

extension PlacesDatabase {
  /// Installs or updates a pack of any released format, all or nothing. Queries go on meanwhile.
  ///
  /// Inside the pack's area the articles and the coverage become the pack's, except for what was fetched later. Lists,
  /// notes, own places, locations and other areas stay. An older pack changes nothing, and one that was installed before is
  /// not read again, so an app can call this at every launch. The call blocks, and stops if its task is cancelled.
  ///
  /// - Throws: ``PlacesError/Code/damaged`` or ``PlacesError/Code/foreignFile`` for a pack that is not as it was cut, and
  ///   ``PlacesError/Code/conflict`` for one of another site, or that would remove more articles than it has.
  @discardableResult
  public func installPack(at file: URL, progress: (IngestProgress) -> Void = { _ in }) throws -> InstallSummary {
    try installPack(at: file, mayRemoveMost: false, progress: progress)
  }

  package func installPack(
    at url: URL, mayRemoveMost: Bool, now: Date = Date(), progress: (IngestProgress) -> Void
  ) throws -> InstallSummary {
    let file = try PackFile(path: url.path)
    guard file.identity != FileStatus(path: self.url.path)?.identity else {
      throw PlacesError(.conflict, "a database cannot be installed in itself").at(file: url.path)
    }
    let fingerprint = try file.fingerprint()
    if try formatVersion() == Self.currentFormatVersion, try read({ try $0.ledger.hasInstalledPack(fingerprint) }) {
      return InstallSummary(wasInstalledBefore: true)
    }
    progress(IngestProgress(.reading, subject: url.lastPathComponent, fraction: 0))
    let pack = try file.checkedSnapshot()
    let summary = try write { writer in
      var merge = try PackMerge(of: pack, now: Timestamp(now), with: writer)
      try merge.run(mayRemoveMost: mayRemoveMost) { stage, fraction, articleCount in
        try checkCancellation()
        progress(IngestProgress(stage, subject: url.lastPathComponent, fraction: fraction, articleCount: articleCount))
      }
      try writer.recordInstalledPack(fingerprint, cutAt: merge.cutAt, box: merge.boxOfUndatedRows)
      try checkCancellation()
      return merge.summary
    }
    progress(IngestProgress(.articles, subject: url.lastPathComponent, fraction: 1, articleCount: summary.articleCount))
    return summary
  }
}
