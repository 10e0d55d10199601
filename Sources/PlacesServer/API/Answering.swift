import PlacesCommon
import PlacesDB
import PlacesExport
import PlacesInput
import PlacesParsing
import PlacesService

// What standard output and standard error are to a command, the body and a header are here.

extension Call {
  /// What the body asks of a responder, in the format that the request names.
  func report(_ body: (Responder) throws -> Void) throws -> Response {
    let question = try QueryOptions(options)
    var format = try ReportFormat.chosen(by: options, answering: question, otherwise: .json)
    format.layout.marksSaved = isOwner
    let output = Output.memory(byteLimit: site.limits.answerBytes)
    let writer = ReportWriter(format, output: output, sizeLimit: site.limits.articleCount)
    var notices: [Notice] = []
    let responder = try Responder(question, database: database, writer: writer, usesLocations: isOwner) {
      notices.append($0)
    }
    try body(responder)
    notices += try responder.finish()
    var response = Response(output.text, mediaType: format.mediaType)
    response.add(notices)
    return response
  }

  func whereabouts(of place: Place) throws -> Response {
    var notices: [Notice] = []
    let location = try database.resolve(place, languages: options[.languages] ?? [], usesLocations: isOwner) {
      notices.append($0)
    }
    let format = try options[.whereaboutsFormat] ?? .json
    let output = Output.memory()
    let writer = WhereaboutsWriter(format, output: output)
    try writer.write(location)
    try writer.finish()
    var response = Response(output.text, mediaType: format.mediaType)
    response.add(notices)
    return response
  }

  func overview(_ overview: some Overview) throws -> Response {
    guard try options[.overviewFormat] == .table else { return Response(overview.json) }
    return Response(OverviewFormat.table.render(overview, width: nil), mediaType: "text/plain")
  }

  func withPostedRoute(_ answer: (GeoDocument) throws -> Response) throws -> Response {
    guard !request.body.isEmpty else {
      throw PlacesError(.invalidInput, "the route is missing: send its file as the body of a POST, or give via twice")
    }
    return try withPostedFile(named: "the route", options: .route, answer)
  }

  /// Waits its turn, and keeps it until the answer is made, since the file's points are in memory for that long.
  func withPostedFile(named name: String, options: ReadingOptions, _ answer: (GeoDocument) throws -> Response) throws
    -> Response
  {
    try site.postedFilePermits.withPermit {
      try answer(GeoDocument(request.body, name: name, options: limited(options)))
    }
  }

  /// The answers around each place of the feed that is the request's body.
  func reportOnPostedFeed() throws -> Response {
    guard !request.body.isEmpty else {
      throw PlacesError(.invalidInput, "the feed is missing: send its file as the body, or GET one place")
    }
    let reading = limited(ReadingOptions(columns: try options[.columns], keepsCells: options[.join]))
    return try site.postedFilePermits.withPermit {
      try report { responder in
        try responder.nearEachPlace { try FeedStream(options: reading, to: $0).read(request.body, named: "the feed") }
      }
    }
  }

  private func limited(_ options: ReadingOptions) -> ReadingOptions {
    var options = options
    options.limits = FileLimits(byteCount: site.limits.bodyBytes, pointCount: site.limits.pointCount)
    return options
  }
}

extension Response {
  static let noticesHeader = "Placesdb-Notices"
  /// A proxy may have only 4 KiB for all headers.
  private static let maximumNoticesBytes = 3000

  fileprivate mutating func add(_ notices: [Notice]) {
    var listed: [JSON] = []
    for notice in notices {
      let message = [notice.message, notice.remedy?.advice].compactMap { $0 }.joined(separator: " ")
      let json = Notice(message, candidates: notice.candidates).json
      if JSON(listed + [json]).asciiText.utf8.count <= Self.maximumNoticesBytes { listed.append(json) }
    }
    if !listed.isEmpty { headers[Self.noticesHeader] = JSON(listed).asciiText }
  }
}
