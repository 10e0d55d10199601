import Foundation
import PlacesCommon
import PlacesDB
import PlacesIngest
import PlacesService
import PlacesStreets

extension AnyOption {
  fileprivate static let from = TextOption(
    "from", .path(placeholder: "FILE|URL"), "A PMTiles or MBTiles file, or the address of a PMTiles file")
  fileprivate static let maximumZoom = Option.wholeNumber(
    "max-zoom", "Stop at this zoom; each one less about halves the size (default: the archive's last)")
  fileprivate static let dryRun = Flag("dry-run", "Only say the size")
}

extension Command {
  static let streets = Command(
    name: "streets", operands: "[PLACE] --from FILE|URL --output FILE",
    summary: "Cut an area's streets out of a larger archive of tiles",
    details: """
      It says the size first. Of an archive on a server, little more is read than is kept. `serve --tiles` and \
      `site --tiles` take the result. \(Help.place) Only a name needs a database.

        placesdb streets Rome --radius 5km --from https://example.org/planet.pmtiles --output rome.pmtiles
        placesdb streets --along hike.gpx --from austria.mbtiles --output hike.pmtiles
      """,
    options: [.from, .output.described(as: "The PMTiles file to write")] + ChosenArea.options + [
      .countries.described(as: "Boxes around these countries"), .maximumZoom, .dryRun,
      .sample.described(as: "Write a model-written sketch of Amsterdam instead"),
      .languages.described(as: "The wikis to look a name up in"), .database,
    ]
  ) { invocation in
    let options = invocation.options
    try invocation.allowOne(of: .from, .sample)
    guard options.has(.from) || options[.sample] else { throw UsageError("--from FILE|URL is missing") }
    let output = try invocation.outputFile(sparing: options[.from])
    guard options[.dryRun] || output?.pathExtension.lowercased() == "pmtiles" else {
      throw UsageError("--output needs the name of a file that ends in .pmtiles")
    }
    let chosen = try ChosenArea(invocation)
    let countries = try options[.countries] ?? []
    guard !chosen.isEverywhere || !countries.isEmpty || options[.sample] || options.has(.maximumZoom) else {
      throw UsageError("the PLACE or the area to cut is missing")
    }
    let areas = try chosen.resolve(with: LazyResolver(invocation).resolve).area.narrowed(to: countries)
    let lastZoom = try min(options[.maximumZoom] ?? .max, MapTile.zooms.upperBound)

    try await runBlocking { display in
      let write = { (archive: any TileArchive) in
        let cut = try StreetCut(from: archive, touching: areas, zooms: 0...lastZoom)
        try Self.write(cut, to: options[.dryRun] ? nil : output, showing: display)
      }
      guard let source = options[.from] else { return try write(SampleStreets()) }
      try withTileArchive(at: source, notify: display.say, write)
    }
    return .done
  }

  private static func write(_ cut: StreetCut, to output: URL?, showing display: ProgressDisplay) throws {
    let size = try cut.fileByteCount().byteText
    display.say("\(cut.summary): \(size).")
    guard let output else { return }
    try cut.write(to: output, report: ProgressDisplay.ofStreets())
    display.say("Wrote \(size) to \(output.relativePath) in \(display.elapsedText).")
  }
}

extension StreetCut {
  /// As `The streets are 120 tiles, of zooms 0 to 15`.
  var summary: String {
    "The streets are \(tileCount.counting("tile")), of zooms \(tileSet.zooms.lowerBound) to \(tileSet.zooms.upperBound)"
  }
}

extension ProgressDisplay {
  /// Shows how much of the streets has been read. Its estimate counts from now.
  static func ofStreets() -> (Double) -> Void {
    let display = ProgressDisplay()
    return { display.show(IngestProgress(.reading, subject: "streets", fraction: $0)) }
  }
}
