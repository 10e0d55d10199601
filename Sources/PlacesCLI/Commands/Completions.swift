import PlacesCommon
import PlacesDB
import PlacesService

extension Command {
  static let completions = Command(
    name: "completions", operands: "bash|zsh|fish",
    summary: "Print a script that completes commands, options, kinds and locations",
    details: """
      Add the line for your shell to its start-up file:
        eval "$(placesdb completions bash)"
        eval "$(placesdb completions zsh)"      # after compinit
        placesdb completions fish | source

      The scripts ask `placesdb completions locations` for the names of the stored locations.
      """, verbs: ["bash", "zsh", "fish"], options: [.database]
  ) { invocation in
    switch invocation.phrase {
    case "bash": try Terminal.print(CompletionScripts.bash)
    case "zsh": try Terminal.print(CompletionScripts.zsh)
    case "fish": try Terminal.print(CompletionScripts.fish)
    case "locations":
      let names = try PlacesDatabase(contentsOf: invocation.databaseURL).locations().compactMap(\.name)
      try Terminal.print(names.map { $0.printable + "\n" }.joined())
    default: throw UsageError("name a shell: bash, zsh or fish")
    }
    return .done
  }
}
