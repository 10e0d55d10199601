/// The modules of `action=query` that are answered, by MediaWiki's names for them.
enum QueryModule: String, CaseIterable {
  /// The parameter of `action=query` that names a module.
  enum Group: String, CaseIterable {
    case prop, list, meta

    var modules: [QueryModule] { QueryModule.allCases.filter { $0.group == self } }
  }

  case coordinates, description, pageimages, pageterms, pageprops, extracts, info, langlinkscount, cirrusdoc
  case geosearch, search, prefixsearch
  case siteinfo, userinfo

  var path: String { "query+" + rawValue }

  /// The lists are generators too.
  var group: Group {
    switch self {
    case .geosearch, .search, .prefixsearch: .list
    case .siteinfo, .userinfo: .meta
    default: .prop
    }
  }

  var hasLimit: Bool { [.coordinates, .pageimages, .extracts, .geosearch, .search, .prefixsearch].contains(self) }

  /// What the names of the module's parameters start with.
  var prefix: String {
    switch self {
    case .coordinates: "co"
    case .description: "desc"
    case .pageimages: "pi"
    case .pageterms: "wbpt"
    case .pageprops: "pp"
    case .extracts: "ex"
    case .info: "in"
    case .langlinkscount: ""
    case .cirrusdoc: "cd"
    case .geosearch: "gs"
    case .search: "sr"
    case .prefixsearch: "ps"
    case .siteinfo: "si"
    case .userinfo: "ui"
    }
  }
}

extension ActionModule {
  /// The modules of a group that the request names. Unknown ones are left out, with a warning.
  func submodules(of group: QueryModule.Group) throws -> [QueryModule] {
    try values(group.rawValue, among: group.modules.map(\.rawValue))?.compactMap(QueryModule.init) ?? []
  }
}
