import Foundation
import PlacesDB
import PlacesIngest
import PlacesServer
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
        placesdb ingest --saved
      """,
    options: placeOptions + DrawnArea.options + contentOptions + IngestArguments.wikiOptions + [.sample, .database]
  ) { invocation in
    try invocation.allowOperands(or: .feed, .along, .within, .via, .box, .sample, .savedOnly)
    try invocation.allowOperands(or: .feed, .along, .within, .via, .box, .sample, .lists)
    try invocation.allowOne(of: .radius, .box, .within, .sample, .savedOnly)
    try invocation.options.refuse([.columns], without: .feed)
    if invocation.options[.sample] {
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

  private static let placeOptions: [AnyOption] = [
    .radius.described(as: "How far around each place (default: 12km) or from a route (default: 1km)"), .feed, .columns,
    .via, .savedOnly.described(as: "The text and pictures of your saved articles, in place of an area"),
    .lists.described(as: "The same for one list"),
  ]

  private static let contentOptions: [AnyOption] = [
    .extracts, .thumbnails, .top, .refresh, .maximumAge,
    .languages.described(as: "Wikipedia's languages, such as en,da (default: en)"), .wiki,
  ]

  private static func report(_ summary: IngestSummary, took time: String) {
    let extras = [
      summary.removedCount > 0 ? "removed \(summary.removedCount.grouped)" : nil,
      summary.skippedCount > 0 ? "skipped \(summary.skippedCount.grouped) not on Earth" : nil,
      summary.introductionCount > 0 ? "stored \(summary.introductionCount.counting("introduction"))" : nil,
      summary.pictureCount > 0 ? "stored \(summary.pictureCount.counting("picture"))" : nil,
    ]
    let work = (["Fetched \(summary.articleCount.counting("article"))"] + extras.compactMap { $0 }).joined(
      separator: ", ")
    let areas = " Complete: \(summary.completeAreaCount.grouped) of \(summary.areaCount.counting("area"))."
    Terminal.say(
      "\(work) in \(summary.requestCount.counting("request")) and \(time).\(summary.areaCount > 0 ? areas : "")")
    for shortfall in summary.shortfalls {
      Terminal.say("Not done: \(shortfall.subject): \(Advice().text(for: shortfall.cause))")
    }
    if summary.shortfalls.contains(where: { $0.cause.code == .unavailable }) {
      Terminal.say("Run the same command later to fetch the rest.")
    }
  }
}
