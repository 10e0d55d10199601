import PlacesDB
import PlacesExport

/// The modules of `prop`. Each reads its parameters once, and then says what it knows of any article.
struct PageProperties {
  typealias Describer = (Article) throws -> JSON.Members

  private let describers: [Describer]

  init(_ request: ActionRequest) throws {
    describers = try request.module("query").submodules(of: .prop).map { property in
      let module = request.module(property)
      return switch property {
      case .coordinates: try Self.coordinates(module)
      case .description: Self.description(module)
      case .pageimages: try Self.images(module)
      case .pageterms: try Self.terms(module)
      case .pageprops: try Self.pageProps(module)
      case .extracts: try Extracts(module).members(of:)
      case .info: try PageInfo(module).members(of:)
      case .cirrusdoc: try Self.searchDocument(module)
      default: { $0.languageCount.map { ["langlinkscount": JSON($0)] } ?? [:] }
      }
    }
  }

  func members(of article: Article) throws -> JSON.Members {
    try describers.reduce(into: [:]) { $0 += try $1(article) }
  }

  private static func coordinates(_ module: ActionModule) throws -> Describer {
    try module.limit()
    try module.refuseSeveral(of: ["distancefrompoint", "distancefrompage"])
    let wanted = try module.values("prop", among: ["type", "name", "dim", "country", "region", "globe"]) ?? ["globe"]
    let origin = try module.page("distancefrompage")?.coordinate ?? module.coordinate("distancefrompoint")
    guard try module.wantsPrimaryCoordinates() else { return { _ in [:] } }
    return { article in
      let position = article.coordinate
      var members: JSON.Members = [
        "lat": JSON(position.latitude), "lon": JSON(position.longitude), "primary": module.format.yes,
      ]
      // Here the size is a string, unlike in the list.
      let known: [String: String?] = ["type": article.type, "dim": article.dim?.meters.plainText, "globe": "earth"]
      for name in wanted { members.add(name, known[name]?.map { JSON($0) }) }
      members.add("dist", origin.map { JSON(meters: $0.distance(to: position)) })
      return ["coordinates": JSON([JSON(members)])]
    }
  }

  /// Only English Wikipedia writes its own. The others have Wikidata's.
  private static func description(_ module: ActionModule) -> Describer {
    module.accept(["prefersource"])
    let source = JSON(module.request.wiki.wiki.isEnglish ? "local" : "central")
    return { $0.description.map { ["description": JSON($0), "descriptionsource": source] } ?? [:] }
  }

  private static func images(_ module: ActionModule) throws -> Describer {
    try module.limit()
    module.accept(["langcode"])
    _ = try module.choice("license", among: ["free", "any"])
    let wanted = try module.values("prop", among: ["thumbnail", "name"]) ?? ["thumbnail", "name"]
    let isTooSmall = try module.integer("thumbsize", in: 1...Int(Int32.max)) ?? 0 > Thumbnail.width
    return { article in
      var members: JSON.Members = [:]
      if wanted.contains("thumbnail"), let address = article.thumbnailAddress {
        members.add("thumbnail", JSON(["source": JSON(address), "width": JSON(Thumbnail.width)]))
        if isTooSmall { module.warn("unsupported", "Only thumbnails of \(Thumbnail.width) pixels are stored.") }
      }
      if wanted.contains("name") { members.add("pageimage", article.record.image.map { JSON($0) }) }
      return members
    }
  }

  /// The title stands in for Wikidata's label, and the redirects for its aliases.
  private static func terms(_ module: ActionModule) throws -> Describer {
    module.accept(["language"])
    let all = ["alias", "label", "description"]
    let wanted = try module.values("terms", among: all) ?? all
    return { article in
      let aliases = wanted.contains("alias") ? try module.request.database.otherNames(of: article) : []
      let known = ["alias": aliases, "label": [article.title], "description": article.description.map { [$0] } ?? []]
      var terms: JSON.Members = [:]
      for name in wanted where known[name] != [] { terms.add(name, known[name].map { JSON(strings: $0) }) }
      return terms.isEmpty ? [:] : ["terms": JSON(terms)]
    }
  }

  private static func pageProps(_ module: ActionModule) throws -> Describer {
    let wanted = try module.values("prop") ?? ["page_image_free", "wikibase-shortdesc", "wikibase_item"]
    let isEnglish = module.request.wiki.wiki.isEnglish
    return { article in
      let known = [
        "page_image_free": article.record.image, "wikibase-shortdesc": isEnglish ? article.description : nil,
        "wikibase_item": article.wikidataID,
      ]
      var properties: JSON.Members = [:]
      for name in wanted { properties.add(name, known[name]?.map { JSON($0) }) }
      return properties.isEmpty ? [:] : ["pageprops": JSON(properties)]
    }
  }

  /// The ranking's signals, which let one placesdb be filled from another.
  private static func searchDocument(_ module: ActionModule) throws -> Describer {
    let all = ["incoming_links", "popularity_score", "redirect"]
    let wanted = try module.values("includes", among: all + ["title"]) ?? all
    return { article in
      var source: JSON.Members = ["title": JSON(article.title)]
      if wanted.contains("incoming_links") { source.add("incoming_links", article.links.map { JSON($0) }) }
      if wanted.contains("popularity_score") { source.add("popularity_score", article.popularity.map { JSON($0) }) }
      if wanted.contains("redirect") {
        let names = try module.request.database.otherNames(of: article)
        source.add("redirect", JSON(names.map { JSON(["namespace": JSON(0), "title": JSON($0)]) }))
      }
      return ["cirrusdoc": JSON([JSON(["id": JSON(String(article.actionPageID)), "source": JSON(source)])])]
    }
  }
}
