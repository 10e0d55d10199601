import PlacesDB
import PlacesExport

/// One request to the Action API: its parameters, which of them some module has used, and its warnings so far.
final class ActionRequest {
  let wiki: StoredWiki
  let database: PlacesDatabase
  /// What `max` stands for.
  let maximumLimit: Int
  var format = ActionFormat()
  /// The modules whose limit was `max`.
  var maximisedModules: [String] = []
  private(set) var warnings: [ActionMessage] = []

  private let names: [String]
  private let values: [String: String]
  private var usedNames: Set<String> = []

  /// Of two with one name, the later counts.
  init(_ fields: [Request.Field], to wiki: StoredWiki, in database: PlacesDatabase, maximumLimit: Int) {
    self.wiki = wiki
    self.database = database
    self.maximumLimit = maximumLimit
    names = fields.map(\.name).filter { !$0.isEmpty }.distinct(by: \.self)
    values = Dictionary(fields.map { ($0.name, $0.value) }) { $1 }
  }

  var filter: Filter { Filter(languages: [wiki.wiki.name]) }

  func module(_ path: String, prefix: String = "") -> ActionModule {
    ActionModule(request: self, path: path, prefix: prefix)
  }

  /// A generator's parameters have a `g` before the module's own prefix.
  func module(_ query: QueryModule, asGenerator: Bool = false) -> ActionModule {
    module(query.path, prefix: (asGenerator ? "g" : "") + query.prefix)
  }

  func use(_ name: String) -> String? {
    usedNames.insert(name)
    return values[name]
  }

  func warn(_ warning: ActionMessage) {
    if !warnings.contains(where: { $0.text == warning.text }) { warnings.append(warning) }
  }

  func warnOfUnusedParameters() {
    let unused = names.filter { !usedNames.contains($0) }
    guard !unused.isEmpty else { return }
    let text = "Unrecognized parameter\(unused.count == 1 ? "" : "s"): \(unused.joined(separator: ", "))."
    module("main").warn("unrecognizedparams", text)
  }
}

extension Article {
  var actionMembers: JSON.Members { ["pageid": JSON(actionPageID), "ns": JSON(0), "title": JSON(title)] }
}
