import PlacesDB
import PlacesExport

/// `prop=info`. Revisions are not stored, so a page was last `touched` when it was fetched.
struct PageInfo {
  private let wanted: [String]
  private let wiki: Wiki
  private let language: String

  init(_ module: ActionModule) throws {
    wanted = try module.values("prop", among: ["url", "displaytitle", "varianttitles"]) ?? []
    wiki = module.request.wiki.wiki
    language = wiki.actionLanguage
  }

  func members(of article: Article) -> JSON.Members {
    var members: JSON.Members = [
      "contentmodel": JSON("wikitext"), "pagelanguage": JSON(language), "pagelanguagehtmlcode": JSON(language),
      "pagelanguagedir": JSON(wiki.isRightToLeft ? "rtl" : "ltr"),
    ]
    members.add("touched", article.fetchedAt.map { JSON($0) })
    members.add("length", article.length.map { JSON($0) })
    if wanted.contains("url") {
      let editAddress = article.address + (wiki.articlePath.contains("?") ? "&" : "?") + "action=edit"
      members += [
        "fullurl": JSON(article.address), "editurl": JSON(editAddress), "canonicalurl": JSON(article.address),
      ]
    }
    if wanted.contains("displaytitle") { members.add("displaytitle", JSON(article.title.htmlText)) }
    if wanted.contains("varianttitles") {
      var variants: JSON.Members = [:]
      variants.add(language, JSON(article.title))
      members.add("varianttitles", JSON(variants))
    }
    return members
  }
}

extension Wiki {
  private static let rightToLeftLanguages: Set = [
    "ar", "ary", "arz", "azb", "ckb", "dv", "fa", "glk", "he", "ks", "mzn", "pnb", "ps", "sd", "skr", "ug", "ur", "yi",
  ]

  var actionLanguage: String { language ?? (isEnglish ? "en" : name) }
  var isRightToLeft: Bool { Self.rightToLeftLanguages.contains(actionLanguage) }
}
