import PlacesDB

/// What a first walk through JSON finds: its top-level values and its lists, with a sample of each one's entries.
///
/// There is one top-level value in a document, and one on each line in JSON Lines.
struct JSONOutline {
  /// The entries under one path of keys, in all the top-level values together.
  struct List {
    let path: [String]
    private(set) var sample: [JSONText] = []
    private(set) var count = 0
    private var nextSampled = 0

    init(path: [String]) { self.path = path }

    var name: String { path.joined(separator: ".") }

    /// After the first hundred, ever fewer are sampled: a long list may have its places only further on.
    fileprivate mutating func add(_ entry: JSONText) {
      count += 1
      guard count > nextSampled else { return }
      sample.append(entry)
      nextSampled = count < Sample.maximumRowCount ? count : count + count / 10
    }
  }

  private static let maximumPathLength = 4
  private static let maximumListCount = 50

  /// The top-level objects, and the elements of the top-level lists.
  private(set) var roots = List(path: [])
  /// Whether the text is one object, and no more.
  private(set) var isOneObject = false
  private(set) var hasTopLevelList = false
  private(set) var lists: [List] = []

  /// Checks all of the text, so that a fault at its end is told before any answer.
  init(_ bytes: UnsafeRawBufferPointer, firstLine: Int) throws {
    var scanner = JSONScanner(bytes, line: firstLine)
    while let first = scanner.peek() {
      try checkCancellation()
      if first == UInt8(ascii: "[") {
        hasTopLevelList = true
        try scanner.forEachElement { try roots.add($0.value()) }
      } else if roots.count < Sample.maximumRowCount {
        try roots.add(scanner.value { try walk(&$0, path: []) })
      } else {
        try roots.add(scanner.value())
      }
    }
    isOneObject = roots.count == 1 && !hasTopLevelList
  }

  private mutating func walk(_ scanner: inout JSONScanner, path: [String]) throws {
    switch scanner.peek() {
    case UInt8(ascii: "{") where path.count < Self.maximumPathLength:
      try scanner.forEachMember { key, scanner in try walk(&scanner, path: path + [key.text ?? ""]) }
    case UInt8(ascii: "["):
      let known = lists.firstIndex { $0.path == path }
      var list = known.map { lists[$0] } ?? List(path: path)
      try scanner.forEachElement { try list.add($0.value()) }
      if let known {
        lists[known] = list
      } else if lists.count < Self.maximumListCount,
        list.sample.isEmpty || list.sample.contains(where: { $0.kind == .object })
      {
        lists.append(list)
      }
    default: try scanner.skipValue()
    }
  }
}
