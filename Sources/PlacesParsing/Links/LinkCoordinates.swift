import PlacesCommon
import PlacesDB

// The ways in which map sites put coordinates in a link. Each gives `nil` if the link does not use it.

extension Link {
  /// As `?lat=52.35&lon=4.83`.
  func named(latitude: [String], longitude: [String]) throws -> Coordinate? {
    guard value(among: latitude + longitude) != nil else { return nil }
    return try CoordinateText.coordinate(latitude: value(among: latitude), longitude: value(among: longitude))
  }

  /// As `?ll=52.35,4.83`, from the first of these parameters that holds coordinates and not a name.
  func pair(in names: String..., first: Axis = .latitude) -> Coordinate? {
    names.lazy.compactMap { Self.leadingPair(in: value($0), first: first) }.first
  }

  /// As `/52.35,4.83/`, from the last step of the path that is one.
  func pairInPath(first: Axis = .latitude) -> Coordinate? {
    steps.reversed().lazy.compactMap { Self.leadingPair(in: $0, first: first) }.first
  }

  /// As `#15/52.35/4.83`, after the zoom.
  func view(_ text: String?) throws -> Coordinate? {
    let parts = text?.before("&").split(separator: "/").map(String.init) ?? []
    guard parts.count >= 3, Double(parts[0]) != nil else { return nil }
    return try CoordinateText.coordinate(latitude: parts[1], longitude: parts[2])
  }

  /// The last of the stops in a parameter. No other place in a link to directions is the one that is meant.
  func destination(in names: String..., partedBy separator: String = ";") throws -> Coordinate? {
    guard let stops = value(among: names)?.split(separator: separator, omittingEmptySubsequences: false) else {
      return nil
    }
    guard let coordinate = Self.leadingPair(in: stops.last.map(String.init)) else { throw Self.namedDestination }
    return coordinate
  }

  /// Typed coordinates or, after any prefix such as `pos.`, two numbers before a zoom or a label.
  static func leadingPair(in text: String?, first: Axis = .latitude) -> Coordinate? {
    guard let whole = text?.before("(") else { return nil }
    let prefix = ["loc:", "ll.", "pos.", "point.", "@"].first(where: whole.hasPrefix)
    let text = String(whole.dropFirst(prefix?.count ?? 0))
    if let code = try? PlusCode.center(of: text.replacing(" ", with: "+")) { return code }
    if text.contains(where: ",.°".contains), let typed = try? CoordinateText.pair(text, first: first) { return typed }
    // "12/3, MG Road" is an address.
    let numbers = text.split { ",~_/".contains($0) }.prefix(2)
    guard prefix != nil || text.contains("~") || numbers.allSatisfy({ $0.contains(".") }),
      numbers.count(where: { Double($0) != nil }) == 2
    else { return nil }
    return try? CoordinateText.pair(numbers.joined(separator: " "), first: first)
  }

  static let namedDestination = PlacesError(
    .invalidInput, "the destination of these directions is not given as coordinates; give that place itself")
}
