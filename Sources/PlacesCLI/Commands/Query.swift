import Foundation
import PlacesDB
import PlacesFormats
import PlacesIngest

/// What all commands that list articles share: their options, and how their reports go out.
struct Query {
  static let languageOption = Option(
    "lang", .text("LIST"), "Wikis in order of preference, such as da,en (default: all, in the order added)")

  private static let commonTypes =
    "landmark, city, mountain, river, waterbody, isle, railwaystation, airport, edu and event"

  static let outputOptions = [
    Option(
      "format", .choice(ReportFormat.all.map(\.name)),
      ReportFormat.all.map(\.name).joined(separator: ", ") + " (default: table)"),
    Option("output", .path("FILE"), "Write to a file, in the format of its extension"), .database,
  ]

  static func options(sortingBy orders: [String]) -> [Option] {
    [
      Option("limit", .text("N|all"), "How many articles (default: 50)"),
      Option(
        "sort", .choice(orders),
        "top: best first (default); title: the best, alphabetically"
          + (orders.contains("distance") ? "; distance: the nearest" : "")
          + (orders.contains("route") ? "; route: the best, in travel order" : "")),
      Option("match", .text("TEXT"), "Only with these words in the title or description"),
      Option("type", .text("LIST"), "Only these types, such as landmark,mountain"),
      Option("exclude-type", .text("LIST"), "None of these types"),
      Option("max-dim", .text("DISTANCE"), "Nothing larger than this across, such as 5km"),
      Option("saved", .none, "Only saved articles"), languageOption,
    ] + outputOptions
  }

  let limit: Int
  let filter: Filter
  let database: PlacesDatabase
  private let invocation: Invocation
  private let format: ReportFormat
  private let output: URL?

  /// `input` is a file that the output must not replace.
  init(_ invocation: Invocation, input: String? = nil) throws {
    self.invocation = invocation
    limit = try invocation.count("limit") ?? 50
    filter = Filter(
      text: invocation.text("match"), types: Set(invocation.list("type")),
      excludedTypes: Set(invocation.list("exclude-type")),
      maximumDim: try invocation.value("max-dim", Distance.init(parsing:)), savedOnly: invocation.has("saved"),
      languages: try invocation.languages())
    output = invocation.text("output").flatMap { $0 == "-" ? nil : URL(fileURLWithPath: $0) }
    let ending = output?.pathExtension.lowercased()
    let name = invocation.text("format") ?? ending.map { ["txt": "table", "htm": "html"][$0] ?? $0 } ?? "table"
    guard
      let format = name == "table"
        ? .table(width: output == nil ? Terminal.width : nil) : ReportFormat.all.first(where: { $0.name == name })
    else { throw UsageError("the name of \(output?.lastPathComponent ?? "") does not tell its format; add --format") }
    self.format = format
    for source in [invocation.databaseURL, input.map(URL.init(fileURLWithPath:))]
    where output != nil && source?.resolvingSymlinksInPath() == output?.resolvingSymlinksInPath() {
      throw UsageError("--output would replace \(source?.path ?? ""), which this command reads; choose another name")
    }
    if let output, fileSize(output.path) > 0, (try? PlacesDatabase(contentsOf: output)) != nil {
      throw UsageError("--output would replace the database \(output.path); choose another name")
    }
    database = try invocation.database()
    let wikis = filter.languages.isEmpty ? [] : try database.wikis().map(\.name)
    for name in filter.languages where !wikis.contains(name) {
      Terminal.say("The database has no wiki '\(name)'; it has: \(wikis.joined(separator: ", ")).")
    }
  }

  var wantsNearest: Bool { invocation.text("sort") == "distance" }
  var wantsPlainTable: Bool { format.name == "table" && output == nil }

  func deliver(_ reports: [Report], withContent: Bool = false) throws {
    var reports = reports
    for index in reports.indices {
      if invocation.text("sort") == "title" { reports[index].sortByTitle() }
      if invocation.text("sort") == "route" { reports[index].sortAlongRoute() }
      if withContent || format.name == "html" { try reports[index].addContent(from: database) }
    }
    if !filter.types.isEmpty, reports.allSatisfy(\.entries.isEmpty) {
      Terminal.say("Wikipedia has few types, such as \(Self.commonTypes). For anything finer, use --match.")
    }
    guard let output else { return try Terminal.print(format.render(reports)) }
    try format.write(reports, to: output)
    Terminal.say("Wrote \(reports.articles.count.counting("article")) to \(output.relativePath).")
  }

  /// Says if articles may be missing, and which ingest, with these arguments for the area, would fetch them.
  func warnOfGaps(in report: Report, over area: Area, fixedBy arguments: [String]) throws {
    if report.coverage == .unknown, report.entries.isEmpty {
      Terminal.say(
        "The database does not say whether this area is complete: it was not fetched, but imported or sampled.")
    }
    guard let notice = report.coverageNotice, !filter.savedOnly else { return }
    let asked = filter.languages.isEmpty ? try database.wikis().map(\.name) : filter.languages
    let lacking = try asked.filter { try database.coverage(of: area, languages: [$0]) != .full }
    guard asked.isEmpty || !lacking.isEmpty else {
      return Terminal.say(
        "\(report.heading): coverage is partial. The search went beyond what was fetched; --radius limits it.")
    }
    let language = asked.isEmpty || asked == ["en"] ? [] : ["--lang", lacking.joined(separator: ",")]
    let command = ["placesdb", "ingest"] + arguments + language + (invocation.text("db").map { ["--db", $0] } ?? [])
    Terminal.say(
      "\(report.heading): coverage is \(report.coverage.rawValue)\(asked.count > 1 ? " for " + lacking.joined(separator: ", ") : ""). \(notice) To fetch it:",
      "  " + command.map(\.shellQuoted).joined(separator: " "))
  }
}

extension Distance {
  /// For `--radius`, rounded up.
  var argument: String {
    let whole = Swift.min(meters, 4e7).rounded(.up)
    return whole.truncatingRemainder(dividingBy: 100) == 0 && whole >= 1000
      ? "\((whole / 1000).plainText)km" : "\(whole.plainText)m"
  }
}

extension Feed {
  /// Reads a file or standard input.
  init(path: String) throws { try self.init(GeoDocument(path: path)) }

  func reportingProblems() -> Feed {
    if locations.isEmpty { Terminal.say("The feed has no places.") }
    for problem in problems { Terminal.say(problem.description) }
    return self
  }
}

let placeHelp = """
  A PLACE is coordinates (52.35 4.83, or degrees and minutes), a stored location's name, an article's title, a geo: URI, \
  a wikipedia://places link, or the URL of an article or a map.
  """
