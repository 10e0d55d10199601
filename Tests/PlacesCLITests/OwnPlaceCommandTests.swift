import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct OwnPlaceCommandTests {
  @Test func positionPicksAmongNamesakes() throws {
    let shell = try Shell()
    try shell.run("import -", input: "title,lat,lon\nStarbucks,52.37,4.89\nStarbucks,52.36,4.88\nStarbucks,-1,-2\n")
    #expect(try shell.run("saved add Starbucks", status: 1).errors.contains("as in 'Starbucks (-1, -2)'"))
    #expect(try shell.answer("near Starbucks (-1, -2)").origin?.lon == -2)
    for position in ["(52.37, 4.89)", "(52.36, 4.88)"] { try shell.run("saved add Starbucks \(position)") }
    try shell.run("saved remove Starbucks", status: 1)
    try shell.run("saved remove Starbucks (52.36, 4.88)")
    #expect(try shell.answer("view -180,-90,180,90 --saved").articles.map(\.lat) == [52.37])

    try shell.run("remove-place Starbucks (52.37, 4.89)", status: 1)
    try shell.run("remove-place Starbucks (52.3601, 4.88)", status: 1)
    try shell.run("remove-place Starbucks (52.36, 4.88)")
    #expect(try shell.answer("view -180,-90,180,90").articles.map(\.lat) == [-1, 52.37])
  }

  @Test(arguments: [false, true]) func defaultFolderIsPrivate(existed: Bool) throws {
    var shell = try Shell()
    shell.environment["PLACESDB"] = ""
    shell.environment["XDG_DATA_HOME"] = shell.scratch.folder.path
    let folder = shell.scratch["placesdb"].path
    if existed {
      try FileManager.default.createDirectory(
        atPath: folder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o755])
    }
    try shell.run("locations add 1 2")
    #expect(try FileManager.default.attributesOfItem(atPath: folder)[.posixPermissions] as? Int == 0o700)
  }
}
