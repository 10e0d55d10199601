import PlacesCommon
import PlacesDB
import PlacesParsing

/// Hands over a file's places one by one, and keeps none. A table's come as their lines arrive.
package final class FeedStream {
  private var options: ReadingOptions
  private var problems: ProblemReporter
  private let receiver: FeedReceiver
  private var row: FeedRow?
  private var isRowHandedOver = true
  private var hasLocation = false
  private var otherUse: Remedy?

  package init(options: ReadingOptions, to receiver: FeedReceiver) {
    self.options = options
    self.receiver = receiver
    problems = ProblemReporter(notify: receiver.notify, keepsRows: options.keepsCells)
  }

  /// `-` is standard input. It throws as reading a whole feed does, but only when it meets the fault.
  package func read(path: String) throws {
    let source = try ByteSource(path: path)
    source.willWait = receiver.willWait
    options.isStreaming = true
    try read(named: source.name) { try $0.read(source) }
  }

  /// For a file that is in memory. `name` is what messages call it.
  package func read(_ bytes: [UInt8], named name: String) throws { try read(named: name) { try $0.read(bytes) } }

  private func read(named name: String, with read: (GeoReader) throws -> Void) throws {
    options.allowsNames = receiver.resolve != nil
    try read(GeoReader(name: name, options: options, receive: take))
    try keepRowWithoutPlace()
    if !hasLocation { try Feed.explainAbsenceOfPlaces(in: name, otherUse: otherUse, problem: problems.first) }
    problems.finish(hasLocation: hasLocation)
  }

  private func take(_ item: GeoReader.Item) throws {
    switch item {
    case .columns(let names): receiver.receiveColumns?(names)
    case .row(let next):
      try keepRowWithoutPlace()
      row = next
      isRowHandedOver = false
    case .location(let location): try handOver(location)
    case .name(let name):
      switch Result(catching: { try receiver.resolve?(Place(parsing: name.text)) }) {
      case .success(let location): try handOver(location)
      case .failure(let error): try take(.problem(name.problem(for: error)))
      }
    case .problem(let problem):
      problems.add(problem)
      try keepRowWithoutPlace()
    case .notice(let message): problems.notify(Notice(message))
    case .routePoint: otherUse = .readAsRoute
    case .polygon: otherUse = otherUse ?? .readAsPolygons
    case .elevation, .waypointDetails, .segmentEnd: break
    }
  }

  private func handOver(_ location: Location?) throws {
    hasLocation = hasLocation || location != nil
    isRowHandedOver = true
    try receiver.receive(Origin(location: location, row: row))
  }

  private func keepRowWithoutPlace() throws { if options.keepsCells, !isRowHandedOver { try handOver(nil) } }
}
