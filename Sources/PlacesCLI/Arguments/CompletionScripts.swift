import PlacesService

/// The completion script for each shell, from the declarations of the commands.
enum CompletionScripts {
  static var bash: String {
    let cases = Command.all.flatMap { command in
      let values = command.options.compactMap { option -> String? in
        let pattern = "    '\(command.name) \(option.flag)')"
        return switch option.syntax {
        case .none: nil
        case .text, .optionalText, .wholeNumber, .count, .distance: "\(pattern) words='' ;;"
        case .place: "\(pattern) words=''; places=1 ;;"
        case .list(let choices):
          "\(pattern) words='\(choices.joined(separator: " "))'; earlier=${word%\"${word##*,}\"} ;;"
        case .path: "\(pattern) words=''; files=1 ;;"
        case .choice(let choices): "\(pattern) words='\(choices.joined(separator: " "))' ;;"
        }
      }
      let words = (command.verbs + (command.options + [.showHelp]).map(\.flag)).joined(separator: " ")
      let operands = command.takesFiles ? "; files=1" : command.takesPlace ? "; places=1" : ""
      return values + ["    '\(command.name) '*) words='\(words)'\(operands) ;;"]
    }
    return """
      _placesdb() {
        local word=${COMP_WORDS[COMP_CWORD]} files='' places='' earlier='' name index db=()
        local words='\(Command.all.map(\.name).joined(separator: " ")) --help --version'
        [ "$COMP_CWORD" -gt 1 ] && case "${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD-1]}" in
      \(cases.joined(separator: "\n"))
        esac
        if [ -n "$files" ] && [ "${word:0:1}" != - ]; then
          compopt -o default 2>/dev/null
          COMPREPLY=()
        else
          COMPREPLY=($(compgen -P "$earlier" -W "$words" -- "${word#"$earlier"}"))
        fi
        [ -n "$places" ] && [ "${word:0:1}" != - ] || return 0
        for index in "${!COMP_WORDS[@]}"; do
          [ "${COMP_WORDS[index]}" = --db ] && db=(--db "${COMP_WORDS[index+1]/#\\~/$HOME}")
        done
        while IFS= read -r name; do
          printf -v name %q "$name"
          [[ $name == "$word"* ]] && COMPREPLY+=("$name")
        done < <(placesdb completions locations "${db[@]}" 2>/dev/null)
      }
      complete -F _placesdb placesdb

      """
  }

  static var zsh: String {
    let cases = Command.all.map { command in
      let options = (command.options + [.showHelp]).map { option in
        let action =
          switch option.syntax {
          case .none: ""
          case .text, .optionalText, .wholeNumber, .count, .distance: ":value: "
          case .place: ":place:_placesdb_locations"
          case .list(let choices): ":list:_values -s , list \(choices.joined(separator: " "))"
          case .path: ":file:_files"
          case .choice(let choices): ":value:(\(choices.joined(separator: " ")))"
          }
        return
          "\(option.syntax == .place ? "*" : "")\(option.flag)\(action.isEmpty ? "" : "=")[\(option.help.filter { $0 != "[" && $0 != "]" })]\(action)"
      }
      let verbs = command.verbs.joined(separator: " ")
      let words = command.takesPlace ? "*:place:{_placesdb_locations \(verbs)}" : "*:operand:(\(verbs))"
      let operands = command.takesFiles ? "*:file:_files" : words
      return "    \(command.name)) _arguments \((options + [operands]).map(\.shellQuoted).joined(separator: " ")) ;;"
    }
    return """
      #compdef placesdb
      _placesdb_locations() {
        local db=${opt_args[--db]}
        local -a names=(${(f)"$(placesdb completions locations ${db:+--db=${(Q)db/#\\~/$HOME}} 2>/dev/null)"})
        [[ $1 == -* ]] || names+=($@)
        compadd -a names
      }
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
          switch option.syntax {
          case .none: ""
          case .text, .optionalText, .wholeNumber, .count, .distance: " -x"
          case .place: " -x -a '(__placesdb_locations)'"
          case .list(let choices): " -x -a '(__placesdb_list \(choices.joined(separator: " ")))'"
          case .path: " -r -F"
          case .choice(let choices): " -x -a '\(choices.joined(separator: " "))'"
          }
        return "\(prefix) -l \(option.name)\(value) -d \(option.help.shellQuoted)"
      }
      let operands = command.verbs + (command.takesPlace ? ["(__placesdb_locations)"] : [])
      return [
        "complete -c placesdb -n __fish_use_subcommand -a \(command.name) -d \(command.summary.shellQuoted)",
        "\(prefix) \(command.takesFiles ? "-F" : "-a '\(operands.joined(separator: " "))'")",
      ] + options
    }
    let functions = """
      function __placesdb_locations
        set -l words (commandline -opc)
        set -l index (contains -i -- --db $words); and set -l db --db $words[(math $index + 1)]
        placesdb completions locations $db 2>/dev/null
      end
      function __placesdb_list
        set -l earlier (commandline -ct | string replace -r -- '^--[^=]*=' '' | string match -r '.*,')
        printf '%s\\n' "$earlier"$argv
      end
      """
    return ([functions, "complete -c placesdb -f"] + lines).joined(separator: "\n") + "\n"
  }
}
