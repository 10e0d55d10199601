import PlacesDB

/// What a database holds and covers.
package struct DatabaseOverview: Overview {
  private let path: String
  private let summary: Summary
  private let locations: [LocationStatus]
  private let check: String?

  /// `isChecked` says that the file has just passed `check()`.
  package init(_ database: PlacesDatabase, isChecked: Bool = false) throws {
    path = database.url.path
    summary = try database.summary()
    locations = try database.locationStatuses()
    check = isChecked ? "ok" : nil
  }

  package var json: JSON {
    JSON([
      "path": JSON(path),
      "format_version": JSON(summary.formatVersion),
      "articles": JSON(summary.articleCount),
      "saved": JSON(summary.savedCount),
      "wikis": JSON(summary.wikis.map(\.json)),
      "locations": locations.json,
      "check": JSON(check),
    ])
  }

  package func text(width: Int?) -> String {
    let current = PlacesDatabase.currentFormatVersion
    let upgrade = summary.formatVersion < current ? "; its next change upgrades it to \(current)" : ""
    let facts: FactList = [
      "Database": path,
      "Format": "version \(summary.formatVersion)\(upgrade)",
      "Articles": summary.articleCount.grouped,
      "Saved": summary.savedCount.grouped,
      "Check": check,
    ]
    return ([facts.text()] + summary.wikis.map(\.text) + [locations.text(width: width)]).joined(separator: "\n\n")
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

  fileprivate var text: String {
    let signals =
      "links for \(withLinks.grouped), popularity for \(withPopularity.grouped), "
      + "languages for \(withLanguageCount.grouped), length for \(withLength.grouped)"
    let coverage = coverageLines
    var facts: FactList = [
      "Articles": articleCount.grouped,
      "Ranking": signals,
      "Offline": "\(withIntroduction.counting("introduction")), \(withPicture.counting("picture"))",
      "Licence": credit,
      "Coverage": coverage.first ?? "none",
    ]
    for line in coverage.dropFirst() { facts.add("", line) }
    return "Wiki \(wiki.name) (\(wiki.host))".printable + "\n" + facts.text(indent: "  ")
  }

  private var coverageLines: [String] {
    var lines = areas.suffix(Self.listedAreaCount).map {
      "\($0.isComplete ? "" : "part of ")\($0.area), fetched \($0.fetchedAt.minuteText)"
    }
    if areas.count > lines.count {
      lines.append("and \((areas.count - lines.count).counting("older area")), which the JSON lists")
    }
    if hasTable || isSample { lines.append("unknown for \(isSample ? "the sample" : "the imported table")") }
    return lines
  }
}
