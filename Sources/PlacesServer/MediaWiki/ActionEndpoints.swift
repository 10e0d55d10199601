import PlacesDB
import PlacesExport

// MediaWiki's Action API, as far as a database of places can answer it.

extension Endpoint {
  static let mediaWiki = ["GET", "POST"].flatMap { method in
    [
      action(by: method, at: "/w/api.php", of: "the database's first wiki"),
      action(by: method, at: "/\(wikiPlaceholder)/w/api.php", of: "one wiki"),
    ]
  }

  private static func action(by method: String, at path: String, of wiki: String) -> Endpoint {
    Endpoint(
      method: method, path: path, summary: "MediaWiki's action=query and action=opensearch, for \(wiki)",
      body: method == "POST" ? "More parameters" : nil, contents: [.json("MediaWiki")], readsOwnParameters: true
    ) { call in
      let wiki = try call.database.readCached { snapshot in
        try call.wikiName.map(snapshot.stored) ?? snapshot.wikis.first
      }
      guard let wiki else { throw PlacesError(.missingDatabase, "the database has no wiki yet") }
      let form = try call.request.postedFields()
      let request = ActionRequest(
        call.request.fields + form, to: wiki, in: call.database, maximumLimit: call.site.limits.articleCount)
      return try request.response()
    }
  }
}

extension ActionRequest {
  /// There is no replica to lag, no cache and no other language or script of messages, so these change nothing.
  private static let idleParameters = [
    "maxlag", "maxage", "smaxage", "origin", "uselang", "errorlang", "errorsuselocal", "variant",
  ]

  fileprivate func response() throws -> Response {
    let main = module("main")
    main.accept(Self.idleParameters)
    var members: JSON.Members = [:]
    var failure: ActionMessage?
    do {
      try readFormat()
      guard let action = try main.choice("action", among: ParamInfoAction.actions) else { throw main.missing("action") }
      if action == "opensearch" { return response(of: try PrefixSearchModule.openSearch(self)) }
      members = action == "query" ? try QueryAction(self).run() : try ParamInfoAction(self).run()
    } catch let error as ActionMessage {
      failure = error
    } catch let error as PlacesError where error.code == .invalidInput || error.code == .limitExceeded {
      failure = ActionMessage("badvalue", error.reason, module: "query")
    }
    members.add("requestid", main.text("requestid").map { JSON($0) })
    if main.has("curtimestamp") { members.add("curtimestamp", JSON(Date())) }
    main.accept(["ascii", "utf8"])
    if let failure { members += format.members(for: failure) } else { warnOfUnusedParameters() }
    members += format.members(forWarnings: warnings)

    var response = response(of: JSON(members))
    response.headers["MediaWiki-API-Error"] = failure?.code
    return response
  }

  private func response(of json: JSON) -> Response {
    let main = module("main")
    let isASCII = main.has("ascii") || !main.has("utf8") && !format.isVersion2
    return Response(isASCII ? json.asciiText : json.description, mediaType: "application/json; charset=utf-8")
  }

  /// The form of errors comes first, so that the rest is told in it.
  private func readFormat() throws {
    let main = module("main")
    let styles = ActionFormat.ErrorStyle.allCases.map(\.rawValue)
    format.errorStyle = try main.choice("errorformat", among: styles).flatMap(ActionFormat.ErrorStyle.init) ?? .bc
    format.isVersion2 = try main.choice("formatversion", among: ["1", "2", "latest"]) ?? "1" != "1"
    _ = try main.choice("format", among: ["json"])
  }
}
