import PlacesDB

extension String {
  /// The candidate that this typo most likely stands for.
  package func likeliest(of candidates: [String]) -> String? {
    guard (1...40).contains(count) else { return nil }
    func distance(to candidate: String) -> Int {
      candidate.hasPrefix(self) ? 0 : Array(lowercased()).difference(from: Array(candidate)).count
    }
    return candidates.filter { distance(to: $0) <= Swift.max(2, count / 2) }.min { distance(to: $0) < distance(to: $1) }
  }
}

extension PlacesError {
  package static func noChoice(_ text: String, among choices: [String]) -> PlacesError {
    let hint = text.likeliest(of: choices).map { "; did you mean \($0)?" } ?? ""
    return PlacesError(.invalidInput, "it takes \(choices.joined(separator: ", ")), not '\(text)'\(hint)")
  }
}
