import PlacesDB
import PlacesFormats

extension Command {
  static let info = Command(
    name: "info", summary: "Show what the database holds and covers",
    options: [
      Option("check", .none, "Also read the whole file for damage; exit with 1 if there is any"), .tableOrJSON,
      .database,
    ]
  ) { invocation in
    if let phrase = invocation.phrase { throw UsageError("info takes no '\(phrase)'; name a database with --db") }
    let database = try invocation.database()
    let faults = invocation.has("check") ? try database.check() : []
    guard faults.isEmpty else {
      for fault in faults { Terminal.say(fault) }
      throw PlacesError(.damaged, "\(database.url.path) failed the check; restore a copy, or ingest into a new file")
    }
    let summary = try database.summary()
    let locations = try database.locationStatuses()
    let check = invocation.has("check") ? "ok" : nil
    if invocation.wantsJSON {
      let fields = [
        ("path", JSON(database.url.path)), ("format_version", JSON(summary.formatVersion)),
        ("articles", JSON(summary.articleCount)),
        ("saved", JSON(summary.savedCount)), ("wikis", JSON(summary.holdings.map(\.json))),
        ("locations", JSON(locations.map(\.json))),
        ("check", JSON(check)),
      ]
      try Terminal.print("\(JSON(fields: fields))\n")
    } else {
      let overview = labelled([
        ("Database", database.url.path), ("Format", "version \(summary.formatVersion)"),
        ("Articles", summary.articleCount.grouped),
        ("Saved", summary.savedCount.grouped), ("Check", check),
      ])
      try Terminal.print(([overview] + summary.holdings.map(\.text) + [locations.table]).joined(separator: "\n\n"))
    }
    return .done
  }
}

extension Summary.Holding {
  private static let listedAreaCount = 20

  private var credit: String { isSample ? Article.sampleNotice : wiki.attribution }

  fileprivate var json: JSON {
    let signals = [
      ("links", withLinks), ("popularity", withPopularity), ("languages", withLanguageCount), ("length", withLength),
    ]
    let areas = areas.map {
      JSON(
        fields: $0.area.fields + [
          ("complete", JSON($0.isComplete)), ("fetched_at", JSON($0.fetchedAt)),
        ])
    }
    return JSON(fields: [
      ("name", JSON(wiki.name)), ("server", JSON(wiki.server)), ("articles", JSON(articleCount)),
      ("signals", JSON(fields: signals.map { ($0, JSON($1)) })), ("extracts", JSON(withIntroduction)),
      ("thumbnails", JSON(withPicture)),
      ("imported_table", JSON(hasTable)), ("sample", JSON(isSample)), ("licence", JSON(credit)),
      ("coverage", JSON(areas)),
    ])
  }

  fileprivate var text: String {
    var coverage = areas.suffix(Self.listedAreaCount).map {
      "\($0.isComplete ? "" : "part of ")\($0.area), fetched \($0.fetchedAt.minuteText)"
    }
    if areas.count > coverage.count {
      coverage.append("and \((areas.count - coverage.count).counting("older area")); --format json lists all")
    }
    if hasTable || isSample { coverage.append("unknown for \(isSample ? "the sample" : "the imported table")") }
    let signals =
      "links for \(withLinks.grouped), popularity for \(withPopularity.grouped), "
      + "languages for \(withLanguageCount.grouped), length for \(withLength.grouped)"
    let facts: [(String, String?)] =
      [
        ("Articles", articleCount.grouped), ("Ranking", signals),
        ("Offline", "\(withIntroduction.counting("introduction")), \(withPicture.counting("picture"))"),
        ("Licence", credit),
        ("Coverage", coverage.first ?? "none"),
      ] + coverage.dropFirst().map { ("", $0) }
    return "Wiki \(wiki.name) (\(wiki.host))".printable + "\n" + labelled(facts, indent: "  ")
  }
}
