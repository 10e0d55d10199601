/// Packed articles that have a tree of their own, so that the best of them cost no more than the best of all.
enum ArticleGroup: Hashable {
  case kind(ArticleKind)
  case sights
  case withoutKind
  case type(String)

  /// The group's name in the table `placesdb_group`.
  var name: String {
    switch self {
    case .kind(let kind): "kind " + kind.rawValue
    case .sights: "sights"
    case .withoutKind: "no kind"
    case .type(let type): "type " + type
    }
  }

  static func all(ofKind kind: ArticleKind?, type: String?) -> [ArticleGroup] {
    [kind.map(Self.kind) ?? .withoutKind, kind?.isSight == true ? .sights : nil, type.map(Self.type)].compactMap { $0 }
  }

  /// The fewest groups that together hold the articles of these kinds, with no article in two of them.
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

  /// The forest of a table that holds a single tree, as an R*Tree's does.
  init(_ nodes: StoredTree) throws { self.init(nodes, roots: [try nodes.root()]) }
}

extension Snapshot {
  func forest(of groups: [ArticleGroup]) throws -> Forest {
    Forest(grouped, roots: try groups.compactMap(rootNumber).map(grouped.root(numbered:)))
  }

  func rootNumber(of group: ArticleGroup) throws -> Int32? {
    // The names are compared here and not in SQL, which would tell two spellings of an accented letter apart.
    if decoded.groupRoots == nil {
      let rows = try connection.rows("SELECT name, root FROM placesdb_group") { row in
        (row.text(0) ?? "", Int32(clamping: row.int(1) ?? 0))
      }
      decoded.groupRoots = Dictionary(rows) { first, _ in first }
    }
    return decoded.groupRoots?[group.name]
  }
}
