import PlacesCommon
import PlacesDB
import PlacesParsing

/// All the places, lines and polygons of a file, in memory.
package final class GeoDocument: Drawing {
  /// The segments of the tracks, or of the plans.
  private struct Lines {
    var segments: [[Coordinate]] = []
    /// For each segment, those of its points that have one, by the point's index.
    var elevations: [[Int: Double]] = []
    var fault: PlacesError?
    var isOpen = false

    var isEmpty: Bool { segments.isEmpty && fault == nil }

    mutating func add(_ point: Result<Coordinate, PlacesError>) {
      switch point {
      case .failure(let error): fault = fault ?? error
      case .success(let coordinate):
        if !isOpen {
          segments.append([])
          elevations.append([:])
        }
        isOpen = true
        segments[segments.count - 1].append(coordinate)
      }
    }

    mutating func setLastElevation(_ meters: Double) {
      guard let index = segments.last?.indices.last else { return }
      elevations[segments.count - 1][index] = meters
    }
  }

  package let name: String
  private(set) var locations: [Location] = []
  private(set) var names: [Feed.Name] = []
  private(set) var problems: [Feed.Problem] = []
  private(set) var notices: [String] = []
  private var waypoints: [RouteDetails.Waypoint] = []
  /// Whether the last item was a location. That of a bad entry is missing, and its details must not go to another.
  private var isAfterLocation = false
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

  private var lines: Lines { tracks.isEmpty ? plans : tracks }

  /// What the file has besides its ``route(notify:)``.
  package var routeDetails: RouteDetails {
    // KML gives a line on the ground a height of zero throughout.
    let hasElevations = lines.elevations.contains { $0.values.contains { $0 != 0 } }
    let elevations = zip(lines.segments, lines.elevations).map { points, known in points.indices.map { known[$0] } }
    return RouteDetails(waypoints: waypoints, elevations: hasElevations ? elevations : [])
  }

  /// One bad point is an error, since it bends the line.
  package func route(notify: (Notice) -> Void = { _ in }) throws -> Route {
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
    return try Boundary(drawn: polygons.map { try $0.get() }, named: name, notify: notify)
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
    defer { isAfterLocation = if case .location = item { true } else { false } }
    switch item {
    case .location(let location):
      locations.append(location)
      waypoints.append(RouteDetails.Waypoint(location))
    case .waypointDetails(let properties): if isAfterLocation { waypoints[waypoints.count - 1].adopt(properties) }
    case .elevation(let meters, .track): tracks.setLastElevation(meters)
    case .elevation(let meters, .plan): plans.setLastElevation(meters)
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

extension RouteDetails.Waypoint {
  /// Takes what GPX, TCX and KML say of a point.
  fileprivate mutating func adopt(_ properties: [Property]) {
    func text(_ names: String...) -> String? {
      names.lazy.compactMap { name in properties.first { $0.name == name }?.value.text?.trimmed }.first { !$0.isEmpty }
    }
    elevation = text("ele", "AltitudeMeters").flatMap { Double($0) }.flatMap { $0.isFinite ? $0 : nil }
    note = text("desc", "cmt", "Notes", "description")
    symbol = text("sym")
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
