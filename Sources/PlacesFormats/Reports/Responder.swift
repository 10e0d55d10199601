import Foundation
import PlacesDB

/// Answers the questions of one command or request into one document, and says what the user should know besides.
package final class Responder {
  /// Takes the places to answer for.
  private struct OriginSink {
    let add: (Location) throws -> Void
    /// Whoever sends a line and waits for its answer must hear of an error without sending another.
    var catchUp: (() throws -> Void)?
  }

  private static let commonTypes =
    "landmark, city, mountain, river, waterbody, isle, railwaystation, airport, edu and event"
  private static let greatestWorkerCount = PlacesDatabase.Configuration().maximumReaderCount
  private static let greatestBatchSize = 256

  private let writer: ReportWriter
  private let database: PlacesDatabase
  private let options: QueryOptions
  private let usesLocations: Bool
  private let notify: (Notice) -> Void
  private var gaps = GapSummary()
  private var isSearchIncomplete = false
  private var suggestions: [Article] = []

  /// `notify` is told of what cannot wait for the end, such as a line of a feed that gets no answer.
  /// Unless it `usesLocations`, it answers as if the user had stored none.
  package init(
    _ options: QueryOptions, database: PlacesDatabase, writer: ReportWriter, usesLocations: Bool = true,
    notify: @escaping (Notice) -> Void
  ) throws {
    self.usesLocations = usesLocations
    self.options = options
    self.database = database
    self.writer = writer
    self.notify = notify
    for name in options.filter.languages where try database.read({ $0.wiki(named: name) == nil }) {
      let names = try database.wikis().map(\.name)
      notify(Notice("The database has no wiki '\(name)'; it has: \(names.joined(separator: ", "))."))
    }
  }

  /// With no place, for each stored location.
  package func near(_ place: Place?) throws {
    if let place { return try answer(around: resolve(place)) }
    let origins = usesLocations ? try database.locations() : []
    guard !origins.isEmpty else {
      let cause = usesLocations ? "no locations are stored" : "the place is missing"
      throw PlacesError(.invalidInput, cause).suggesting(.namePlace)
    }
    try answerEach { try origins.forEach($0.add) }
  }

  /// `-` is standard input.
  package func nearEachPlace(inFeed path: String) throws {
    try answerEach { sink in
      try Feed.forEachLocation(path: path, notify: notify, resolving: resolve, willWait: sink.catchUp, sink.add)
    }
  }

  package func view(_ box: BoundingBox) throws { try answer(options.query(in: box)) }

  package func along(_ route: Route, named name: String) throws { try answer(options.query(along: route), named: name) }

  package func along(_ itinerary: Itinerary) throws {
    let stops = try itinerary.places.map(resolve)
    try along(stops.route, named: stops.routeName)
  }

  /// A gap in the world's coverage is no news, so it is told only where it may explain finding nothing.
  package func search(_ text: String) throws {
    let origin = try options.nearPlace.map(resolve)
    let query = options.query(matching: text, near: origin?.coordinate)
    let result = try writer.write(resultOf: query, in: database, named: origin?.name)
    var first: Article?
    try result.hits.forEachHit { first = first ?? $0.article }
    if options.isFirstPage { suggestions = try database.suggestions(for: text, despite: first, filter: options.filter) }
    isSearchIncomplete = result.coverage != .full && result.hasFoundNothing
  }

  package func show(_ title: String) throws {
    try show(database.article(typed: title, languages: options.filter.languages, notify: notify))
  }

  package func show(_ article: Article) throws { try writer.write(Report(showing: article, in: database)) }

  /// Ends the document, and returns a few notices however many answers there were.
  package func finish() throws -> [Notice] {
    try writer.finish()
    var notices: [Notice] = []
    if !options.filter.types.isEmpty, options.isFirstPage, writer.articleCount == 0 {
      notices.append(Notice("Wikipedia has few types, such as \(Self.commonTypes).", remedy: .matchText))
    }
    if !suggestions.isEmpty {
      notices.append(Notice("Did you mean:", candidates: suggestions.map(PlacesError.Candidate.init)))
    }
    if isSearchIncomplete { notices.append(Notice("Only what the database holds was searched.", remedy: .seeContents)) }
    return notices + gaps.notices
  }

  private func resolve(_ place: Place) throws -> Location {
    try database.resolve(place, languages: options.filter.languages, usesLocations: usesLocations, notify: notify)
  }

  /// On every core, and in the order in which `list` hands the places over.
  private func answerEach(_ list: (OriginSink) throws -> Void) throws {
    let format = writer.format
    // How many articles a limited document has room for depends on the answers before, and a batch reads no content.
    guard writer.sizeLimit == nil, !format.showsContent else { return try list(OriginSink(add: answer(around:))) }
    let workers = OrderedWorkers(
      width: min(ProcessInfo.processInfo.activeProcessorCount, Self.greatestWorkerCount),
      batchSize: min(AnswerBatch.greatestHitCount / max(1, options.limit), Self.greatestBatchSize),
      work: { [options, database] in AnswerBatch(around: $0, options: options, in: database, format: format) },
      receive: add(_:))
    let listing = Result { try list(OriginSink(add: workers.submit, catchUp: workers.catchUp)) }
    // A fault in the list comes after the answers to what stood before it.
    try workers.finish()
    try listing.get()
  }

  private func add(_ batch: AnswerBatch) throws {
    try batch.forEachAnswer { answer, section in
      try writer.write(answer.report, section: section)
      gaps.add(answer.gap, coverage: answer.report.coverage, heading: answer.report.heading)
    }
    try writer.deliver()
    if let failure = batch.failure { throw failure }
  }

  private func answer(around origin: Location) throws {
    try answer(options.query(near: origin.coordinate), named: origin.name)
  }

  private func answer(_ query: PlacesQuery, named name: String? = nil) throws {
    let result = try writer.write(resultOf: query, in: database, named: name)
    gaps.add(try database.gap(in: result), coverage: result.coverage, heading: query.heading(name: name))
  }
}
