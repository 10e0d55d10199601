import PlacesCommon
import PlacesDB

/// Facts as text: a line for each that has a value, with the values aligned.
package struct FactList: ExpressibleByDictionaryLiteral {
  private var labels: [String] = []
  private var values: [String?] = []

  package init(dictionaryLiteral facts: (String, String?)...) {
    for (label, value) in facts { add(label, value) }
  }

  package mutating func add(_ label: String, _ value: String?) {
    labels.append(label)
    values.append(value)
  }

  package func text(indent: String = "") -> String {
    let width = (labels.map(\.count).max() ?? 0) + 2
    let lines = zip(labels, values).compactMap { label, value in
      value.map { indent + label + String(repeating: " ", count: width - label.count) + $0.printable }
    }
    return lines.joined(separator: "\n")
  }
}
