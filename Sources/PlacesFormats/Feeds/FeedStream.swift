import PlacesDB

extension Feed {
  /// Hands over a file's locations one by one, and keeps none. A table's come as their lines arrive.
  ///
  /// `-` is standard input. It throws as reading a whole feed does, but only when it meets the fault.
  package static func forEachLocation(
    path: String, notify: @escaping (Notice) -> Void, resolving resolve: ((Place) throws -> Location)? = nil,
    willWait: (() throws -> Void)? = nil, _ body: @escaping (Location) throws -> Void
  ) throws {
    let source = try ByteSource(path: path)
    source.willWait = willWait
    var problems = ProblemReporter(notify: notify)
    var hasLocation = false
    var hasRoute = false
    let reader = GeoReader(name: source.name, isStreaming: true, allowsNames: resolve != nil) { item in
      switch item {
      case .location(let location):
        hasLocation = true
        try body(location)
      case .name(let name):
        switch Result(catching: { try resolve?(Place(parsing: name.text)) }) {
        case .success(let location):
          hasLocation = true
          try location.map(body)
        case .failure(let error): problems.add(try name.problem(for: error))
        }
      case .problem(let problem): problems.add(problem)
      case .routePoint: hasRoute = true
      case .routeFault, .segmentEnd: break
      }
    }
    try reader.read(source)
    if !hasLocation { try explainAbsenceOfPlaces(in: source.name, hasRoute: hasRoute, problem: problems.first) }
    problems.finish(hasLocation: hasLocation)
  }

  /// The notices that reading it as a stream would have given.
  package func report(to notify: @escaping (Notice) -> Void) {
    var reporter = ProblemReporter(notify: notify)
    for problem in problems { reporter.add(problem) }
    reporter.finish(hasLocation: !locations.isEmpty)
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

/// Tells of the first few entries that are left out as they come, and of the rest by their number.
private struct ProblemReporter {
  private static let listedCount = 10
  private static let listedCandidateCount = 5

  let notify: (Notice) -> Void
  private(set) var first: Feed.Problem?
  private(set) var count = 0

  mutating func add(_ problem: Feed.Problem) {
    first = first ?? problem
    count += 1
    // Each unclear name is a question for the user, so none is left out.
    guard count <= Self.listedCount || problem.candidates != nil else { return }
    let candidates = Array(problem.candidates?.prefix(Self.listedCandidateCount) ?? [])
    notify(Notice(problem.description + (candidates.isEmpty ? "" : ". It may be:"), candidates: candidates))
  }

  func finish(hasLocation: Bool) {
    if count > Self.listedCount { notify(Notice("In all, \(count.grouped) entries were skipped.")) }
    if !hasLocation { notify(Notice("The feed has no places.")) }
  }
}
