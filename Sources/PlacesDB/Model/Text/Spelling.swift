extension Array {
  /// Of things with the same letters in their names, those whose spelling is nearest to the one given.
  package func closest(to given: String, by name: (Element) -> String) -> [Element] {
    let exact = filter { name($0) == given }
    let caseless = filter { name($0).lowercased() == given.lowercased() }
    return [exact, caseless].first { !$0.isEmpty } ?? self
  }
}
