import PlacesDB

/// Answers the questions of one command or request into one document, and keeps what the user should be told besides.
package struct Responder {
  private static let commonTypes =
    "landmark, city, mountain, river, waterbody, isle, railwaystation, airport, edu and event"

  package let database: PlacesDatabase
  package let writer: ReportWriter
  private var gaps = GapSummary()
  private var lastQuery: PlacesQuery?
  private var isSearchIncomplete = false

  package init(database: PlacesDatabase, writer: ReportWriter) {
    self.database = database
    self.writer = writer
  }

  /// `name` is what the user calls the place or the route.
  package mutating func answer(_ query: PlacesQuery, named name: String? = nil) throws {
    let result = try writer.write(resultOf: query, in: database, named: name)
    lastQuery = query
    if case .matches = query.subject.kind {
      // Nobody fetches the whole world for one name.
      isSearchIncomplete = result.coverage != .full && result.hits.count == 0
    } else {
      gaps.add(try database.gap(in: result), coverage: result.coverage, heading: Report(result, named: name).heading)
    }
  }

  /// Ends the document, and returns a few notices however many answers there were.
  package func finish() throws -> [Notice] {
    try writer.finish()
    var notices: [Notice] = []
    if lastQuery?.filter.types.isEmpty == false, writer.articleCount == 0 {
      notices.append(Notice("Wikipedia has few types, such as \(Self.commonTypes).", remedy: .matchText))
    }
    if isSearchIncomplete { notices.append(Notice("Only what the database holds was searched.", remedy: .seeContents)) }
    return notices + gaps.notices
  }
}

extension PlacesDatabase {
  /// A notice for each wiki that is asked for and absent.
  package func notices(aboutLanguages languages: [String]) throws -> [Notice] {
    let names = languages.isEmpty ? [] : try wikis().map(\.name)
    return languages.filter { !names.contains($0) }.map {
      Notice("The database has no wiki '\($0)'; it has: \(names.joined(separator: ", ")).")
    }
  }
}
