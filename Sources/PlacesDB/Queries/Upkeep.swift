// Keeping a file in the current format, packed and sound.

extension PlacesDatabase {
  /// The format that this release writes.
  public static var currentFormatVersion: Int { Schema.currentVersion }

  /// The format of the file. An older one is read from an upgraded temporary copy, until the first change upgrades it.
  public func formatVersion() throws -> Int {
    try store.readAsStored(mayRestart: true) { $0.state?.formatVersion ?? 0 }
  }

  /// What a user who only reads the file should know, if it is of an older format.
  package func olderFormatNotice() throws -> Notice? {
    let version = try formatVersion()
    guard version < Self.currentFormatVersion else { return nil }
    return Notice(
      "\(url.path) has format \(version), so it is read from an upgraded temporary copy, which takes time to make.",
      remedy: .upgrade)
  }

  /// Whether ``upgrade()`` has anything to do: the format is older, or other rules than this release's gave the kinds.
  public func needsUpgrade() throws -> Bool {
    try formatVersion() < Self.currentFormatVersion || read { try !$0.articles.hasCurrentKinds() }
  }

  /// Brings the file to the current format and works out its kinds by the current rules, all or nothing.
  ///
  /// Upgrading fetches nothing. Releases that know only an earlier format cannot open the file afterwards.
  public func upgrade() throws { try write { try $0.reworkKindsIfStale() } }

  /// Reads the whole file and lists the first things that are wrong with it. An empty list means that it is sound.
  ///
  /// The check covers SQLite's own structures, the R*Trees, the text index, and that each index agrees with its table.
  public func check() throws -> [String] { try IntegrityCheck.faults(of: store.file) }

  /// Throws unless the file can be read now. That takes a few pages, however large the file is.
  package func checkReadable(busyTimeout: Duration) throws {
    try IntegrityCheck.checkReadable(store.file, busyTimeout: busyTimeout)
  }

  /// Packs the index again if the recent changes number more than `least` and more than that share of the rest.
  package func repack(ifRecentExceeds least: Int, share: Double) throws {
    let isDue = try read { try $0.articles.recentCount() > max(least, Int(Double($0.articles.packedCount) * share)) }
    if isDue { try write { try ArticleRewrite($0).finish { _, _ in .keep } } }
  }
}
