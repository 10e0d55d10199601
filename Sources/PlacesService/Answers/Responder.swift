import PlacesCommon
import PlacesDB
import PlacesExport
import PlacesParsing

/// Answers the questions of one command or request into one document, and says what the user should know besides.
package final class Responder {
  /// Takes the places to answer for.
  private struct OriginSink {
    let add: (Origin) throws -> Void
    /// Whoever sends a line and waits for its answer must hear of an error without sending another.
    var catchUp: (() throws -> Void)?
  }

  /// A document keeps no more of the guesses than this for its end, since a feed may have any number of names.
  private static let maximumKeptNoticeCount = 100
  private static let maximumWorkerCount = PlacesDatabase.Configuration().maximumReaderCount
  private static let maximumBatchSize = 256

  private let writer: ReportWriter
  private let database: PlacesDatabase
  private let options: QueryOptions
  private let usesLocations: Bool
  private let notify: (Notice) -> Void
  private let optionNotices: OptionNotices
  /// The notices about the question that is being put together, which go into its answer.
  private var pendingNotices: [Notice] = []
  /// The first of those of all questions, for a format that has them at its end.
  private var keptNotices: [Notice] = []
  private var searchNotices: [Notice] = []
  /// The notice of what a single question passed over. That of a batch is made at the end, from `batchPassedOver`.
  private var kindNotices: [Notice] = []
  private var batchPassedOver = PassedOverNotice()
  private var gaps = GapSummary()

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
    optionNotices = try OptionNotices(for: options, includingText: writer.format.layout.includesText, in: database)
    optionNotices.unknownWikis.forEach(notify)
  }

  /// With no place, for each stored location.
  package func near(_ place: Place?, named name: String? = nil) throws {
    if let place {
      let location = try resolve(place)
      return try answer(options.query(near: location.coordinate), named: name ?? location.name)
    }
    let origins = usesLocations ? try database.locations() : []
    guard !origins.isEmpty else {
      let cause = usesLocations ? "no locations are stored" : "the place is missing"
      throw PlacesError(.invalidInput, cause).suggesting(.namePlace)
    }
    try answerEach { sink in
      for (index, location) in origins.enumerated() {
        try sink.add(Origin(location: location, row: FeedRow(number: index + 1)))
      }
    }
  }

  /// Answers for each place that `read` hands over.
  package func nearEachPlace(_ read: (FeedReceiver) throws -> Void) throws {
    try answerEach { sink in
      var receiver = FeedReceiver(notify: notify) { [self] origin in
        try sink.add(Origin(location: origin.location, row: origin.row, notices: takePendingNotices()))
      }
      receiver.resolve = resolve
      receiver.willWait = sink.catchUp
      receiver.receiveColumns = writer.join
      try read(receiver)
    }
  }

  package func view(_ box: BoundingBox, named name: String? = nil) throws {
    try answer(options.query(in: box), named: name)
  }

  package func within(_ drawing: some Drawing, named name: String) throws {
    try answer(options.query(over: .inside(drawing.boundary(notify: note))), named: name)
  }

  package func along(_ drawing: some Drawing, named name: String) throws {
    try answer(options.query(along: drawing.route(notify: note)), named: name, routeDetails: drawing.routeDetails)
  }

  package func along(_ itinerary: Itinerary) throws {
    let stops = try itinerary.places.map(resolve)
    try answer(options.query(along: stops.route), named: stops.routeName)
  }

  /// A gap in the world's coverage is no news, so it is told only where it may explain finding nothing.
  package func search(_ text: String) throws {
    let origin = try options.nearPlace.map(resolve)
    let query = options.query(matching: text, near: origin?.coordinate)
    let result = try writer.result(of: query, in: database)
    var first: Article?
    try result.hits.forEachHit { first = first ?? $0.article }
    let suggestions =
      options.isFirstPage && (first == nil || !options.completes)
      ? try database.suggestions(for: text, despite: first, filter: options.filter) : []
    if !suggestions.isEmpty {
      searchNotices.append(Notice("Did you mean:", candidates: suggestions.map(PlacesError.Candidate.init)))
    }
    if result.coverage != .full, result.hasFoundNothing {
      searchNotices.append(Notice("Only what the database holds was searched.", remedy: .seeContents))
    }
    try write(
      Report(result, named: origin?.name), with: takePendingNotices() + searchNotices + notePassedOver(by: query))
  }

  package func show(_ title: String) throws {
    let ownPlace = usesLocations ? try database.ownListedPlace(named: title) : nil
    try show(ownPlace ?? database.article(onSubject: title, languages: options.filter.languages, notify: note))
  }

  package func show(_ article: Article) throws {
    let report = try Report(showing: article, in: database, marksSaved: writer.format.layout.marksSaved)
    try write(report, with: takePendingNotices())
  }

  package func saved() throws {
    var list = try SavedOverview(
      database, lists: options.filter.lists.sorted(), languages: options.filter.languages,
      includesText: writer.format.layout.includesText)
    var reports = list.reports
    for index in reports.indices { writer.format.prepare(&reports[index], from: database) }
    // The list has a table and JSON of its own. Any other format gets its reports, as does a table of chosen fields.
    let own = OverviewFormat(rawValue: writer.format.name)
    guard let own, own == .json || !writer.format.hasChosenFields else { return try reports.forEach(writer.write) }
    list.chosenFields = try writer.format.chosenFields(of: reports)
    try writer.write(text: own.render(list, width: writer.format.layout.width), articleCount: list.entries.count)
  }

  /// Ends the document, and returns a few notices however many answers there were.
  package func finish() throws -> [Notice] {
    kindNotices += try batchPassedOver.notices(in: database)
    let notices = searchNotices + kindNotices + optionNotices.hints(articleCount: writer.articleCount) + gaps.notices
    try writer.finish(notices: optionNotices.unknownWikis + keptNotices + notices)
    return notices
  }

  private func resolve(_ place: Place) throws -> Location {
    try database.resolve(place, languages: options.filter.languages, usesLocations: usesLocations, notify: note)
  }

  /// Tells of something about the question at once, and keeps it for the document.
  private func note(_ notice: Notice) {
    notify(notice)
    pendingNotices.append(notice)
    if keptNotices.count < Self.maximumKeptNoticeCount { keptNotices.append(notice) }
  }

  /// Returns the notice for the question's own report, and keeps it for the end of the document.
  private func notePassedOver(by query: PlacesQuery) throws -> [Notice] {
    var passedOver = PassedOverNotice()
    passedOver.add(query)
    kindNotices = try passedOver.notices(in: database)
    return kindNotices
  }

  private func noteBatchQuestion(around origin: Origin) {
    guard !options.filter.kinds.isEmpty, let location = origin.location else { return }
    batchPassedOver.add(options.query(near: location.coordinate))
  }

  private func takePendingNotices() -> [Notice] {
    defer { pendingNotices = [] }
    return pendingNotices
  }

  /// On every core, and in the order in which `list` hands the places over.
  private func answerEach(_ list: (OriginSink) throws -> Void) throws {
    // How many articles a limited document has room for depends on the answers before.
    guard writer.sizeLimit == nil else { return try list(OriginSink(add: answer(around:))) }
    // They start with the first place, when the feed's columns are known.
    var workers: OrderedWorkers<Origin, AnswerBatch>?
    let sink = OriginSink(
      add: { [self] origin in
        if workers == nil { workers = makeWorkers() }
        noteBatchQuestion(around: origin)
        try workers?.submit(origin)
      }, catchUp: { try workers?.catchUp() })
    let listing = Result { try list(sink) }
    // A fault in the list comes after the answers to what stood before it.
    try workers?.finish()
    try listing.get()
  }

  private func makeWorkers() -> OrderedWorkers<Origin, AnswerBatch> {
    OrderedWorkers(
      width: min(ProcessInfo.processInfo.activeProcessorCount, Self.maximumWorkerCount),
      batchSize: min(AnswerBatch.maximumHitCount / max(1, options.limit), Self.maximumBatchSize),
      work: { [options, optionNotices, database, format = writer.format] in
        AnswerBatch(around: $0, options: options, notices: optionNotices, in: database, format: format)
      },
      receive: add(_:))
  }

  private func add(_ batch: AnswerBatch) throws {
    try batch.forEachAnswer { answer, section in
      try writer.write(answer.report, section: section)
      gaps.add(answer.report.gap, coverage: answer.report.coverage, heading: answer.report.heading)
    }
    try writer.deliver()
    if let failure = batch.failure { throw failure }
  }

  private func answer(around origin: Origin) throws {
    guard let location = origin.location else { return try writer.write(Report(unplaced: origin.row)) }
    noteBatchQuestion(around: origin)
    let report = try report(on: options.query(near: location.coordinate), named: location.name, row: origin.row)
    try write(report, with: origin.notices + takePendingNotices())
  }

  /// Answers a question that is no part of a batch.
  private func answer(_ query: PlacesQuery, named name: String? = nil, routeDetails: RouteDetails = RouteDetails())
    throws
  {
    let notices = try takePendingNotices() + notePassedOver(by: query)
    var report = try report(on: query, named: name, row: nil)
    report.routeDetails = routeDetails
    try write(report, with: notices + takePendingNotices())
  }

  private func report(on query: PlacesQuery, named name: String?, row: FeedRow?) throws -> Report {
    let result = try writer.result(of: query, in: database)
    var report = Report(result, named: name, row: row)
    report.gap = try database.gap(in: result)
    gaps.add(report.gap, coverage: report.coverage, heading: report.heading)
    return report
  }

  private func write(_ report: Report, with notices: [Notice]) throws {
    var report = report
    optionNotices.add(to: &report, besides: notices)
    try writer.write(report, from: database)
  }
}
