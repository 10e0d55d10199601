// Taking text apart.

extension StringProtocol {
  package func before(_ mark: Character) -> SubSequence { prefix { $0 != mark } }
  package func after(_ mark: Character) -> SubSequence { drop { $0 != mark }.dropFirst() }
}

extension Dictionary where Key == String {
  /// Each value under each of its names, which spaces part.
  package init(naming values: [(value: Value, names: String)]) {
    self.init(uniqueKeysWithValues: values.flatMap { value, names in names.words.map { ($0, value) } })
  }
}

extension String {
  package var words: [String] { split(whereSeparator: \.isWhitespace).map(String.init) }

}
