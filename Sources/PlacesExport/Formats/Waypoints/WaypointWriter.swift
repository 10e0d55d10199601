import PlacesCommon
import PlacesDB

/// A kind of XML document that has a heading, then points in groups, then lines.
protocol WaypointDialect {
  static func opening(_ summary: DocumentSummary) -> String
  static func opening(ofGroup name: String) -> String
  static func point(_ waypoint: Waypoint) -> String
  static var groupClosing: String { get }
  static func route(of report: Report, named name: String) -> String
  static var closing: String { get }
}

extension WaypointDialect {
  /// Nothing, if there is no text.
  static func element(_ name: String, _ text: String?) -> String {
    guard let text, !text.isEmpty else { return "" }
    return "<\(name)>\(text.markupEscapedLines)</\(name)>"
  }
}

/// Gives each article once, with the first origin that it is near, but a list whole.
/// All waits in spools, since the heading sums it up.
struct WaypointWriter<Dialect: WaypointDialect>: FormatWriter {
  private let output: Output
  private let layout: ReportLayout
  private let joinedNames: [String]
  private let points: ByteSpool
  private let routes: ByteSpool
  /// For KMZ.
  private let archive: PictureArchive?
  /// Hashes take a tenth of the space. Two of a million articles share one once in some 30 million documents.
  private var seenHashes: Set<Int> = []

  init(_ output: Output, layout: ReportLayout, isArchive: Bool = false) {
    self.output = output
    self.layout = layout
    joinedNames = layout.joinedNames(beside: [])
    points = output.makeSpool()
    routes = output.makeSpool()
    archive = isArchive ? PictureArchive(for: output) : nil
  }

  mutating func write(_ report: Report) throws -> Int {
    var count = 0
    let group = (report.origin?.description ?? report.heading).printable
    var isOpen = false
    func add(_ waypoint: Waypoint) throws {
      if !isOpen { try points.append(Dialect.opening(ofGroup: group).utf8) }
      isOpen = true
      try points.append(Dialect.point(waypoint).utf8)
    }
    if layout.joinedColumns != nil, let origin = report.origin {
      try add(Waypoint(origin: origin, in: report, group: group, layout: layout, columnNames: joinedNames))
    }
    let marked = report.routeDetails.waypoints
    var unwritten = Set(marked.map(\.location))
    try report.hits.forEachHit { hit in
      // A route that was exported before has the articles among its waypoints.
      if !unwritten.isEmpty { unwritten.remove(hit.article.location) }
      guard report.isList || seenHashes.insert(hit.id.hashValue).inserted else { return }
      count += 1
      var waypoint = try Waypoint(hit, in: report, group: group, includesText: layout.includesText)
      if let archive { waypoint.figure = try report.picture(of: hit.article).flatMap(archive.add) }
      try add(waypoint)
    }
    for waypoint in marked where unwritten.contains(waypoint.location) { try add(Waypoint(marked: waypoint)) }
    if isOpen { try points.append(Dialect.groupClosing.utf8) }
    if !report.lines.isEmpty { try routes.append(Dialect.route(of: report, named: group).utf8) }
    return count
  }

  func finish(_ summary: DocumentSummary) throws {
    let append = archive?.append ?? output.write(bytes:)
    try ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + Dialect.opening(summary)).withBytes(append)
    try points.withBytes(append)
    try routes.withBytes(append)
    try Dialect.closing.withBytes(append)
    try archive?.finish()
  }
}
