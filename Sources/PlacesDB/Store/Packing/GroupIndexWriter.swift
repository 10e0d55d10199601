/// Builds a tree for each ``ArticleGroup``.
struct GroupIndexWriter: NodeWriter {
  static let capacity = NodeBlob.groupCapacity

  private let connection: Connection
  /// The address of each article's record, indexed by the article's id.
  private let addresses: [RecordAddress]
  private var sizes: SubtreeSizes

  static func write(_ wikis: [WikiPoints], addresses: [RecordAddress], in connection: Connection) throws {
    try connection.execute("DELETE FROM placesdb_group; DELETE FROM placesdb_group_node")
    let sizes = try SubtreeSizes(replacingThoseOf: .grouped, in: connection)
    var writer = GroupIndexWriter(connection: connection, addresses: addresses, sizes: sizes)
    for group in Set(wikis.flatMap(\.groups)).sorted(by: { $0.name < $1.name }) {
      let root = try TreePacker.pack(wikis.compactMap { $0[group] }, with: &writer)
      try connection.run("INSERT INTO placesdb_group VALUES (?, ?)", group.name, root)
    }
  }

  mutating func writeNode(_ entries: inout [NodeEntry], height: Int, isRoot: Bool) throws -> Int32 {
    for index in entries.indices where height == 0 { entries[index].address = addresses[Int(entries[index].id)] }
    let blob = height == 0 ? NodeBlob.shortLeaf(of: entries) : NodeBlob.node(of: entries, depth: height)
    try connection.run("INSERT INTO placesdb_group_node (data) VALUES (?)", blob)
    let number = Int32(clamping: connection.lastRowID)
    if !isRoot { try sizes.add(node: number, of: entries, height: height, in: connection) }
    return number
  }
}
