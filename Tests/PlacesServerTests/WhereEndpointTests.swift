import PlacesDB
import PlacesTestSupport
import Testing

struct WhereEndpointTests {
  @Test func serverNamesAndFiltersByCountry() throws {
    let served = try Served()
    #expect(try served.json("/v1/where?lat=45.52&lon=-122.68")["region"].string == "US-OR")
    #expect(try served.json("/v1/where?place=52.35,4.83")["country_name"].string == "Netherlands")
    #expect(try served.client.get("/v1/where").status == 400)
    #expect(try Set(served.json(Served.near + "&country=NL")["articles"].strings("country")) == ["NL"])
    #expect(try served.json(Served.near + "&country=Belgium")["articles"].elements.isEmpty)
  }
}
