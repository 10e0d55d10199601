import PlacesDB
import PlacesTestSupport
import Testing

/// One placesdb ingests from another that serves an imported table.
struct RelayTests {
  @Test(arguments: [",", "7,"]) func coverageStaysUnknownAndTheSavedPlaceStays(pageIDCell: String) throws {
    let source = try Shell()
    let header = "page_id,title,lat,lon,links\n"
    try source.run("import -", input: header + "\(pageIDCell)Alpha,52.35,4.83,5\n,Beta,52.36,4.83,3\n")
    let server = try RunningServer(in: source)
    var copy = try Shell()
    copy.environment["PLACESDB_API"] = server.url + "w/api.php"
    try copy.run("ingest 52.35 4.83")
    try copy.run("saved add Alpha")
    #expect(try copy.answer("near 52.35 4.83").coverage == "unknown")

    try source.run("import -", input: header + "\(pageIDCell)Gamma,52.34,4.83,9\n")
    try source.run("remove-place Beta")
    try copy.run("ingest 52.35 4.83 --refresh")
    let answer = try copy.answer("near 52.35 4.83")
    #expect(answer.coverage == "unknown" && answer.articles.map(\.title) == ["Gamma", "Alpha"])
    #expect(try copy.answer("near 52.35 4.83 --saved").articles.map(\.title) == ["Alpha"])
    withExtendedLifetime(server) {}
  }
}
