import PlacesDB
import PlacesExport

/// `action=paraminfo`, as far as clients need it to form a query: the modules, their prefixes and their limits.
struct ParamInfoAction {
  static let actions = ["opensearch", "paraminfo", "query"]

  private let module: ActionModule

  init(_ request: ActionRequest) { module = request.module("paraminfo") }

  func run() throws -> JSON.Members {
    _ = try module.choice("helpformat", among: ["none"])
    // A plus that was not escaped has become a space.
    let paths = try module.values("modules")?.map { $0.replacing(" ", with: "+") } ?? []
    return ["paraminfo": JSON(["helpformat": JSON("none"), "modules": JSON(paths.compactMap(description))])]
  }

  private func description(ofModuleAt path: String) -> JSON? {
    let query = QueryModule.allCases.first { $0.path == path }
    guard let parameters = query.map(parameters(of:)) ?? parameters(ofTopModule: path) else {
      module.warn("paraminfo-badmodule", "There is no module \"\(path)\".")
      return nil
    }
    var members: JSON.Members = [
      "name": JSON(query?.rawValue ?? path), "path": JSON(path), "prefix": JSON(query?.prefix ?? ""),
    ]
    members.add("group", path == "main" ? nil : JSON(query?.group.rawValue ?? "action"))
    members.add("generator", query?.group == .list ? module.format.yes : module.format.no)
    members.add("parameters", JSON(parameters.map { JSON($0) }))
    return JSON(members)
  }

  private func parameters(ofTopModule name: String) -> [JSON.Members]? {
    switch name {
    case "main":
      return [Self.choice("action", among: Self.actions, pathPrefix: "")]
    case "opensearch":
      return [["name": JSON("search"), "type": JSON("string")]]
    case "paraminfo":
      return [multiple(["name": JSON("modules"), "type": JSON("string")])]
    case "query":
      func choice(_ name: String, of group: QueryModule.Group) -> JSON.Members {
        Self.choice(name, among: group.modules.map(\.rawValue), pathPrefix: "query+")
      }
      return QueryModule.Group.allCases.map { multiple(choice($0.rawValue, of: $0)) } + [
        choice("generator", of: .list), multiple(["name": JSON("titles"), "type": JSON("string")]),
        multiple(["name": JSON("pageids"), "type": JSON("integer")]),
      ]
    default:
      return nil
    }
  }

  private func parameters(of query: QueryModule) -> [JSON.Members] {
    let maximum = JSON(module.request.maximumLimit)
    var parameters: [JSON.Members] = []
    if query.hasLimit {
      parameters.append([
        "name": JSON("limit"), "type": JSON("limit"), "min": JSON(1), "max": maximum, "highmax": maximum,
      ])
    }
    if query.group == .list { parameters.append(multiple(["name": JSON("namespace"), "type": JSON("namespace")])) }
    return parameters
  }

  /// A parameter whose values are modules.
  private static func choice(_ name: String, among modules: [String], pathPrefix: String) -> JSON.Members {
    var paths: JSON.Members = [:]
    for module in modules { paths.add(module, JSON(pathPrefix + module)) }
    return ["name": JSON(name), "type": JSON(strings: modules), "submodules": JSON(paths)]
  }

  /// The parameter, as one that takes several values.
  private func multiple(_ parameter: JSON.Members) -> JSON.Members {
    let limit = JSON(ActionModule.maximumValueCount)
    var members = parameter
    members += ["multi": module.format.yes, "limit": limit, "lowlimit": limit, "highlimit": limit]
    return members
  }
}
