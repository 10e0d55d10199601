import PlacesDB
import PlacesTestSupport

typealias RankedPlace = (title: String, latitude: Double, longitude: Double, links: Int)

extension Scratch {
  /// A database of the places, whose page ids count from one.
  func database(ranked places: [RankedPlace]) throws -> PlacesDatabase {
    try database(
      places.enumerated().map { index, place in
        let position = Coordinate(place.latitude, place.longitude)
        var record = ArticleRecord(pageID: index + 1, title: place.title, coordinate: position)
        record.links = place.links
        return record
      })
  }
}
