import PlacesDB
import PlacesFormats

/// `action=query`: runs the lists, the generator, the properties and the meta modules that a request names.
///
/// Properties always come whole, so only a search continues.
final class QueryAction {
  private static let noGenerator = "-"

  private let request: ActionRequest
  private let module: ActionModule
  private var query: JSON.Members = [:]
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
    let lists = try module.values("list", among: ["geosearch", "search"]) ?? []
    let metas = try module.values("meta", among: ["siteinfo", "userinfo"]) ?? []
    for name in lists + metas { try add(name) }

    var answer: JSON.Members = ["batchcomplete": request.format.yes]
    if !offsets.description.isEmpty {
      offsets.add("continue", JSON(generatorState + "||" + finishedModules.joined(separator: "|")))
      answer.add("continue", JSON(offsets))
    }
    if !query.description.isEmpty { answer.add("query", JSON(query)) }
    var limits: JSON.Members = [:]
    for name in request.maximisedModules.distinct(by: \.self) { limits.add(name, JSON(request.greatestLimit)) }
    if !limits.description.isEmpty { answer.add("limits", JSON(limits)) }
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
  private func add(_ name: String) throws {
    var members: JSON.Members
    var nextOffset: Int?
    switch name {
    case "geosearch":
      members = try GeosearchModule(request, prefix: "gs").list()
    case "search":
      let search = try SearchModule(request, prefix: "sr")
      members = try search.list()
      nextOffset = search.nextOffset
    case "siteinfo":
      members = try SiteInfo(request).members()
    default:
      request.module("query+userinfo", prefix: "ui").accept(["prop"])
      members = ["userinfo": JSON(["id": JSON(0), "name": JSON("placesdb"), "anon": request.format.yes])]
    }
    guard !finishedModules.contains(name) else { return }
    query += members
    if let nextOffset { offsets.add("sroffset", JSON(nextOffset)) } else { finishedModules.append(name) }
  }

  private func addPages(isGeneratorFinished: Bool) throws {
    var pages = try PageSet(namedIn: module)
    switch module.text("generator") {
    case nil:
      break
    case "geosearch":
      pages = try GeosearchModule(request, prefix: "ggs").pages()
    case "search":
      let search = try SearchModule(request, prefix: "gsr")
      pages = search.pages()
      if let offset = search.nextOffset {
        offsets.add("gsroffset", JSON(offset))
        generatorState = "gsroffset"
      }
    case let name?:
      throw module.error("badgenerator", "Unknown \"generator=\(name)\".")
    }
    let properties = try PageProperties(request)
    let listsIDs = module.has("indexpageids")
    guard !isGeneratorFinished else {
      offsets = [:]
      generatorState = Self.noGenerator
      return
    }
    query += try pages.members(in: request.format, listsIDs: listsIDs, describing: properties.members(of:))
  }
}
