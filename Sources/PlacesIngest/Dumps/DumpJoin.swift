import PlacesDB

/// Joins a wiki's dump files into articles. Each file streams past, and only what concerns a geotagged page is kept.
struct DumpJoin {
  private struct GeoTag {
    let position: Coordinate
    let dim: Int?
    let type: String?
  }

  private static let linksPerLookUp = 1024

  private(set) var records: [ArticleRecord] = []
  private(set) var skippedCount = 0
  private(set) var hasLinks = false
  private var reader: DumpReader
  /// Indexes into `records`.
  private var byPageID = IntMap()
  private var byTitle = IntMap()

  var completionDate: Date? { reader.completionDate }

  init(_ folder: DumpFolder, progress: @escaping (IngestProgress) -> Void) throws {
    reader = DumpReader(folder, progress: progress)
    try readArticles()
    try readProperties()
    guard folder.paths[.pagelinks] != nil else { return }
    try readRedirects()
    try readLinks(hasTargets: folder.paths[.linktarget] != nil)
  }

  /// Lets go of them, so that their memory is free again while the indexes are built.
  mutating func takeRecords() -> [ArticleRecord] {
    defer {
      records = []
      byPageID = IntMap()
      byTitle = IntMap()
    }
    return records
  }

  private mutating func readArticles() throws {
    var places = [GeoTag]()
    var placeOfPage = IntMap()
    var skipped = 0
    try reader.scan(
      .geoTags, ["gt_page_id", "gt_primary", "gt_globe", "gt_lat", "gt_lon"], optional: ["gt_dim", "gt_type"]
    ) { row in
      guard row.integer(1) == 1, let pageID = row.integer(0), placeOfPage[pageID] == nil else { return }
      guard row.text(2)?.lowercased() == "earth", let latitude = row.text(3).flatMap(Double.init),
        let longitude = row.text(4).flatMap(Double.init),
        let position = try? Coordinate(latitude: latitude, longitude: longitude)
      else {
        skipped += 1
        return
      }
      placeOfPage.set(places.count, for: pageID)
      places.append(
        GeoTag(position: position, dim: row.integer(5), type: row.text(6).flatMap(ArticleRecord.normalizedType)))
    }
    var records = [ArticleRecord]()
    var byPageID = IntMap()
    var byTitle = IntMap()
    records.reserveCapacity(places.count)
    try reader.scan(.page, ["page_id", "page_namespace", "page_is_redirect", "page_title", "page_len"]) { row in
      guard row.integer(1) == 0, row.integer(2) == 0, let pageID = row.integer(0),
        let place = placeOfPage[pageID].map({ places[$0] }),
        let title = row.text(3), let digest = row.digest(3)
      else { return }
      let spaced = title.replacing(ascii: "_", with: " ")
      var record = ArticleRecord(pageID: pageID, title: spaced, coordinate: place.position)
      record.dim = place.dim
      record.type = place.type
      record.length = row.integer(4)
      byPageID.set(records.count, for: pageID)
      byTitle.set(records.count, for: digest)
      records.append(record)
    }
    self.records = records
    self.byPageID = byPageID
    self.byTitle = byTitle
    skippedCount = skipped
    reader.articleCount = records.count
  }

  private mutating func readProperties() throws {
    var records: [ArticleRecord] = []
    swap(&records, &self.records)
    try reader.scan(.pageProps, ["pp_page", "pp_propname", "pp_value"]) { [byPageID] row in
      guard let index = row.integer(0).flatMap({ byPageID[$0] }) else { return }
      if row.equals(1, "wikibase-shortdesc") {
        records[index].description = row.text(2).flatMap { $0.isEmpty ? nil : $0 }
      }
      if row.equals(1, "wikibase_item") { records[index].wikidata = row.text(2).flatMap(ArticleRecord.wikidataNumber) }
      if row.equals(1, "page_image_free") { records[index].image = row.text(2) }
    }
    self.records = records
  }

  /// Gives each article the titles of its redirects too. Only `page` has those, so it is read again: keeping every
  /// redirect's title from the first reading would make memory follow the size of the wiki.
  private mutating func readRedirects() throws {
    var byTitle = byTitle
    var targetOfPage = IntMap()
    try reader.scan(.redirect, ["rd_from", "rd_namespace", "rd_title"], optional: ["rd_interwiki"]) { row in
      guard row.integer(1) == 0, let index = row.digest(2).flatMap({ byTitle[$0] }), row.text(3)?.isEmpty != false,
        let pageID = row.integer(0)
      else { return }
      targetOfPage.set(index, for: pageID)
    }
    guard targetOfPage.count > 0 else { return }
    try reader.scan(.page, ["page_id", "page_namespace", "page_is_redirect", "page_title"]) { row in
      guard row.integer(1) == 0, row.integer(2) == 1, let index = row.integer(0).flatMap({ targetOfPage[$0] }),
        let digest = row.digest(3)
      else { return }
      byTitle.set(index, for: digest)
    }
    self.byTitle = byTitle
  }

  /// Counts the links from articles. Older dumps name the target in `pagelinks` itself.
  private mutating func readLinks(hasTargets: Bool) throws {
    var byTarget = IntMap()
    var counts = [Int32](repeating: 0, count: records.count)
    try reader.scan(.linktarget, ["lt_id", "lt_namespace", "lt_title"]) { [byTitle] row in
      guard row.integer(1) == 0, let index = row.digest(2).flatMap({ byTitle[$0] }), let id = row.integer(0) else {
        return
      }
      byTarget.set(index, for: id)
    }
    var targets = [Int]()
    var namesTargets = false
    func countTargets(byTitle: IntMap) {
      for index in (namesTargets ? byTitle : byTarget).values(for: targets) { counts[index] &+= 1 }
      targets.removeAll(keepingCapacity: true)
    }
    try reader.scan(.pagelinks, [], optional: ["pl_from_namespace", "pl_target_id", "pl_namespace", "pl_title"]) {
      [byTitle] row in
      namesTargets = row.has(3)
      guard row.integer(0) ?? 0 == 0,
        let target = !namesTargets ? row.integer(1) : row.integer(2) == 0 ? row.digest(3) : nil
      else { return }
      targets.append(target)
      if targets.count == Self.linksPerLookUp { countTargets(byTitle: byTitle) }
    }
    countTargets(byTitle: byTitle)
    hasLinks = hasTargets || namesTargets
    for index in records.indices where hasLinks { records[index].links = Int(counts[index]) }
  }
}
