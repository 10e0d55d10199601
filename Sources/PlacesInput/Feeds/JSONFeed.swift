import PlacesDB

/// Reads JSON, GeoJSON and JSON Lines: it finds where the entries are, and hands each over as a place or a feature.
struct JSONFeed {
  /// Where the entries are, and what their keys mean.
  private struct Layout {
    /// The keys that lead to their list. Empty if they are the top-level values.
    let path: [String]
    let keys: JSONKeys
    let hasFeatures: Bool

    var name: String { path.joined(separator: ".") }
    var hasPlaces: Bool { hasFeatures || keys.hasNumbers }
    var isUsual: Bool { path.count == 1 && ["locations", "features", "places"].contains(name.lowercased()) }

    init(_ list: JSONOutline.List, choice: ColumnChoice?) throws {
      let entries = try list.sample.map(JSONEntry.init)
      if entries.contains(where: \.isEsriFeature) { throw PlacesError.unread(.esriJSON) }
      let prefix = list.path.isEmpty ? "" : list.name + "."
      path = list.path
      keys = try JSONKeys(sample: entries.filter { $0.type != "Feature" }, choice: choice?.removingPrefix(prefix))
      hasFeatures = try entries.contains { try $0.isFeature() || $0.isGeometry }
    }
  }

  private let reader: GeoReader
  private let layout: Layout
  /// The lists that are not read, and that could be meant.
  private let otherLists: [String]

  init(_ bytes: UnsafeRawBufferPointer, firstLine: Int, for reader: GeoReader) throws {
    self.reader = reader
    let outline = try JSONOutline(bytes, firstLine: firstLine)
    let first = try outline.roots.sample.first.map(JSONEntry.init)
    if first?.type == "Topology" { throw PlacesError.unread(.topoJSON) }
    let roots = try Layout(outline.roots, choice: reader.columnChoice)
    let lists = try outline.lists.map { try Layout($0, choice: reader.columnChoice) }
    let usual = lists.first { $0.isUsual && ($0.hasPlaces || !lists.contains(where: \.hasPlaces)) }
    let filled = lists.filter(\.hasPlaces)
    // A single object's own position is a map's centre, if it has a list of places too.
    let areRootsPlaces = !outline.isOneObject && first.map(roots.keys.hasOwnPosition) == true
    if outline.hasTopLevelList || roots.hasFeatures || areRootsPlaces || filled.isEmpty && roots.hasPlaces {
      layout = roots
    } else if let list = usual ?? (filled.count == 1 ? filled[0] : nil) {
      layout = list
    } else if filled.isEmpty, roots.keys.columns != nil || first?.type != nil {
      layout = roots
    } else {
      throw Self.refusal(of: filled, in: first)
    }
    let isOnePlace = layout.path.isEmpty && outline.isOneObject && !roots.hasFeatures
    let passedOver = isOnePlace ? lists.filter { !$0.keys.sampledKeys.isEmpty } : layout.path.isEmpty ? [] : filled
    otherLists = passedOver.map(\.name).filter { [layout] in $0 != layout.name }
  }

  private static func refusal(of lists: [Layout], in root: JSONEntry?) -> PlacesError {
    guard !lists.isEmpty else {
      let keys = root?.members.map { Heading($0.key) }.listed ?? ""
      return PlacesError(.invalidInput, "the JSON has no list of places, and is not GeoJSON; its keys are \(keys)")
    }
    let picks = lists.compactMap { list in
      let columns = try? list.keys.columns?.get()
      return columns?.positions[0].indices.picks(in: list.keys.sampledKeys.map { Heading(list.name + "." + $0) })
    }
    return PlacesError(.invalidInput, "it has several lists of places: \(lists.map { Heading($0.name) }.listed)")
      .suggesting(.nameColumns(Array(picks.prefix(4))))
  }

  /// Whether each top-level value is an entry, and more of them could hardly change how they are read.
  var isSettledLineByLine: Bool { layout.path.isEmpty && (layout.hasFeatures || layout.keys.isSettled) }

  /// Refuses keys that are unclear, and says which are read as what.
  func announce() throws {
    guard reader.subject == .places else { return }
    if !layout.path.isEmpty && !layout.isUsual || !otherLists.isEmpty {
      let chosen = layout.path.isEmpty ? "the top-level object as one place" : "the list '\(layout.name.prefix(60))'"
      let others = otherLists.isEmpty ? "" : ", and not \(otherLists.map(Heading.init).listed)"
      try reader.note("read \(chosen)\(others).")
    }
    guard !layout.hasFeatures || layout.keys.hasNumbers else { return }
    // Where features bring their own geometry, other keys cannot make the file unclear.
    let columns = layout.hasFeatures ? try? layout.keys.columns?.get() : try layout.keys.columns?.get()
    if !layout.hasFeatures || columns?.positions[0].indices.all.count == 2 {
      try reader.note(columns?.notice(title: nil))
    }
  }

  /// Hands over the entries of one top-level value.
  func read(root: JSONText) throws {
    guard root.kind != .list else { return try root.forEachElement(read(entry:)) }
    guard !layout.path.isEmpty else { return try read(entry: root) }
    try GeoJSONReader.checkReferenceSystem(of: JSONEntry(root))
    let list = try layout.path.reduce(root) { try $0?.member($1) }
    guard let list, list.kind == .list else { return try read(entry: root) }
    try list.forEachElement(read(entry:))
  }

  private func read(entry text: JSONText) throws {
    let entry = try JSONEntry(text)
    if entry.type == "FeatureCollection", let features = entry["features"] {
      try GeoJSONReader.checkReferenceSystem(of: entry)
      return try features.forEachElement(read(entry:))
    }
    let isPlace = reader.subject == .places && entry.type != "Feature" && layout.keys.hasOwnPosition(entry)
    if !isPlace, try entry.isGeometry || entry.isFeature() {
      return try GeoJSONReader(reader: reader, line: text.line).read(feature: entry, keys: layout.keys)
    }
    let fields = try entry.fields()
    try reader.beginEntry { try entry.properties() }
    try reader.addLocation(line: text.line, name: layout.keys.name(in: fields)) {
      try layout.keys.coordinate(in: fields).refusingZero()
    }
  }
}
