import Foundation
import PlacesDB
import PlacesExport

/// Words the libraries' errors and notices for the command line: only here do remedies become commands and flags.
struct Advice: Sendable {
  /// The `--db` that a suggested command has to repeat.
  var databasePath: String?
  /// The file that the route, the polygons or the places came from.
  var inputPath: String?
  /// The `--columns` that its table needs.
  var columns: String?

  private static let listedCandidateCount = 10

  func lines(for notice: Notice) -> [String] {
    guard let remedy = notice.remedy else { return [notice.message] + lines(for: notice.candidates) }
    return [notice.message + " " + sentence(for: remedy)] + (command(for: remedy).map { ["  " + $0] } ?? [])
  }

  func lines(for error: PlacesError) -> [String] {
    if case .convert(let format) = error.remedy { return [text(for: error), "  " + format.conversion(of: error.file)] }
    let commandLines = error.remedy.flatMap(command).map { ["  " + $0] } ?? []
    return [text(for: error)] + commandLines + lines(for: error.candidates)
  }

  /// An error's message with its advice, which leads to the candidates if there are any.
  func text(for error: PlacesError) -> String {
    let cause = (error.option.map { "--\($0): " } ?? "") + error.placedReason
    if error.code == .ambiguous {
      guard Set(error.candidates.map(\.name)).count == 1 else {
        return cause + ". Give the exact name or the coordinates:"
      }
      guard let place = error.candidates.lazy.compactMap(\.article).first else {
        return cause + ". Give the coordinates:"
      }
      return cause + ". Add the position, as in '\(place.location.nameAndPosition)':"
    }
    return cause
      + (error.remedy.map { ". " + sentence(for: $0) } ?? (error.candidates.isEmpty ? "" : ". Did you mean:"))
  }

  private func lines(for candidates: [PlacesError.Candidate]) -> [String] {
    guard !candidates.isEmpty else { return [] }
    let grid = TextGrid(columns: ["Name": .left, "Kind": .left, "Position": .left, "Description": .elastic])
    let rows = candidates.prefix(Self.listedCandidateCount).map { candidate in
      [
        "  " + candidate.name, candidate.article?.kind?.rawValue, candidate.coordinate.description,
        candidate.article?.description,
      ]
    }
    let lines = grid.render(rows, width: Terminal.width(of: STDERR_FILENO)).split(separator: "\n").dropFirst().map(
      String.init)
    let restCount = candidates.count - rows.count
    return lines + (restCount > 0 ? ["  and \(restCount.grouped) more"] : [])
  }

  private func sentence(for remedy: Remedy) -> String {
    switch remedy {
    case .createDatabase: "Make one with `placesdb ingest` or `placesdb import`."
    case .useOtherDatabase: "Name another database with --db."
    case .useOtherWikiName: "Add it beside them with --wiki NAME, or name another database with --db."
    case .useOtherPort: "Choose another with --port; 0 takes any free one."
    case .supplyLeaflet: "Install libjs-leaflet, or set PLACESDB_LEAFLET to the folder that has leaflet.js."
    case .narrowSite: "Take a smaller area, or fewer articles with --top or --sights."
    case .cutStreets: "`placesdb streets --from` cuts a file out of an archive on a server."
    case .namePlace: "Name a place, as in `placesdb near 52.35 4.83`."
    case .nameLanguage: "--lang sets that."
    case .nameList: "Say which with --list."
    case .giveEndpoint: "Give one with --api."
    case .giveContact: "Give one with --contact or PLACESDB_CONTACT."
    case .useDumps: "`placesdb import --download` does that."
    case .insist: "--force imports it all the same."
    case .readAsRoute: "For a route, use `along` or `ingest --along`."
    case .readAsFeed: "For a list of places, use --feed."
    case .readAsPolygons: "For polygons, use `within` or `ingest --within`."
    case .nameColumns(let choices) where !choices.isEmpty:
      "Say which with " + choices.map { "--columns " + $0.shellQuoted }.joined(separator: " or ")
    case .convert(let format): format.instruction
    case .nameColumns:
      "--columns says which is which, as name,lat,lon or lat=Y,lon=3. A list of names has one on each line, and no more."
    case .fetchText: "`placesdb ingest --extracts` fetches them."
    case .askForFewer: "Lower --limit, or choose another --format."
    case .matchText: "For anything finer, use --kind or --match."
    case .limitRadius: "--radius limits it."
    case .upgrade: "`placesdb upgrade` does that once and for all."
    case .includeOwnPlaces: "--own puts what is yours in too."
    case .removeOwnPlaces: "--own removes the rows of your tables too."
    case .seeContents: "`placesdb info` shows what that is."
    case .fetch: "To fetch it:"
    case .fetchAroundEach: inputPath == "-" ? "To fetch them, send the same places to:" : "To fetch them:"
    }
  }

  private func command(for remedy: Remedy) -> String? {
    switch remedy {
    case .fetch(let area, let languages):
      ingestCommand(arguments(for: area), languages: languages)
    case .fetchAroundEach(let radius, let languages):
      // A plain ingest would fetch the default feed besides the stored locations.
      (inputPath == nil ? shellCommand(["locations", "--format", "json"]) + " | " : "")
        + ingestCommand(
          ["--feed", inputPath ?? "-"] + (columns.map { ["--columns", $0] } ?? []) + radiusArguments(radius.meters),
          languages: languages)
    case .convert(let format):
      format.conversion(of: inputPath)
    default:
      nil
    }
  }

  private func ingestCommand(_ arguments: [String], languages: [String]) -> String {
    shellCommand(["ingest"] + arguments + (languages.isEmpty ? [] : ["--lang", languages.joined(separator: ",")]))
  }

  private func shellCommand(_ arguments: [String]) -> String {
    var words = ["placesdb"] + arguments
    if let databasePath { words += ["--db", databasePath] }
    return words.map(\.shellQuoted).joined(separator: " ")
  }

  private func arguments(for area: Area) -> [String] {
    if let circle = area.circle {
      return [circle.center.latitude.plainText, circle.center.longitude.plainText] + radiusArguments(circle.radius)
    }
    if area.boundary != nil, let inputPath { return ["--within", inputPath] }
    if let corridor = area.corridor, let inputPath { return ["--along", inputPath] + radiusArguments(corridor.radius) }
    if let corridor = area.corridor, let stops = corridor.route.segments.first {
      return stops.flatMap { ["--via", "\($0.latitude.plainText),\($0.longitude.plainText)"] }
        + radiusArguments(corridor.radius)
    }
    return ["--bbox", area.shape.bounds.description]
  }

  /// Rounded up.
  private func radiusArguments(_ meters: Double) -> [String] {
    let whole = min(meters, 4e7).rounded(.up)
    let isRound = whole >= 1000 && whole.truncatingRemainder(dividingBy: 100) == 0
    return ["--radius", isRound ? "\((whole / 1000).plainText)km" : "\(whole.plainText)m"]
  }
}

extension String {
  /// As one word of a shell command.
  var shellQuoted: String {
    let isPlain = !isEmpty && utf8.allSatisfy { $0 < 128 && (isalnum(Int32($0)) != 0 || "-_./,:@=".utf8.contains($0)) }
    return isPlain ? self : "'" + replacingOccurrences(of: "'", with: "'\\''", options: .literal) + "'"
  }
}
