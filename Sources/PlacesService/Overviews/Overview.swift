import PlacesDB
import PlacesExport

/// Something about a database other than a list of results, for people and for programs.
package protocol Overview {
  var json: JSON { get }
  func text(width: Int?) -> String
}

/// How to give an overview.
package enum OverviewFormat: String, CaseIterable, Sendable {
  case table, json

  package func render(_ overview: some Overview, width: Int?) -> String {
    switch self {
    case .table: overview.text(width: width)
    case .json: "\(overview.json)\n"
    }
  }
}

extension Area {
  var jsonMembers: JSON.Members {
    shape.dimensions.reduce(into: ["kind": JSON(kind)]) { members, dimension in
      switch dimension {
      case .number(let name, let value): members += [name: JSON(value)]
      case .numbers(let name, let values): members += [name: JSON(values)]
      }
    }
  }
}
