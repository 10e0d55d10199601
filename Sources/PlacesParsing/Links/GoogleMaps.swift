import PlacesDB

extension MapSite {
  static let google = MapSite { link in
    if let start = link.steps.firstIndex(of: "dir"), link.value("api") == nil {
      return try googleDestination(of: link.steps[(start + 1)...])
    }
    let fields = googleFields(link.value("pb") ?? link.steps.last)
    let marker = googlePoint(in: fields, latitude: "3d", longitude: "4d")
    let embedded = link.value("pb") == nil ? nil : googlePoint(in: fields, latitude: "3d", longitude: "2d")
    let typed = link.steps.lazy.filter { !$0.hasPrefix("@") }.compactMap { Link.leadingPair(in: $0) }.first
    let marked = try link.destination(in: "destination", "daddr", partedBy: "to:") ?? marker
    return marked ?? link.pair(in: "q", "query", "viewpoint", "cbll", "ll", "center", "sll") ?? typed ?? embedded
      ?? link.pairInPath()
  }

  /// The stops come first, then the map's middle after an `@`, then data with a position for each stop that is a name.
  private static func googleDestination(of steps: ArraySlice<String>) throws -> Coordinate {
    var stops = steps.prefix { !$0.hasPrefix("@") && !$0.hasPrefix("data=") && !$0.hasPrefix("am=") }
    if stops.count == steps.count, stops.count > 2, stops.last == "" { stops.removeLast() }
    if stops.count >= 2, let typed = Link.leadingPair(in: stops.last) { return typed }
    let fields = googleFields(steps.last)
    let namedCount = stops.count { !$0.isEmpty && Link.leadingPair(in: $0) == nil }
    let markers = fields.indices.filter { fields[$0] == "2m2" }
    guard stops.count >= 2, stops.last != "", markers.count >= namedCount, let start = markers.last,
      let last = googlePoint(in: Array(fields[start...].prefix(3)), latitude: "2d", longitude: "1d")
    else { throw Link.namedDestination }
    return last
  }

  private static func googleFields(_ data: String?) -> [Substring] { data?.split(separator: "!") ?? [] }

  private static func googlePoint(in fields: [Substring], latitude: String, longitude: String) -> Coordinate? {
    func number(_ tag: String) -> String? { fields.last { $0.hasPrefix(tag) }.map { String($0.dropFirst(2)) } }
    return try? CoordinateText.coordinate(latitude: number(latitude), longitude: number(longitude))
  }
}
