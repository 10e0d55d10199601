/// What a user added to a name to say where the place is: `France`, `OR` or `Granada`.
package struct Qualifier {
  /// The text without a postal code.
  let text: String
  /// The countries and regions that it may stand for. A later reading counts only if no candidate fits an earlier one.
  let readings: [[NamedArea]]

  package init(_ typed: String) {
    let words = typed.split(separator: " ").filter { !$0.allSatisfy { $0.isNumber || $0 == "-" } }
    let text = words.isEmpty ? typed : words.joined(separator: " ")
    let areas = NamedArea.all(called: text) + (text.withoutLeadingThe.map(NamedArea.all) ?? [])
    let first = areas.filter { $0.sort.isName || $0.sort == .stateCode }
    let second = areas.filter { $0.sort == .countryCode || $0.sort == .usualRegionCode }
    // Nearly every short word is some province's code, and whoever types Milan, MI rarely means Italy.
    let allowsRare = text.isAcronym && !areas.contains { $0.sort == .stateCode }
    let third = areas.filter { $0.sort == .rareRegionCode && allowsRare }
    self.text = text
    readings = [first, second, third].filter { !$0.isEmpty }
  }

  /// Whether it names a country or a region.
  package var isArea: Bool { !readings.isEmpty }

  /// Whether a position lies in a country or a region that it names.
  package func contains(_ position: Coordinate) -> Bool {
    Division(at: position).map { division in readings.joined().contains { $0.contains(division) } } == true
  }

  /// Whether a town may be meant by it. A code or a country's name is never taken for a hamlet that is spelt so.
  var mayBeTown: Bool { readings.joined().allSatisfy { $0.sort == .regionName } }
}

extension String {
  /// In capitals only, as codes and the names of stations and companies are.
  var isAcronym: Bool { contains(where: \.isUppercase) && !contains(where: \.isLowercase) }

  /// `nil` unless it starts with the word.
  var withoutLeadingThe: String? { prefix(4).lowercased() == "the " ? String(dropFirst(4)).trimmed : nil }
}
