import PlacesDB

// Dates and sizes as messages and overviews show them.

extension Date {
  /// As `2026-01-31`.
  package var dayText: String { String(ISO8601Format().prefix(10)) }
  /// As `2026-01-31 14:05 UTC`.
  package var minuteText: String { ISO8601Format().prefix(16).replacing("T", with: " ") + " UTC" }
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
