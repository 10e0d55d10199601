import PlacesCommon
import PlacesDB
import PlacesExport

/// The stored locations with their coverage, and the other areas that an ingest repeats. Its JSON is a feed.
package struct LocationsOverview: Overview {
  package let statuses: [LocationStatus]
  private let areas: [StoredArea]

  package init(_ database: PlacesDatabase) throws {
    statuses = try database.locationStatuses()
    areas = try database.storedAreas()
  }

  package var json: JSON {
    let areas = areas.map { stored in
      var members: JSON.Members = ["name": JSON(stored.label)]
      members += stored.area.jsonMembers
      return JSON(members)
    }
    return JSON(["locations": statuses.json, "areas": JSON(areas)])
  }

  package func text(width: Int?) -> String {
    let others = areas.map { "Ingest also takes: \($0.label)\($0.name == nil ? "" : ", \($0.area)")".printable + "\n" }
    return statuses.text(width: width) + others.joined()
  }
}

extension [LocationStatus] {
  var json: JSON {
    JSON(
      map { status in
        JSON([
          "name": JSON(status.location.name),
          "lat": JSON(status.location.coordinate.latitude),
          "long": JSON(status.location.coordinate.longitude),
          "radius_m": JSON(meters: status.radius),
          "coverage": JSON(status.coverage.rawValue),
          "covered_since": JSON(status.coveredSince),
        ])
      })
  }

  func text(width: Int?) -> String {
    guard !isEmpty else { return "No locations are stored.\n" }
    let grid = TextGrid(columns: [
      "Location": .elastic, "Position": .left, "Radius": .right, "Coverage": .left, "Since": .left,
    ])
    let rows = map { status in
      [
        status.location.description, status.location.coordinate.description, status.radius.description,
        status.coverage.rawValue, status.coveredSince?.minuteText,
      ]
    }
    return grid.render(rows, width: width)
  }
}
