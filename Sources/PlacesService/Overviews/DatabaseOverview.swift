import PlacesCommon
import PlacesDB
import PlacesExport

/// What a database holds and covers.
package struct DatabaseOverview: Overview {
  private let path: String?
  private let summary: Summary
  private let savedCount: Int?
  private let locations: [LocationStatus]?
  private let check: String?

  /// `isChecked` says that the file has just passed `check()`.
  package init(_ database: PlacesDatabase, isChecked: Bool = false, counts: ArticleCountCache = ArticleCountCache())
    throws
  {
    path = database.url.path
    summary = try database.summary(listsAreas: true, counts: counts)
    savedCount = summary.savedCount
    locations = try database.locationStatuses()
    check = isChecked ? "ok" : nil
  }

  /// Without what tells of the user: the file's path, the lists, and the places and routes that were fetched.
  package init(forStrangers database: PlacesDatabase, counts: ArticleCountCache) throws {
    path = nil
    summary = try database.summary(listsAreas: false, counts: counts)
    savedCount = nil
    locations = nil
    check = nil
  }

  package var json: JSON {
    JSON([
      "path": JSON(path),
      "format_version": JSON(summary.formatVersion),
      "bytes": JSON(summary.byteCount),
      "articles": JSON(summary.articleCount),
      "saved": JSON(savedCount),
      "wikis": JSON(summary.wikis.map(\.json)),
      "locations": (locations ?? []).json,
      "check": JSON(check),
    ])
  }

  package func text(width: Int?) -> String {
    let current = PlacesDatabase.currentFormatVersion
    let upgrade = summary.formatVersion < current ? "; its next change upgrades it to \(current)" : ""
    let facts: FactList = [
      "Database": path,
      "Format": "version \(summary.formatVersion)\(upgrade)",
      "Size": summary.byteCount.byteText,
      "Articles": summary.articleCount.grouped,
      "Saved": savedCount?.grouped,
      "Check": check,
    ]
    let wikis = summary.wikis.map { $0.text(withCoverage: locations != nil) }
    let text = ([facts.text()] + wikis).joined(separator: "\n\n")
    return text + (locations.map { "\n\n" + $0.text(width: width) } ?? "\n")
  }
}

extension Summary.WikiContents {
  private static let listedAreaCount = 20

  fileprivate var json: JSON {
    let signals: JSON.Members = [
      "links": JSON(withLinks), "popularity": JSON(withPopularity), "languages": JSON(withLanguageCount),
      "length": JSON(withLength),
    ]
    let coverage = areas.map { fetched in
      var members = fetched.area.jsonMembers
      members += ["complete": JSON(fetched.isComplete), "fetched_at": JSON(fetched.fetchedAt)]
      members += ["articles": JSON(fetched.articleCount), "bytes": JSON(fetched.byteCount)]
      return JSON(members)
    }
    return JSON([
      "name": JSON(wiki.name),
      "server": JSON(wiki.server),
      "articles": JSON(articleCount),
      "signals": JSON(signals),
      "extracts": JSON(withIntroduction),
      "thumbnails": JSON(withPicture),
      "imported_table": JSON(hasTable),
      "sample": JSON(isSample),
      "licence": JSON(credit),
      "coverage": JSON(coverage),
    ])
  }

  fileprivate func text(withCoverage: Bool) -> String {
    let signals =
      "links for \(withLinks.grouped), popularity for \(withPopularity.grouped), "
      + "languages for \(withLanguageCount.grouped), length for \(withLength.grouped)"
    let coverage = coverageLines
    var facts: FactList = [
      "Articles": articleCount.grouped,
      "Ranking": signals,
      "Offline": "\(withIntroduction.counting("introduction")), \(withPicture.counting("picture"))",
      "Licence": credit,
      "Coverage": withCoverage ? coverage.first ?? "none" : nil,
    ]
    for line in coverage.dropFirst() { facts.add("", line) }
    return "Wiki \(wiki.name) (\(wiki.host))".printable + "\n" + facts.text(indent: "  ")
  }

  private var coverageLines: [String] {
    var lines = areas.suffix(Self.listedAreaCount).map {
      "\($0.isComplete ? "" : "part of ")\($0.area), fetched \($0.fetchedAt.minuteText): "
        + "\($0.articleCount.counting("article")), \($0.byteCount.byteText)"
    }
    if areas.count > lines.count {
      lines.append("and \((areas.count - lines.count).counting("older area")), which the JSON lists")
    }
    if hasTable || isSample { lines.append("unknown for \(isSample ? "the sample" : "the imported table")") }
    return lines
  }
}
