import PlacesCommon
import PlacesDB

/// A row of a format that has columns. It has no hit for a count, or where a join keeps a place without articles.
struct Feature {
  var report: Report
  var rank: Int?
  var hit: ArticleHit?
  /// Whether distances are left unrounded, as a program that is given numbers wants them.
  var isExact = false

  var article: Article? { hit?.article }
  /// Where a map should show the row: at its article, or at the place that was counted for.
  var position: Coordinate? { article?.coordinate ?? (report.counts == nil ? nil : report.origin?.coordinate) }

  func meters(_ distance: Distance?) -> Double? { isExact ? distance?.meters : distance?.meters.rounded(decimals: 1) }
}

/// One thing that a row can say, under the same name in every format.
struct Field: Sendable {
  /// Reads the field's value from a row. `nil` is unknown.
  enum Reader: Sendable {
    case text(@Sendable (Feature) throws -> String?)
    case integer(@Sendable (Feature) -> Int?)
    case number(@Sendable (Feature) -> Double?)
    case truth(@Sendable (Feature) -> Bool?)
  }

  var name: String
  let reader: Reader

  init(_ name: String, _ reader: Reader) {
    self.name = name
    self.reader = reader
  }

  func json(of feature: Feature) throws -> JSON {
    switch reader {
    case .text(let read): JSON(try read(feature))
    case .integer(let read): JSON(read(feature))
    case .number(let read): JSON(read(feature))
    case .truth(let read): read(feature).map { JSON($0) } ?? .null
    }
  }

  func text(of feature: Feature) throws -> String? {
    switch reader {
    case .text(let read): try read(feature)
    case .integer(let read): read(feature)?.description
    case .number(let read): read(feature)?.plainText
    case .truth(let read): read(feature)?.description
    }
  }
}

extension [Field] {
  func members(of feature: Feature) throws -> JSON.Members {
    var members: JSON.Members = [:]
    for field in self { members.add(field.name, try field.json(of: feature)) }
    return members
  }
}
