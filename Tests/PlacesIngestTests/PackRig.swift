import PlacesDB
import PlacesIngest
import PlacesTestSupport
import Testing

/// A publisher who has fetched a province, and a user's phone, which is empty.
struct PackRig {
  static let town = Area.circle(around: Rig.home, radius: Distance(kilometers: 2))
  static let region = Area.circle(around: Rig.home, radius: Distance(kilometers: 5))
  static let province = Area.box(BoundingBox(validWest: 4.9, south: 51.94, east: 5.1, north: 52.06))

  let publisher: Rig
  let phone: PlacesDatabase

  init() async throws {
    publisher = try Rig(count: 300)
    publisher.wiki.change { state in
      for index in state.pages.indices {
        state.pages[index].image = "\(index).png"
        state.pages[index].thumbnail = "https://wiki.invalid/\(index).png"
      }
      state.otherNames[1] = ["First"]
    }
    phone = try publisher.scratch.database(named: "phone.db")
    try await fetch(Self.province, into: publisher.places)
  }

  func fetch(_ area: Area, into places: PlacesDatabase) async throws {
    var request = IngestRequest.area(area)
    request.refreshes = true
    request.introductions = .max
    request.pictures = 20
    publisher.clock.sleep(seconds: 60)
    #expect(
      try await Ingester(database: places, configuration: publisher.configuration).ingest(request).shortfalls == [])
  }

  func pack(of area: Area, filter: Filter = Filter(), named name: String) throws -> URL {
    try publisher.places.writePack(of: area, filter: filter, to: publisher.scratch[name])
    return publisher.scratch[name]
  }

  @discardableResult
  func install(_ pack: URL) throws -> InstallSummary {
    try phone.installPack(at: pack, mayRemoveMost: false, now: publisher.clock.now) { _ in }
  }
}
