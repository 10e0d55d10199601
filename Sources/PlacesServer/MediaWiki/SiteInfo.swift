import PlacesDB
import PlacesExport

/// `meta=siteinfo`: what clients ask before they start. Addresses are those of the wiki that the articles came from.
struct SiteInfo {
  /// Clients parse it, and it is the release whose answers these follow.
  private static let generator = "MediaWiki 1.43.0-placesdb"
  private static let extensions = [
    "CirrusSearch", "GeoData", "PageImages", "TextExtracts", "WikibaseClient", "placesdb",
  ]
  private static let parts = [
    "general", "namespaces", "namespacealiases", "extensions", "rightsinfo", "languages", "interwikimap",
  ]

  private let module: ActionModule
  private let wiki: Wiki

  init(_ request: ActionRequest) {
    module = request.module(.siteinfo)
    wiki = request.wiki.wiki
  }

  func members() throws -> JSON.Members {
    var members: JSON.Members = [:]
    for name in try module.values("prop", among: Self.parts) ?? ["general"] { members.add(name, try part(name)) }
    return members
  }

  private func part(_ name: String) throws -> JSON {
    let nameKey = module.format.contentKey("name")
    switch name {
    case "general":
      return general
    case "namespaces":
      let main: JSON.Members = [
        "id": JSON(0), "case": JSON("first-letter"), nameKey: JSON(""), "content": module.format.yes,
      ]
      return JSON(["0": JSON(main)])
    case "extensions":
      return JSON(Self.extensions.map { JSON(["type": JSON("other"), "name": JSON($0)]) })
    case "rightsinfo":
      return JSON(["url": JSON(wiki.licenceURL?.absoluteString ?? ""), "text": JSON(wiki.licence ?? "")])
    case "languages":
      return JSON(try module.request.database.wikis().map { JSON(["code": JSON($0.name), nameKey: JSON($0.name)]) })
    default:
      return JSON([JSON]())
    }
  }

  private var general: JSON {
    var members: JSON.Members = [
      "mainpage": JSON("Main Page"), "base": JSON(wiki.address(ofTitle: "Main Page")), "sitename": JSON(wiki.host),
      "generator": JSON(Self.generator), "case": JSON("first-letter"), "lang": JSON(wiki.actionLanguage),
      "server": JSON(wiki.server), "servername": JSON(wiki.host), "articlepath": JSON(wiki.articlePath),
      "scriptpath": JSON("/w"), "script": JSON("/w/index.php"), "timezone": JSON("UTC"), "time": JSON(Date()),
      "readonly": module.format.yes, "timeoffset": JSON(0),
      "thumblimits": JSON(["0": JSON(Thumbnail.width)]), "imagelimits": JSON([:]), "magiclinks": JSON([:]),
    ]
    members.add("rtl", wiki.isRightToLeft ? module.format.yes : module.format.no)
    return JSON(members)
  }
}

/// `meta=userinfo`: every client is anonymous, and may only read.
struct UserInfo {
  private let module: ActionModule

  init(_ request: ActionRequest) { module = request.module(.userinfo) }

  func members() throws -> JSON.Members {
    var user: JSON.Members = ["id": JSON(0), "name": JSON("placesdb"), "anon": module.format.yes]
    let known = ["groups": JSON(strings: ["*"]), "rights": JSON(strings: ["read"])]
    for name in try module.values("prop") ?? [] { user.add(name, known[name]) }
    return ["userinfo": JSON(user)]
  }
}
