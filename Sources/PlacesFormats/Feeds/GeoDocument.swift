import PlacesDB

/// All the places and lines of a file, in memory.
package final class GeoDocument {
  let name: String
  private(set) var locations: [Location] = []
  private(set) var names: [Feed.Name] = []
  private(set) var problems: [Feed.Problem] = []
  private(set) var segments: [[Coordinate]] = []
  private(set) var routeFault: PlacesError?
  private var isSegmentOpen = false

  /// `-` is standard input.
  package init(path: String, allowingNames: Bool = false) throws {
    let source = try ByteSource(path: path)
    name = source.name
    try GeoReader(name: name, allowsNames: allowingNames, receive: add).read(source)
  }

  package init(_ bytes: [UInt8], name: String, allowingNames: Bool = false) throws {
    self.name = name
    try GeoReader(name: name, allowsNames: allowingNames, receive: add).read(bytes)
  }

  private func add(_ item: GeoReader.Item) {
    switch item {
    case .location(let location): locations.append(location)
    case .name(let name): names.append(name)
    case .problem(let problem): problems.append(problem)
    case .routeFault(let fault): routeFault = routeFault ?? fault
    case .segmentEnd: isSegmentOpen = false
    case .routePoint(let point):
      if !isSegmentOpen { segments.append([]) }
      isSegmentOpen = true
      segments[segments.count - 1].append(point)
    }
  }
}
