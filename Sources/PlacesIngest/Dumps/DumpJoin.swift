import PlacesCommon
import PlacesDB

/// Joins a wiki's dump files into articles. Each file streams past, and only what concerns a geotagged page is kept.
final class DumpJoin {
  struct Outcome {
    let articles: DumpArticles
    let skippedCount: Int
    /// The earliest that the files' own comments give.
    let completionDate: Date?
  }

  private let reader: DumpReader
  private var articles = DumpArticles()
  private var skippedCount = 0
  /// Indexes into the articles' entries.
  private var byPageID = IntMap()
  /// Indexes into the articles' entries by title. The redirects' titles join them later, as ``LinkTarget`` raw values.
  private var byTitle = IntMap()
  private var redirectTitles = RedirectTitles()

  private init(reader: DumpReader) { self.reader = reader }

  static func read(_ folder: DumpFolder, progress: @escaping (IngestProgress) -> Void) throws -> Outcome {
    let join = DumpJoin(reader: DumpReader(folder, progress: progress))
    try join.readArticles(keepingRedirects: folder.has(.redirect))
    try join.readProperties()
    if folder.has(.langlinks) { try join.readLanguages() }
    try join.readRedirects()
    if folder.has(.pagelinks) { try join.readLinks(hasTargets: folder.has(.linktarget)) }
    return Outcome(articles: join.articles, skippedCount: join.skippedCount, completionDate: join.reader.completionDate)
  }

  private func readArticles(keepingRedirects: Bool) throws {
    var tags: [DumpArticles.GeoTag] = []
    var tagOfPage = IntMap()
    try reader.scan(
      .geoTags, ["gt_page_id", "gt_primary", "gt_globe", "gt_lat", "gt_lon"], optional: ["gt_dim", "gt_type"]
    ) { row in
      guard row.integer(1) == 1, let pageID = row.integer(0), tagOfPage[pageID] == nil else { return }
      let isOnEarth = row.equals(2, "earth") || row.text(2)?.lowercased() == "earth"
      guard isOnEarth, let latitude = row.number(3), let longitude = row.number(4),
        let position = try? Coordinate(latitude: latitude, longitude: longitude)
      else {
        skippedCount += 1
        return
      }
      tagOfPage.set(tags.count, for: pageID)
      let type = row.text(6).flatMap(ArticleRecord.normalizedType)
      tags.append(DumpArticles.GeoTag(position: position, dim: row.integer(5), type: type))
    }
    articles.entries.reserveCapacity(tags.count)
    try reader.scan(.page, ["page_id", "page_namespace", "page_is_redirect", "page_title", "page_len"]) { row in
      guard row.integer(1) == 0, let pageID = row.integer(0) else { return }
      if row.integer(2) == 0, let tag = tagOfPage[pageID] {
        row.withValue(3) { addArticle(titled: $0, pageID: pageID, tag: tags[tag], length: row.integer(4)) }
      } else if keepingRedirects, row.integer(2) == 1 {
        try row.withValue(3) { try redirectTitles.add($0, ofPage: pageID) }
      }
    }
    reader.articleCount = articles.entries.count
  }

  private func addArticle(titled title: UnsafeBufferPointer<UInt8>, pageID: Int, tag: DumpArticles.GeoTag, length: Int?)
  {
    byPageID.set(articles.entries.count, for: pageID)
    byTitle.set(articles.entries.count, for: DumpRow.digest(of: title))
    let text = articles.texts.add(title: title)
    articles.entries.append(DumpArticles.Entry(pageID: pageID, tag: tag, title: text, length: length))
  }

  private func readProperties() throws {
    try reader.scan(.pageProps, ["pp_page", "pp_propname", "pp_value"]) { [byPageID] row in
      guard let index = row.integer(0).flatMap({ byPageID[$0] }) else { return }
      if row.equals(1, "wikibase-shortdesc") {
        articles.entries[index].description = articles.texts.add(2, of: row)
      } else if row.equals(1, "wikibase_item") {
        articles.entries[index].wikidata = row.text(2).flatMap(ArticleRecord.wikidataNumber)
      } else if row.equals(1, "page_image_free") {
        articles.entries[index].image = articles.texts.add(2, of: row)
      }
    }
  }

  private func readLanguages() throws {
    var counts = [Int](repeating: 0, count: articles.entries.count)
    try reader.scan(.langlinks, ["ll_from"]) { [byPageID] row in
      if let index = row.integer(0).flatMap({ byPageID[$0] }) { counts[index] += 1 }
    }
    articles.languageCounts = counts
  }

  private func readRedirects() throws {
    let targetOfPage = try articlesNamed(
      in: .redirect, ["rd_from", "rd_namespace", "rd_title"], otherWiki: "rd_interwiki")
    try redirectTitles.forEachTitle { pageID, title in
      guard let index = targetOfPage[pageID] else { return }
      byTitle.set(LinkTarget(redirectTo: index).rawValue, for: DumpRow.digest(of: title))
      articles.addRedirect(titled: articles.texts.add(title: title), to: index)
    }
    redirectTitles = RedirectTitles()
  }

  /// By the ids of the table's rows. The columns are an id, a namespace and a title.
  private func articlesNamed(in table: DumpTable, _ columns: [String], otherWiki: String = "") throws -> IntMap {
    var join = TitleJoin(byTitle)
    try reader.scan(table, columns, optional: [otherWiki]) { row in
      guard row.integer(1) == 0, row.withValue(3, \.isEmpty) != false, let id = row.integer(0),
        let digest = row.digest(2)
      else { return }
      join.add(row: id, naming: digest)
    }
    return join.finish()
  }

  /// Older dumps name the target in `pagelinks` itself.
  private func readLinks(hasTargets: Bool) throws {
    let byTarget = try articlesNamed(in: .linktarget, ["lt_id", "lt_namespace", "lt_title"])
    var counter = LinkCounter(for: articles, targets: byTarget)
    var namesTargets = false
    try reader.scan(.pagelinks, ["pl_from"], optional: ["pl_target_id", "pl_namespace", "pl_title"]) { row in
      if !namesTargets, row.has(3) {
        namesTargets = true
        counter.targets = byTitle
      }
      let target = !namesTargets ? row.integer(1) : row.integer(2) == 0 ? row.digest(3) : nil
      if let target, let source = row.integer(0) { try counter.addLink(from: source, to: target) }
    }
    if hasTargets || namesTargets { articles.linkCounts = try counter.finish() }
  }
}
