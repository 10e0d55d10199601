import PlacesDB

/// Something about a database other than a list of results, for people and for programs.
package protocol Overview {
  var json: JSON { get }
  func text(width: Int?) -> String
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
