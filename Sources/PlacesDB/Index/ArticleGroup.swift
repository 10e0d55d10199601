/// Packed articles that have a tree of their own, so that the best of them cost no more than the best of all.
enum ArticleGroup: Hashable {
  case kind(ArticleKind)
  case sights
  case type(String)

  /// In the table `placesdb_group`.
  var name: String {
    switch self {
    case .kind(let kind): "kind " + kind.rawValue
    case .sights: "sights"
    case .type(let type): "type " + type
    }
  }

  static func all(ofKind kind: ArticleKind?, type: String?) -> [ArticleGroup] {
    [kind.map(Self.kind), kind?.isSight == true ? .sights : nil, type.map(Self.type)].compactMap { $0 }
  }

  /// The fewest that hold these kinds, and no article twice.
  static func holding(_ kinds: Set<ArticleKind>) -> [ArticleGroup] {
    guard kinds.count >= ArticleKind.sights.count, kinds.isSuperset(of: ArticleKind.sights) else {
      return kinds.map(Self.kind)
    }
    return [.sights] + kinds.filter { !$0.isSight }.map(Self.kind)
  }
}

/// Trees that have their nodes in one table.
struct Forest {
  let nodes: StoredTree
  let roots: [Node]

  init(_ nodes: StoredTree, roots: [Node]) {
    self.nodes = nodes
    self.roots = roots
  }

  /// An R*Tree.
  init(_ nodes: StoredTree) throws { self.init(nodes, roots: [try nodes.root()]) }
}

extension Reader {
  func forest(of groups: [ArticleGroup]) throws -> Forest {
    Forest(grouped, roots: try groups.compactMap(rootNumber).map(grouped.root(numbered:)))
  }

  func rootNumber(of group: ArticleGroup) throws -> Int32? {
    if let known = groupRoots[group] { return known }
    let number = try connection.integer("SELECT root FROM placesdb_group WHERE name = ?", group.name).map(
      Int32.init(clamping:))
    // Anyone may ask for any type, so only those that exist are kept.
    if number != nil { groupRoots[group] = number }
    return number
  }
}
