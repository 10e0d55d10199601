import PlacesExport

enum Help {
  private struct Definition {
    let term: String
    let meaning: String
  }

  private static let width = 100

  static let place = """
    A PLACE is coordinates (52.35 4.83, or degrees and minutes), a stored location's name, an article's name, a geo: URI, \
    a wikipedia://places link, or the URL of an article or a map.
    """

  static var overview: String {
    """
    placesdb finds the top Wikipedia articles near a place, offline.

    Usage: placesdb COMMAND [OPTIONS]

    \(columns(Command.all.map { Definition(term: $0.name, meaning: $0.summary) }))

    Start with:
      placesdb ingest
      placesdb near 52.35 4.83 --radius 10km
      placesdb serve --open

    `placesdb COMMAND --help` explains a command, and `placesdb --version` gives the version.
    Exit status: 0 done, 1 failed, 2 wrong usage, 3 an ingest left part of its work undone.

    """
  }

  static func page(for command: Command) -> String {
    let usage = ["Usage: placesdb", command.name, command.operands, "[OPTIONS]"].filter { !$0.isEmpty }.joined(
      separator: " ")
    let details = command.details.split(separator: "\n", omittingEmptySubsequences: false)
      .map { $0.hasPrefix("  ") ? String($0) : String($0).wrapped(to: width) }.joined(separator: "\n")
    let options =
      "Options:\n" + columns((command.options + [.showHelp]).map { Definition(term: $0.usage, meaning: $0.help) })
    return [command.summary + ".", usage, details, options].filter { !$0.isEmpty }.joined(separator: "\n\n") + "\n"
  }

  private static func columns(_ rows: [Definition]) -> String {
    let indent = String(repeating: " ", count: (rows.map(\.term.count).max() ?? 0) + 4)
    return rows.map { row in
      "  " + row.term + indent.dropFirst(row.term.count + 2)
        + row.meaning.wrapped(to: width - indent.count).replacing("\n", with: "\n" + indent)
    }.joined(separator: "\n")
  }
}
