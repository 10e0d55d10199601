import PlacesDB

/// All the places, lines and polygons of a file, in memory.
package final class GeoDocument {
  /// The segments of the tracks, or of the plans.
  private struct Lines {
    var segments: [[Coordinate]] = []
    var fault: PlacesError?
    var isOpen = false

    var isEmpty: Bool { segments.isEmpty && fault == nil }

    mutating func add(_ point: Result<Coordinate, PlacesError>) {
      switch point {
      case .failure(let error): fault = fault ?? error
      case .success(let coordinate):
        if !isOpen { segments.append([]) }
        isOpen = true
        segments[segments.count - 1].append(coordinate)
      }
    }
  }

  package let name: String
  private(set) var locations: [Location] = []
  private(set) var names: [Feed.Name] = []
  private(set) var problems: [Feed.Problem] = []
  private(set) var notices: [String] = []
  private var tracks = Lines()
  private var plans = Lines()
  private var polygons: [Result<[[Vertex]], PlacesError>] = []

  /// `-` is standard input.
  package init(path: String, options: ReadingOptions = ReadingOptions()) throws {
    let source = try ByteSource(path: path)
    name = source.name
    try GeoReader(name: name, options: options, receive: add).read(source)
  }

  package init(_ bytes: [UInt8], name: String, options: ReadingOptions = ReadingOptions()) throws {
    self.name = name
    try GeoReader(name: name, options: options, receive: add).read(bytes)
  }

  /// What to read it as, if it is of no use as a feed.
  var otherUse: Remedy? { !tracks.isEmpty || !plans.isEmpty ? .readAsRoute : polygons.isEmpty ? nil : .readAsPolygons }

  /// One bad point is an error, since it bends the line.
  package func route(notify: (Notice) -> Void = { _ in }) throws -> Route {
    let lines = tracks.isEmpty ? plans : tracks
    if let fault = lines.fault { throw fault }
    guard !lines.isEmpty else {
      throw absence(of: "track or route")
    }
    if !tracks.isEmpty, !plans.isEmpty {
      notify(Notice("\(name) has both a track and a planned route; the track is used."))
    }
    for link in unreadLinks.prefix(1) { notify(Notice(link.description + ".", remedy: link.remedy)) }
    return try Route(segments: lines.segments)
  }

  /// The document's polygons. The document must have been read with ``ReadingOptions/polygons``.
  package func boundary(notify: (Notice) -> Void = { _ in }) throws -> Boundary {
    guard !polygons.isEmpty else {
      throw absence(of: "polygon")
    }
    for link in unreadLinks.prefix(1) { notify(Notice(link.description + ".", remedy: link.remedy)) }
    let drawn = try polygons.map { try $0.get() }
    do {
      let boundary = try Boundary(drawn: drawn)
      if let edge = boundary.longEdge { notify(Notice("\(name): \(edge.explanation)")) }
      return boundary
    } catch let error as PlacesError {
      throw error.at(file: name)
    }
  }

  private func absence(of shape: String) -> PlacesError {
    if let link = unreadLinks.first, case .convert(let format) = link.remedy { return .unread(format).at(file: name) }
    return PlacesError(.invalidInput, "it holds no \(shape)").at(file: name).suggesting(otherUse ?? .readAsFeed)
  }

  /// What a link leads to may be part of the route or the polygons.
  private var unreadLinks: [Feed.Problem] {
    problems.filter { if case .convert(.linkedKML) = $0.remedy { true } else { false } }
  }

  private func add(_ item: GeoReader.Item) {
    switch item {
    case .location(let location): locations.append(location)
    case .name(let name): names.append(name)
    case .problem(let problem): problems.append(problem)
    case .notice(let message): notices.append(message)
    case .routePoint(let point, .track): tracks.add(point)
    case .routePoint(let point, .plan): plans.add(point)
    case .polygon(let polygon): polygons.append(polygon)
    case .columns, .row: break
    case .segmentEnd:
      tracks.isOpen = false
      plans.isOpen = false
    }
  }
}

extension LongEdge {
  fileprivate var explanation: String {
    let edge = "the edge from longitude \(from.plainText(decimals: 4)) to \(to.plainText(decimals: 4))"
    return goesShortWay
      ? "\(edge) is taken to cross longitude 180. To go the long way, give it a point in between."
      : "\(edge) is taken to go the long way. To cross longitude 180, count on past it, as 190 for -170."
  }
}

extension Route {
  /// Reads the lines of a GPX, TCX, KML, KMZ, GeoJSON or WKT file. A GPX file's routes count only if it has no track.
  ///
  /// One bad point is an error, since it bends the line.
  public init(contentsOf file: URL) throws { self = try GeoDocument(path: file.path, options: .route).route() }

  /// Reads the tracks or routes in bytes, which messages call by `name`.
  public init(data: Data, name: String = "the route") throws {
    self = try GeoDocument([UInt8](data), name: name, options: .route).route()
  }
}

extension Boundary {
  /// Reads the polygons of a GeoJSON, KML, KMZ or WKT file, and passes over its points and lines.
  public init(contentsOf file: URL) throws { self = try GeoDocument(path: file.path, options: .polygons).boundary() }

  /// Reads the polygons in bytes, which messages call by `name`.
  public init(data: Data, name: String = "the polygons") throws {
    self = try GeoDocument([UInt8](data), name: name, options: .polygons).boundary()
  }
}
