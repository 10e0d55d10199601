/// A region that can be an ``Area``: it describes, measures and encodes itself.
///
/// A new shape is one file that conforms to this, and its entries in `Area.shapeTypes`.
package protocol Shape: Region, Hashable {
  /// What the file and JSON call this kind of shape.
  static var kind: String { get }

  init(_ stored: StoredShape) throws
  var stored: StoredShape { get }

  /// In words, as `12 km around 52.35, 4.83`.
  var phrase: String { get }
  /// What to put above a list of its articles. `name` is what the user calls its centre or its line.
  func heading(name: String?) -> String
  /// The shape's position and size, for JSON.
  var dimensions: [ShapeDimension] { get }

  /// A circle around all of it, from whose centre the nearest articles are measured; `nil` if `measure` says how near.
  var distanceCircle: Circle? { get }
  var enclosingCircle: Circle { get }
  /// A quick test that may say no wrongly, but never yes.
  func encloses(_ other: any Shape) -> Bool
  /// For a shape that is drawn with lines, what a cache keeps when the shape itself does not fit.
  var sketch: Sketch? { get }
  /// For a shape that is everything but another, that other.
  var excludedShape: (any Shape)? { get }
}

extension Shape {
  package var sketch: Sketch? { nil }
  package var excludedShape: (any Shape)? { nil }

  package var enclosingCircle: Circle { Circle(center: bounds.center, radius: bounds.reach) }

  package func encloses(_ other: any Shape) -> Bool { encloses(circleAround: other) || equals(other) }

  func encloses(circleAround other: any Shape) -> Bool {
    let inner = other.enclosingCircle
    return depth(at: inner.center) >= inner.radius
  }

  func equals(_ other: any Shape) -> Bool { self == other as? Self }
}

/// A shape as the file holds it. Each kind fills the parts that it needs.
package struct StoredShape {
  package var center: Coordinate?
  package var radius: Double?
  package var box: BoundingBox?
  package var lines: Polylines?

  /// A part that the kind cannot do without.
  func required<Part>(_ part: KeyPath<StoredShape, Part?>) throws -> Part {
    guard let value = self[keyPath: part] else { throw PlacesError.damaged("an area is incomplete") }
    return value
  }
}

/// One named figure of a shape.
package enum ShapeDimension {
  case number(name: String, Double)
  case numbers(name: String, [Double])
}
