import PlacesDB

// What every format says in the same words.

extension PlacesQuery {
  func heading(name: String?) -> String {
    let place = area.shape.heading(name: name)
    func heading(_ verb: String, _ text: String) -> String {
      if let circle = area.circle, circle.isUnbounded {
        return "\(verb) '\(text)', near \(Location(name: name, coordinate: circle.center).nameAndPosition)"
      }
      return area == .world ? "\(verb) '\(text)'" : "\(place), \(verb.lowercased()) '\(text)'"
    }
    if case .matches(let text) = subject.kind { return heading("Matching", text) }
    if case .completions(let text) = subject.kind { return heading("Starting with", text) }
    if case .stretches(let length) = subject.kind { return "\(place), the best of every \(length)" }
    let isFromMiddle = order.goesByDistance && area.shape.stored.center == nil && area.shape.distanceCircle != nil
    return isFromMiddle ? place + ", from its middle outwards" : place
  }
}

extension Coverage {
  /// What the reader must know about missing articles, if anything.
  package var notice: String? {
    switch self {
    case .full, .unknown: nil
    case .partial: "Only part of this area was fetched, so articles may be missing."
    case .none: "None of this area was fetched, so articles may be missing."
    }
  }
}

extension Notice {
  /// Without its remedy, which each front end words in its own way.
  package var json: JSON {
    var members: JSON.Members = ["message": JSON(message)]
    if !candidates.isEmpty { members.add("candidates", JSON(strings: candidates.map(\.name))) }
    return JSON(members)
  }
}

extension ArticleHit.Cluster {
  var countText: String { "\(count)" + (isCountCapped ? "+" : "") }
}
