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
      guard row.text(2)?.lowercased() == "earth", let latitude = row.text(3).flatMap(Double.init),
        let longitude = row.text(4).flatMap(Double.init),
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
    var targetOfPage = IntMap()
    try reader.scan(.redirect, ["rd_from", "rd_namespace", "rd_title"], optional: ["rd_interwiki"]) { [byTitle] row in
      guard row.integer(1) == 0, let index = row.digest(2).flatMap({ byTitle[$0] }), row.text(3)?.isEmpty != false,
        let pageID = row.integer(0)
      else { return }
      targetOfPage.set(index, for: pageID)
    }
    try redirectTitles.forEach { pageID, title in
      guard let index = targetOfPage[pageID] else { return }
      byTitle.set(index, for: DumpRow.digest(of: title))
      articles.addRedirect(titled: articles.texts.add(title: title), to: index)
    }
    redirectTitles = RedirectTitles()
  }

  /// Older dumps name the target in `pagelinks` itself.
  private func readLinks(hasTargets: Bool) throws {
    var byTarget = IntMap()
    try reader.scan(.linktarget, ["lt_id", "lt_namespace", "lt_title"]) { [byTitle] row in
      guard row.integer(1) == 0, let index = row.digest(2).flatMap({ byTitle[$0] }), let id = row.integer(0) else {
        return
      }
      byTarget.set(index, for: id)
    }
    var counter = LinkCounter(articleCount: articles.entries.count, articleOfTarget: byTarget)
    var namesTargets = false
    try reader.scan(.pagelinks, ["pl_from"], optional: ["pl_target_id", "pl_namespace", "pl_title"]) { row in
      if !namesTargets, row.has(3) {
        namesTargets = true
        counter.articleOfTarget = byTitle
      }
      let target = !namesTargets ? row.integer(1) : row.integer(2) == 0 ? row.digest(3) : nil
      if let target, let source = row.integer(0) { counter.addLink(from: source, to: target) }
    }
    if hasTargets || namesTargets { articles.linkCounts = counter.finish() }
  }
}
