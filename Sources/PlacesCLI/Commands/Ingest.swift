import Foundation
import PlacesDB
import PlacesIngest
import PlacesInput
import PlacesService

extension Command {
  static let ingest = Command(
    name: "ingest", operands: "[PLACE]", summary: "Fetch the articles around places from Wikipedia",
    details: """
      With no place it takes the default feed (PLACESDB_FEED), the stored locations and every earlier ingest. What is \
      already covered is not fetched again, so after any interruption the same command goes on where it stopped.

      \(Help.place)

        placesdb ingest
        placesdb ingest 51.5 -0.12 --radius 25km
        placesdb ingest --along hike.gpx --radius 2km --extracts --thumbnails
      """,
    options: [
      Option("radius", .distance, "How far around each place (default: 12km) or from a route (default: 1km)"),
      Option(
        "feed", .path(placeholder: "FILE|URL"),
        "A list of places: JSON, GeoJSON, GPX, TCX, KML, KMZ, CSV, TSV or a name on each line; - is standard input"),
      ColumnChoice.option, Itinerary.option,
    ] + DrawnArea.options + [
      Option("extracts", .none, "Also store each article's introduction"),
      Option("thumbnails", .none, "Also store each article's picture, with its credit"),
      Option("top", .text(placeholder: "N"), "Store those only for the best N articles of each area"),
      Option("refresh", .none, "Fetch everything again"),
      Option("max-age", .text(placeholder: "AGE"), "Fetch again what is older than this, such as 12h, 30d or 2w"),
      Option("lang", .text(placeholder: "LIST"), "Wikipedia's languages, such as en,da (default: en)"),
      Option("wiki", .text(placeholder: "NAME"), "Store the wiki under this name, beside another of the same language"),
    ] + IngestArguments.wikiOptions + [
      Option("sample", .none, "Store model-written sample data instead, with no network"), .database,
    ]
  ) { invocation in
    try invocation.allowOperands(or: "feed", "along", "within", "via", "bbox", "sample")
    try invocation.allowOne(of: "radius", "bbox", "within", "sample")
    try invocation.options.refuse(["columns"], without: "feed")
    if invocation.options.has("sample") {
      let summary = try await Ingester(database: invocation.database(.readWrite)).ingestSample()
      Terminal.say(
        "Stored \(summary.articleCount.counting("article")) around \(summary.areaCount.counting("location")). \(StoredWiki.sampleNotice)"
      )
      return .done
    }
    let arguments = try IngestArguments(invocation)
    let display = ProgressDisplay()
    do {
      return try await interruptibly {
        defer { display.clear() }
        let plan = try await arguments.plan()
        let summary = try await plan.ingester.ingest(plan.request, progress: display.show, advice: display.say)
        display.clear()
        report(summary, took: display.elapsedText)
        if summary.shortfalls.isEmpty { return plan.hasBadEntries ? .partlyDone : .done }
        return summary.hasReachedWiki ? .partlyDone : .failed
      }
    } catch is CancellationError {
      Terminal.say("Stopped. What was fetched is kept, and the same command goes on from there.")
      return .partlyDone
    }
  }

  private static func report(_ summary: IngestSummary, took time: String) {
    let extras = [
      summary.removedCount > 0 ? "removed \(summary.removedCount.grouped)" : nil,
      summary.skippedCount > 0 ? "skipped \(summary.skippedCount.grouped) not on Earth" : nil,
      summary.introductionCount > 0 ? "stored \(summary.introductionCount.counting("introduction"))" : nil,
      summary.pictureCount > 0 ? "stored \(summary.pictureCount.counting("picture"))" : nil,
    ]
    let work = (["Fetched \(summary.articleCount.counting("article"))"] + extras.compactMap { $0 }).joined(
      separator: ", ")
    Terminal.say(
      "\(work) in \(summary.requestCount.counting("request")) and \(time). "
        + "Complete: \(summary.completeAreaCount.grouped) of \(summary.areaCount.counting("area")).")
    for shortfall in summary.shortfalls {
      Terminal.say("Not done: \(shortfall.subject): \(Advice().text(for: shortfall.cause))")
    }
    if summary.shortfalls.contains(where: { $0.cause.code == .unavailable }) {
      Terminal.say("Run the same command later to fetch the rest.")
    }
  }
}
