import PlacesCommon
import PlacesDB

package enum Axis: String, Sendable {
  case latitude, longitude

  package var other: Axis { self == .latitude ? .longitude : .latitude }
}

/// One side of the equator or of Greenwich.
package struct Hemisphere: Equatable, Sendable {
  package static let north = Hemisphere(axis: .latitude, sign: 1)
  package static let south = Hemisphere(axis: .latitude, sign: -1)
  package static let east = Hemisphere(axis: .longitude, sign: 1)
  package static let west = Hemisphere(axis: .longitude, sign: -1)

  /// In small letters. `o` is missing on purpose: see ``PlacesError/unclearO``.
  package static let byName = [String: Hemisphere](naming: [
    (.north, "n north northern nord norte noord nördliche nb с.ш. 北緯 北纬"),
    (.south, "s south southern süd sud sur sul zuid südliche sudliche южная zb ю.ш. 南緯 南纬"),
    (.east, "e east eastern ost est este leste oost östliche ol в.д. 東経 東經 东经"),
    (.west, "w west western ouest oeste ovest westliche западная wl з.д. 西経 西經 西经"),
  ])

  package let axis: Axis
  package let sign: Double

  package init(axis: Axis, sign: Double) {
    self.axis = axis
    self.sign = sign
  }

  /// Puts degrees on this side. Those that already have a side must have this one.
  package func applied(to degrees: Double, hasSide: Bool = false) throws -> Double {
    guard degrees >= 0 && !hasSide || degrees * sign >= 0 else {
      throw PlacesError(.invalidInput, "the \(axis) \(degrees.plainText) is not in the hemisphere that its row names")
    }
    return degrees == 0 ? 0 : sign * abs(degrees)
  }
}

extension PlacesError {
  package static func unclearO(in text: String) -> PlacesError {
    PlacesError(
      .invalidInput, "in '\(text.prefix(80))' the O is east in German and west in French or Spanish; write E or W")
  }
}
