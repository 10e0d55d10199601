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
