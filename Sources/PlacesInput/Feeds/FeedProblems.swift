import PlacesDB

extension Feed {
  /// The notices that reading it as a stream would have given.
  package func report(to notify: @escaping (Notice) -> Void) {
    for message in notices { notify(Notice(message)) }
    var reporter = ProblemReporter(notify: notify)
    for problem in problems { reporter.add(problem) }
    reporter.finish(hasLocation: !locations.isEmpty)
  }

  /// A feed may be empty, but not for these reasons.
  static func explainAbsenceOfPlaces(in name: String, otherUse: Remedy?, problem: Problem?) throws {
    if let otherUse {
      let content = otherUse == .readAsRoute ? "a route" : "polygons"
      throw PlacesError(.invalidInput, "it holds \(content) but no places").at(file: name).suggesting(otherUse)
    }
    if let problem {
      throw PlacesError(.invalidInput, "no entry can be used; \(problem.reason)").at(file: name, line: problem.line)
        .suggesting(problem.remedy)
    }
  }
}

/// Tells of the first few entries that are left out as they come, and of the rest by their number.
struct ProblemReporter {
  private static let listedCount = 10
  private static let listedCandidateCount = 5

  let notify: (Notice) -> Void
  var keepsRows = false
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
    if keepsRows, count > 0 { notify(Notice("A skipped entry keeps its row, without articles.")) }
    if !hasLocation { notify(Notice("The feed has no places.")) }
  }
}
