import PlacesDB

/// The least that a query of this index is known to cost: the library's own way of searching, over plain arrays.
///
/// It measures each result's distance and copies its bytes out. Its loop has no SQLite, no code of the library, no
/// allocation and no check, and it cannot see a commit. Whatever makes the library's walk quicker belongs here too, or
/// the ratio would flatter.
final class Limit {
  private typealias Head = LimitTree.Head

  private static let maximumNodeCount = 1 << 20
  private static let usualRecordBytes = 192

  private let tree: LimitTree
  private let scores = UnsafeMutablePointer<Int64>.allocate(capacity: 4 * maximumNodeCount)
  private let seats = UnsafeMutablePointer<LimitWalk.Open>.allocate(capacity: maximumNodeCount)
  private let links = UnsafeMutablePointer<Int32>.allocate(capacity: Suite.limit)
  private let output = UnsafeMutableRawPointer.allocate(byteCount: 1 << 20, alignment: 8)

  init(_ corpus: Corpus) throws { tree = try LimitTree(corpus) }

  deinit {
    scores.deallocate()
    seats.deallocate()
    links.deallocate()
    output.deallocate()
  }

  func glance(at circle: Circle) -> Glance {
    let end = output + copyResults(of: LimitWindow(circle.center, radius: circle.radius))
    var glance = Glance()
    var result = output
    while result < end {
      let record = result + MemoryLayout<Double>.size
      let head = record.loadUnaligned(as: Head.self)
      let title = record + MemoryLayout<Head>.size
      glance.read(UnsafeRawBufferPointer(start: title, count: Int(head.titleBytes)))
      glance.read(UnsafeRawBufferPointer(start: title + Int(head.titleBytes), count: Int(head.descriptionBytes)))
      glance.read(latitude: head.latitude, longitude: head.longitude)
      result = record + Int(head.allBytes)
    }
    return glance
  }

  /// Writes each result's distance and record to `output`, and returns how many bytes that took.
  private func copyResults(of window: LimitWindow) -> Int {
    let records = tree.records
    var walk = LimitWalk(tree, in: window, scores: scores, seats: seats)
    var found = 0
    var written = 0
    while found < Suite.limit, !walk.isAtEnd {
      let candidates = UnsafeBufferPointer(start: links, count: walk.fill(links, wanting: Suite.limit &- found))
      for link in candidates { LimitWalk.prefetch(records + Int(link), byteCount: Self.usualRecordBytes) }
      for link in candidates {
        let head = records.loadUnaligned(fromByteOffset: Int(link), as: Head.self)
        let meters = window.meters(toLatitude: head.latitude, longitude: head.longitude)
        guard meters <= window.radius else { continue }
        output.storeBytes(of: meters, toByteOffset: written, as: Double.self)
        (output + written + 8).copyMemory(from: records + Int(link), byteCount: Int(head.allBytes))
        written &+= 8 &+ Int(head.allBytes)
        found &+= 1
      }
    }
    return written
  }
}
