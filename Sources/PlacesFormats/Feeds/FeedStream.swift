import PlacesDB

/// The entries of a feed that were left out: the first few, and how many in all.
package struct FeedProblems {
  private static let listedCount = 10

  private var listed: [Feed.Problem] = []
  private var count = 0

  package init(_ problems: [Feed.Problem] = []) {
    for problem in problems { add(problem) }
  }

  package var notices: [Notice] {
    let rest = count > listed.count ? [Notice("In all, \(count.grouped) entries were skipped.")] : []
    return listed.map { Notice($0.description) } + rest
  }

  fileprivate var first: Feed.Problem? { listed.first }

  fileprivate mutating func add(_ problem: Feed.Problem) {
    count += 1
    if listed.count < Self.listedCount { listed.append(problem) }
  }
}

extension Feed {
  /// Hands over a file's locations one by one, and keeps none. A table's come as their lines arrive.
  ///
  /// `-` is standard input. It throws as reading a whole feed does, but only when it meets the fault.
  package static func forEachLocation(path: String, _ body: (Location) throws -> Void) throws -> FeedProblems {
    let source = try ByteSource(path: path)
    var problems = FeedProblems()
    var hasLocation = false
    var hasRoute = false
    try withoutActuallyEscaping(body) { body in
      let reader = GeoReader(name: source.name) { item in
        switch item {
        case .location(let location):
          hasLocation = true
          try body(location)
        case .problem(let problem): problems.add(problem)
        case .routePoint: hasRoute = true
        case .routeFault, .segmentEnd: break
        }
      }
      try reader.read(source, streamsTables: true)
    }
    if !hasLocation { try explainAbsenceOfPlaces(in: source.name, hasRoute: hasRoute, problem: problems.first) }
    return problems
  }

  /// A feed may be empty, but not for these reasons.
  static func explainAbsenceOfPlaces(in name: String, hasRoute: Bool, problem: Problem?) throws {
    if hasRoute {
      throw PlacesError(.invalidInput, "it holds a route but no places").at(file: name).suggesting(.readAsRoute)
    }
    if let problem {
      throw PlacesError(.invalidInput, "no entry can be used; \(problem.reason)").at(file: name, line: problem.line)
    }
  }
}
