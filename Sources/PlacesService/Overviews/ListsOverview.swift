import PlacesDB
import PlacesExport

/// The names and sizes of the user's lists.
package struct ListsOverview: Overview {
  private let lists: [SavedList]

  package init(_ database: PlacesDatabase) throws { lists = try database.lists() }

  package var json: JSON { JSON(["lists": lists.json]) }

  package func text(width: Int?) -> String {
    TextGrid(columns: ["List": .elastic, "Entries": .right]).render(
      lists.map { [$0.name, $0.count.grouped] }, width: width)
  }
}

extension [SavedList] {
  var json: JSON {
    JSON(map { JSON(["name": JSON($0.name), "count": JSON($0.count), "default": JSON($0.isDefault)]) })
  }
}
