/// A point in space, with Earth as the unit sphere. Distances between vectors need no trigonometry.
package struct Vector {
  package var x: Double
  package var y: Double
  package var z: Double

  static func + (a: Vector, b: Vector) -> Vector { Vector(x: a.x + b.x, y: a.y + b.y, z: a.z + b.z) }
  static func - (a: Vector, b: Vector) -> Vector { Vector(x: a.x - b.x, y: a.y - b.y, z: a.z - b.z) }
  package static func * (a: Vector, scale: Double) -> Vector { Vector(x: a.x * scale, y: a.y * scale, z: a.z * scale) }

  var squaredLength: Double { dot(self) }
  var length: Double { squaredLength.squareRoot() }

  func dot(_ b: Vector) -> Double { x * b.x + y * b.y + z * b.z }
  func cross(_ b: Vector) -> Vector { Vector(x: y * b.z - z * b.y, y: z * b.x - x * b.z, z: x * b.y - y * b.x) }

  /// The nearest point of the shorter great-circle arc between two points of the sphere.
  func nearest(onArcFrom start: Vector, to end: Vector) -> Vector {
    let normal = start.cross(end - start)
    if normal.cross(start).dot(self - start) > 0, normal.cross(end).dot(self - end) < 0 {
      let foot = self - normal * ((self - start).dot(normal) / normal.squaredLength)
      if foot.squaredLength > 1e-20 { return foot * (1 / foot.length) }
    }
    return (self - start).squaredLength <= (self - end).squaredLength ? start : end
  }

  static func meters(chord: Double) -> Double { 2 * Earth.radius * (chord / 2).arcsine }
  static func chord(meters: Double) -> Double { 2 * (min(meters, Earth.halfCircumference) / Earth.radius / 2).sine }
}

extension Vector {
  package init(_ point: Coordinate) { self.init(latitude: point.latitude, longitude: point.longitude) }

  init(latitude: Double, longitude: Double) {
    let ring = latitude.radians.cosine
    self.init(x: ring * longitude.radians.cosine, y: ring * longitude.radians.sine, z: latitude.radians.sine)
  }
}
