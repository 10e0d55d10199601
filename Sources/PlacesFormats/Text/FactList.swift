import PlacesDB

/// Facts as text: a line for each that has a value, with the values aligned.
struct FactList: ExpressibleByDictionaryLiteral {
  private var labels: [String] = []
  private var values: [String?] = []

  init(dictionaryLiteral facts: (String, String?)...) {
    for (label, value) in facts { add(label, value) }
  }

  mutating func add(_ label: String, _ value: String?) {
    labels.append(label)
    values.append(value)
  }

  func text(indent: String = "") -> String {
    let width = (labels.map(\.count).max() ?? 0) + 2
    let lines = zip(labels, values).compactMap { label, value in
      value.map { indent + label + String(repeating: " ", count: width - label.count) + $0.printable }
    }
    return lines.joined(separator: "\n")
  }
}

extension Date {
  /// As `2026-01-31`.
  package var dayText: String { String(ISO8601Format().prefix(10)) }
  /// As `2026-01-31 14:05 UTC`.
  var minuteText: String { ISO8601Format().prefix(16).replacing("T", with: " ") + " UTC" }
}

extension Int {
  /// As a size in bytes, such as `3.4 GB`.
  package var byteText: String {
    let units = ["kB", "MB", "GB", "TB"]
    let unit = units.indices.last { Double(self) >= Double(1000).raised(to: Double($0 + 1)) }
    guard let unit else { return counting("byte") }
    return "\((Double(self) / Double(1000).raised(to: Double(unit + 1))).plainText(decimals: 1)) \(units[unit])"
  }
}
