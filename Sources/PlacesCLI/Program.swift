import Foundation
import PlacesCommon
import PlacesDB
import PlacesIngest
import PlacesService

@main
enum Program {
  static func main() async {
    Connection.disableMemoryStatistics()
    // A closed pipe or a limit on file size then comes back as an error from the call that met it.
    for number in [SIGPIPE, SIGXFSZ] { signal(number, SIG_IGN) }
    exit(await run(Array(CommandLine.arguments.dropFirst())).rawValue)
  }

  private static func run(_ arguments: [String]) async -> ExitStatus {
    // `--db` belongs to every command, so it may come before the command's name.
    let leading = arguments.first == "--db" ? 2 : arguments.first?.hasPrefix("--db=") == true ? 1 : 0
    let isHelpCommand = arguments.first == "help"
    let words = arguments.dropFirst(isHelpCommand ? 1 : leading)
    let command = Command.all.first { $0.name == words.first }
    let flags = words.prefix { $0 != "--" }
    var advice = Advice()
    do {
      if flags.contains("--version") {
        try Terminal.print("placesdb \(ThisRelease.version)\n")
      } else if isHelpCommand || flags.contains("--help") || flags.contains("-h"),
        command != nil || words.first?.hasPrefix("-") != false
      {
        try Terminal.print(command.map(Help.page) ?? Help.overview)
      } else if let command {
        let invocation = try Invocation(arguments.prefix(leading) + words.dropFirst(), for: command)
        advice = invocation.advice()
        return try await command.run(invocation)
      } else if let name = words.first {
        let hint = Command.guess(for: name).map { "; did you mean \($0)?" }
        throw UsageError("there is no command '\(name)'\(hint ?? "")")
      } else {
        Terminal.send(Help.overview)
        return .wrongUsage
      }
      return .done
    } catch {
      return report(error, of: command, with: advice)
    }
  }

  private static func report(_ error: any Error, of command: Command?, with advice: Advice) -> ExitStatus {
    // A reader that has had enough, such as `head`, is no failure.
    if error is ClosedPipe { return .done }
    if error is CancellationError {
      Terminal.say("Stopped. Nothing was written.")
      return .failed
    }
    let failure = error as? PlacesError
    let lines = failure.map(advice.lines) ?? ["\(error)"]
    for line in ["placesdb: " + lines[0]] + lines.dropFirst() { Terminal.say(line) }
    guard error is UsageError || failure?.option != nil || failure?.remedy == .namePlace else { return .failed }
    Terminal.say("See `placesdb \(command.map { $0.name + " " } ?? "")--help`.")
    return .wrongUsage
  }
}
