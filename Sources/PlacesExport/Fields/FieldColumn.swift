import PlacesDB

/// One field's values for each row of an answer, for a program that wants numbers and not text. `nil` is unknown.
package struct FieldColumn: Sendable {
  package enum Values: Sendable {
    case texts([String?])
    case integers([Int?])
    case numbers([Double?])
    case truths([Bool?])
  }

  package let name: String
  package let values: Values

  package init(name: String, values: Values) {
    self.name = name
    self.values = values
  }
}

/// Collects the values of one field, row by row.
final class ColumnBuilder {
  private let field: Field
  // Only the one of the field's own type is used.
  private var texts: [String?] = []
  private var integers: [Int?] = []
  private var numbers: [Double?] = []
  private var truths: [Bool?] = []

  init(_ field: Field) { self.field = field }

  var column: FieldColumn {
    switch field.reader {
    case .text: FieldColumn(name: field.name, values: .texts(texts))
    case .integer: FieldColumn(name: field.name, values: .integers(integers))
    case .number: FieldColumn(name: field.name, values: .numbers(numbers))
    case .truth: FieldColumn(name: field.name, values: .truths(truths))
    }
  }

  func append(_ feature: borrowing Feature) throws {
    switch field.reader {
    case .text(let read): texts.append(try read(feature))
    case .integer(let read): integers.append(read(feature))
    case .number(let read): numbers.append(read(feature))
    case .truth(let read): truths.append(read(feature))
    }
  }

  /// Adds rows whose values are unknown.
  func appendUnknown(count: Int) {
    switch field.reader {
    case .text: texts += repeatElement(nil, count: count)
    case .integer: integers += repeatElement(nil, count: count)
    case .number: numbers += repeatElement(nil, count: count)
    case .truth: truths += repeatElement(nil, count: count)
    }
  }

  /// Puts the values of some points in those points' rows, which must be there already.
  func place(_ part: FieldColumn, of points: ArraySlice<BatchPoint>) {
    func place<Value>(_ values: [Value], in all: inout [Value]) {
      for (value, point) in zip(values, points) { all[point.index] = value }
    }
    switch part.values {
    case .texts(let values): place(values, in: &texts)
    case .integers(let values): place(values, in: &integers)
    case .numbers(let values): place(values, in: &numbers)
    case .truths(let values): place(values, in: &truths)
    }
  }
}
