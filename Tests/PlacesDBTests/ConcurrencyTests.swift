import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct ConcurrencyTests {
  let scratch = Scratch()

  /// Each commit adds ten articles, and some repack. A reader may only ever see whole commits, in order.
  @Test(arguments: [true, false]) func readersSeeWholeCommits(sharesTheWritersObject: Bool) throws {
    let records = Synthetic.articles(rounds(400, soak: 3000))
    let writer = try scratch.database(Array(records.prefix(10)))
    let reader = sharesTheWritersObject ? writer : try PlacesDatabase(contentsOf: writer.url)
    let faults = Locked<[String]>([])
    let isWriting = Locked(true)
    let readers = DispatchGroup()
    let seenCounts = Locked([0, 0, 0])
    for reading in 0..<3 {
      readers.enter()
      Thread.detachNewThread {
        defer { readers.leave() }
        var last = 0
        while isWriting.withLock({ $0 }) {
          let ids = (try? reader.top(.max, in: .world).articles.compactMap(\.pageID)) ?? []
          if ids.count < max(last, 10) || ids.count % 10 != 0 || ids.sorted() != Array(1...ids.count) {
            faults.withLock { $0.append("\(ids.count) after \(last)") }
          }
          last = ids.count
          seenCounts.withLock { $0[reading] = last }
        }
      }
    }
    defer { isWriting.withLock { $0 = false } }
    for start in stride(from: 10, to: records.count, by: 10) {
      try writer.store(records[start..<start + 10])
      try writer.repack(ifRecentExceeds: 95, share: 0)
      // Every reader must see some of the states in between, so none can pass by never running.
      while start % 50 == 0, faults.withLock({ $0.isEmpty }), seenCounts.withLock({ $0.contains { $0 < start + 10 } }) {
        Thread.sleep(forTimeInterval: 0.001)
      }
    }
    isWriting.withLock { $0 = false }
    readers.wait()
    #expect(faults.withLock { $0 } == [])
    #expect(try reader.top(.max, in: .world).articles.count == records.count)
  }

  @Test func secondWriterIsToldWhyNot() throws {
    var impatient = PlacesDatabase.Configuration()
    impatient.busyTimeout = .zero
    let first = try scratch.database()
    let second = try PlacesDatabase(contentsOf: first.url, access: .readWrite, configuration: impatient)
    let location = Location(coordinate: Coordinate(1, 1))
    #expect(try first.write { _ in failure { try second.addLocation(location) } }?.code == .busy)
    try second.addLocation(location)
    #expect(try first.locations() == [location])
  }
}
