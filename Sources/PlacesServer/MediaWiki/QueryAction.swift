import PlacesDB
import PlacesExport

/// `action=query`: runs the lists, the generator, the properties and the meta modules that a request names.
///
/// Properties always come whole, so only a search continues.
final class QueryAction {
  private static let noGenerator = "-"

  private let request: ActionRequest
  private let module: ActionModule
  private var query: JSON.Members = [:]
  /// The list and the generator of `search` share this member.
  private var searchInfo: JSON?
  private var offsets: JSON.Members = [:]
  /// The two halves of `continue`: the generator's parameter that has more, and the modules that have none.
  private var generatorState = noGenerator
  private var finishedModules: [String] = []

  init(_ request: ActionRequest) {
    self.request = request
    module = request.module("query")
  }

  func run() throws -> JSON.Members {
    let earlier = try readContinuation()
    finishedModules = earlier?.finished ?? []
    try addPages(isGeneratorFinished: earlier?.generator == Self.noGenerator)
    for submodule in try module.submodules(of: .list) + module.submodules(of: .meta) { try add(submodule) }
    query.add("searchinfo", searchInfo)

    var answer: JSON.Members = ["batchcomplete": request.format.yes]
    if !offsets.isEmpty {
      offsets.add("continue", JSON(generatorState + "||" + finishedModules.joined(separator: "|")))
      answer.add("continue", JSON(offsets))
    }
    if !query.isEmpty { answer.add("query", JSON(query)) }
    var limits: JSON.Members = [:]
    for name in request.maximisedModules.distinct(by: \.self) { limits.add(name, JSON(request.maximumLimit)) }
    if !limits.isEmpty { answer.add("limits", JSON(limits)) }
    return answer
  }

  private struct Continuation {
    let generator: String
    let finished: [String]
  }

  private func readContinuation() throws -> Continuation? {
    guard let text = module.text("continue"), !text.isEmpty else { return nil }
    let halves = text.split(separator: "||", omittingEmptySubsequences: false)
    guard halves.count == 2 else {
      throw module.error(
        "badcontinue", "Invalid continue param. You should pass the original value returned by the previous query.")
    }
    return Continuation(generator: String(halves[0]), finished: halves[1].split(separator: "|").map(String.init))
  }

  /// A module that has finished still reads its parameters, which are sent again.
  private func add(_ submodule: QueryModule) throws {
    var members: JSON.Members
    var search: (any ContinuingSearch)?
    switch submodule {
    case .geosearch:
      members = try GeosearchModule(request, asGenerator: false).list()
    case .search:
      search = try SearchModule(request, asGenerator: false)
      members = search?.list() ?? [:]
    case .prefixsearch:
      search = try PrefixSearchModule(request.module(.prefixsearch))
      members = search?.list() ?? [:]
    case .siteinfo:
      members = try SiteInfo(request).members()
    default:
      members = try UserInfo(request).members()
    }
    guard !finishedModules.contains(submodule.rawValue) else { return }
    query += members
    searchInfo = try search?.info() ?? searchInfo
    if let offset = search?.nextOffset {
      offsets.add(submodule.prefix + "offset", JSON(offset))
    } else {
      finishedModules.append(submodule.rawValue)
    }
  }

  private func addPages(isGeneratorFinished: Bool) throws {
    var pages = try PageSet(namedIn: module)
    var search: (any ContinuingSearch)?
    switch module.text("generator") {
    case nil:
      break
    case "geosearch":
      pages = try GeosearchModule(request, asGenerator: true).pages()
    case "search":
      search = try SearchModule(request, asGenerator: true)
    case "prefixsearch":
      search = try PrefixSearchModule(request.module(.prefixsearch, asGenerator: true))
    case let name?:
      throw module.error("badgenerator", "Unknown \"generator=\(name)\".")
    }
    let properties = try PageProperties(request)
    let listsIDs = module.has("indexpageids")
    guard !isGeneratorFinished else { return }
    if let search {
      pages = search.pages()
      searchInfo = try search.info()
    }
    if let offset = search?.nextOffset {
      generatorState = search is SearchModule ? "gsroffset" : "gpsoffset"
      offsets.add(generatorState, JSON(offset))
    }
    query += try pages.members(in: request.format, listsIDs: listsIDs, describing: properties.members(of:))
  }
}
