/// A named setting that users give as text. Parsing, help and completions all come from its declaration.
package struct Option: Sendable {
  package enum Value: Sendable, Equatable {
    case none
    case text(placeholder: String)
    case distance
    case path(placeholder: String)
    case choice([String])
  }

  package let name: String
  package let value: Value
  package let help: String

  package init(_ name: String, _ value: Value = .none, _ help: String) {
    self.name = name
    self.value = value
    self.help = help
  }
}

extension String {
  /// The candidate that this slip of the fingers most likely stands for.
  package func likeliest(of candidates: [String]) -> String? {
    guard (1...40).contains(count) else { return nil }
    func distance(to candidate: String) -> Int {
      candidate.hasPrefix(self) ? 0 : Array(lowercased()).difference(from: Array(candidate)).count
    }
    return candidates.filter { distance(to: $0) <= Swift.max(2, count / 2) }.min { distance(to: $0) < distance(to: $1) }
  }
}
