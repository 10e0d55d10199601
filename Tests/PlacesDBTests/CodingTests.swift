import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct CodingTests {
  private func roundTrip<Value: Codable>(_ value: Value) throws -> Value {
    try JSONDecoder().decode(Value.self, from: JSONEncoder().encode(value))
  }

  private func decode<Value: Decodable>(_ type: Value.Type, _ json: String) throws -> Value {
    try JSONDecoder().decode(type, from: Data(json.utf8))
  }

  @Test func valuesComeBackEqual() throws {
    let filter = try Filter(
      text: "a", kinds: [.museum], excludedKinds: [.event], types: ["city"], excludedTypes: ["edu"],
      maximumDim: Distance(meters: 5), countries: [Country("NL")], savedOnly: true, lists: ["Rome"],
      languages: ["da", "en"])
    let location = Location(name: "Home", coordinate: Synthetic.london)
    let box = try BoundingBox(west: 170, south: -5, east: -170, north: 5)
    #expect(try roundTrip(filter) == filter && roundTrip(location) == location && roundTrip(box) == box)
    #expect(try decode(Filter.self, #"{"kinds": ["park"]}"#) == Filter(kinds: [.park]))
  }

  @Test func articlesComeBackEqual() throws {
    var records = Synthetic.articles(200)
    for index in records.indices {
      records[index].fetchedAt = Timestamp(milliseconds: 1_700_000_000_000 + index * 7)
      records[index].givenKind = index.isMultiple(of: 3) ? GivenKind(.park, from: .table) : nil
      records[index].thumbnail = "https://media.invalid/\(index).png"
    }
    let scratch = Scratch()
    let places = try scratch.database()
    try places.pack(records)
    let site = Wiki(name: "club", server: "https://club.invalid", articlePath: "/w/$1", licence: nil, licenceURL: nil)
    let articles = try places.allArticles() + [Article(title: "Hut", coordinate: Synthetic.london, wiki: site)]
    #expect(try roundTrip(articles) == articles)
  }

  @Test func valuesOutOfRangeAreRefused() {
    #expect(throws: DecodingError.self) { try decode(Coordinate.self, #"{"lat": 91, "lon": 0}"#) }
    #expect(throws: DecodingError.self) {
      try decode(BoundingBox.self, #"{"west": 0, "south": 2, "east": 1, "north": 1}"#)
    }
    #expect(throws: DecodingError.self) { try decode(Filter.self, #"{"maximum_dim_m": -1}"#) }
    #expect(throws: DecodingError.self) { try decode(Filter.self, #"{"countries": ["Atlantis"]}"#) }
  }
}
