import PlacesFormats

extension Command {
  static let completions = Command(
    name: "completions", operands: "bash|zsh|fish",
    summary: "Print a script that completes commands and options in your shell",
    details: """
      Add the line for your shell to its start-up file:
        eval "$(placesdb completions bash)"
        eval "$(placesdb completions zsh)"      # after compinit
        placesdb completions fish | source
      """, verbs: ["bash", "zsh", "fish"], options: []
  ) { invocation in
    switch invocation.phrase {
    case "bash": try Terminal.print(Completions.bash)
    case "zsh": try Terminal.print(Completions.zsh)
    case "fish": try Terminal.print(Completions.fish)
    default: throw UsageError("name a shell: bash, zsh or fish")
    }
    return .done
  }
}

private enum Completions {
  static var bash: String {
    let cases = Command.all.flatMap { command in
      let values = command.options.compactMap { option -> String? in
        let pattern = "    '\(command.name) \(option.flag)')"
        return switch option.value {
        case .none: nil
        case .text, .distance: "\(pattern) words='' ;;"
        case .path: "\(pattern) words=''; files=1 ;;"
        case .choice(let choices): "\(pattern) words='\(choices.joined(separator: " "))' ;;"
        }
      }
      let words = (command.verbs + (command.options + [.showHelp]).map(\.flag)).joined(separator: " ")
      return values + ["    '\(command.name) '*) words='\(words)'\(command.takesFiles ? "; files=1" : "") ;;"]
    }
    return """
      _placesdb() {
        local word=${COMP_WORDS[COMP_CWORD]} files='' words='\(Command.all.map(\.name).joined(separator: " ")) --help --version'
        [ "$COMP_CWORD" -gt 1 ] && case "${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD-1]}" in
      \(cases.joined(separator: "\n"))
        esac
        if [ -n "$files" ] && [ "${word:0:1}" != - ]; then
          compopt -o default 2>/dev/null
          COMPREPLY=()
        else
          COMPREPLY=($(compgen -W "$words" -- "$word"))
        fi
      }
      complete -F _placesdb placesdb

      """
  }

  static var zsh: String {
    let cases = Command.all.map { command in
      let options = (command.options + [.showHelp]).map { option in
        let action =
          switch option.value {
          case .none: ""
          case .text, .distance: ":value: "
          case .path: ":file:_files"
          case .choice(let choices): ":value:(\(choices.joined(separator: " ")))"
          }
        return "\(option.flag)\(action.isEmpty ? "" : "=")[\(option.help.filter { $0 != "[" && $0 != "]" })]\(action)"
      }
      let operands = command.takesFiles ? "*:file:_files" : "*:operand:(\(command.verbs.joined(separator: " ")))"
      return "    \(command.name)) _arguments \((options + [operands]).map(\.shellQuoted).joined(separator: " ")) ;;"
    }
    return """
      #compdef placesdb
      _placesdb() {
        if (( CURRENT == 2 )); then
          local -a subcommands=(\(Command.all.map { "\($0.name):\($0.summary)".shellQuoted }.joined(separator: " ")))
          _describe command subcommands
          return
        fi
        shift words
        (( CURRENT-- ))
        case $words[1] in
      \(cases.joined(separator: "\n"))
        esac
      }
      if [[ $funcstack[1] == _placesdb ]]; then _placesdb; else compdef _placesdb placesdb; fi

      """
  }

  static var fish: String {
    let lines = Command.all.flatMap { command in
      let prefix = "complete -c placesdb -n '__fish_seen_subcommand_from \(command.name)'"
      let options = (command.options + [.showHelp]).map { option in
        let value =
          switch option.value {
          case .none: ""
          case .text, .distance: " -x"
          case .path: " -r -F"
          case .choice(let choices): " -x -a '\(choices.joined(separator: " "))'"
          }
        return "\(prefix) -l \(option.name)\(value) -d \(option.help.shellQuoted)"
      }
      return [
        "complete -c placesdb -n __fish_use_subcommand -a \(command.name) -d \(command.summary.shellQuoted)",
        "\(prefix) \(command.takesFiles ? "-F" : "-a '\(command.verbs.joined(separator: " "))'")",
      ] + options
    }
    return (["complete -c placesdb -f"] + lines).joined(separator: "\n") + "\n"
  }
}
