import PlacesCommon
import PlacesDB

/// Writes what JSON and GeoJSON say of each article of one report.
final class ArticleMembers {
  /// What all articles of a wiki have in common, ready to be copied.
  private final class WikiText {
    /// Keeps the identity from being reused.
    private let stored: StoredWiki
    let identity: ObjectIdentifier
    let isSample: Bool
    let name = TextBuffer()
    /// Each from its opening quotation mark to the title. Empty if the wiki's addresses do not end with the title.
    let addressStart = TextBuffer()
    let appAddressStart = TextBuffer()

    init(_ stored: StoredWiki) {
      self.stored = stored
      identity = ObjectIdentifier(stored)
      isSample = stored.isSample
      stored.name.withBytes(name.append(jsonString:))
      guard let address = stored.addressStart else { return }
      address.withBytes(addressStart.append(jsonString:))
      addressStart.removeLast()
      appAddressStart.append(ascii: "\"")
      appAddressStart.append(literal: Article.appAddressStart)
      address.withBytes { appAddressStart.append(percentEncoding: $0, as: .strict) }
    }
  }

  /// Those that an article near a place can have.
  static let names = """
    wiki page_id title lat lon distance_m description type links url app_url thumbnail_url geo_uri dim_m popularity \
    languages length wikidata fetched_at sample kind saved extract
    """.words

  var lastNames = LastColumnNames()

  private let report: Report
  private let includesText: Bool
  private let scratch: TextBuffer
  // Each of these is written twice.
  private let position = TextBuffer()
  private let encodedTitle = TextBuffer()
  @exclusivity(unchecked) private var wikis: [WikiText] = []

  init(of report: Report, in output: Output, includesText: Bool) {
    self.includesText = includesText
    self.report = report
    scratch = output.scratch
  }

  func add(_ hit: ArticleHit, to object: inout JSONObject) throws {
    let article = hit.article
    let wiki = text(ofWikiOf: article)
    let text = object.text
    article.withFields(scratch: scratch) { fields in
      let numbers = fields.numbers
      object.begin("wiki")
      text.append(bytes: wiki.name.bytes)
      object.add("page_id", numbers.pageID)
      object.add("title", bytes: fields.title)
      position.removeAll()
      position.append(fields.coordinate.latitude)
      let comma = position.count
      position.append(ascii: ",")
      position.append(fields.coordinate.longitude)
      object.add("lat", position.bytes[..<comma], appending: { text.append(bytes: .init(rebasing: $0)) })
      object.add("lon", position.bytes[(comma + 1)...], appending: { text.append(bytes: .init(rebasing: $0)) })
      object.add("distance_m", meters: hit.distance)
      object.add("description", bytes: fields.description)
      object.add("type", bytes: fields.type)
      object.add("links", numbers.links)
      addLinks(of: article, titled: fields.title, in: wiki, to: &object)
      object.add("thumbnail_url", bytes: fields.thumbnailAddress)
      object.add(
        "geo_uri", position.bytes,
        quoting: { digits in
          text.append(literal: "geo:")
          text.append(bytes: digits)
        })
      object.add("dim_m", numbers.dim.map { max(0, $0) })
      object.add("popularity", numbers.popularity)
      object.add("languages", numbers.languages)
      object.add("length", numbers.length)
      object.add(
        "wikidata", numbers.wikidata,
        quoting: { number in
          text.append(ascii: "Q")
          text.append(number)
        })
      object.add("fetched_at", numbers.fetchedAt, quoting: { text.append($0) })
    }
    object.add("sample", wiki.isSample)
    object.add("kind", article.kind?.rawValue, quoting: { text.append($0) })
    object.add("saved", report.isSaved(hit), appending: { text.append(literal: $0 ? "true" : "false") })
    let whereabouts = article.whereabouts
    object.add(key: lastNames.country, whereabouts.country?.code)
    object.add(key: lastNames.region, whereabouts.region?.code)
    if let mark = report.mark(of: hit) {
      object.add(key: lastNames.list, mark.list)
      object.add(key: lastNames.note, mark.note)
    }
    if let distanceAlong = hit.distanceAlong { object.add("along_m", meters: distanceAlong) }
    if let cluster = hit.cluster {
      object.add("count", cluster.count)
      object.add("count_capped", cluster.isCountCapped)
      object.add("cell", JSON(cluster.cell.edges))
    }
    if let page = report.page {
      object.add("country_name", whereabouts.country?.name)
      object.add("region_name", whereabouts.region?.name)
      object.add("other_names", JSON(strings: page.otherNames))
    }
    if includesText { object.add("extract", try report.introduction(of: article)) }
    if let content = report.content(of: article) { add(content, to: &object) }
  }

  private func text(ofWikiOf article: Article) -> WikiText {
    if let known = wikis.first(where: { $0.identity == article.wikiIdentity }) { return known }
    let text = WikiText(article.storedWiki)
    wikis.append(text)
    return text
  }

  /// What is percent-encoded needs no escaping.
  private func addLinks(
    of article: Article, titled title: UnsafeRawBufferPointer, in wiki: WikiText, to object: inout JSONObject
  ) {
    guard wiki.addressStart.count > 0, article.hasPage else {
      object.add("url", article.hasPage ? article.address : nil)
      return object.add("app_url", article.hasPage ? article.appAddress : nil)
    }
    let text = object.text
    encodedTitle.removeAll()
    encodedTitle.append(percentEncoding: title, as: .title)
    object.begin("url")
    text.append(bytes: wiki.addressStart.bytes)
    text.append(bytes: encodedTitle.bytes)
    text.append(ascii: "\"")
    object.begin("app_url")
    text.append(bytes: wiki.appAddressStart.bytes)
    text.append(percentEncoding: encodedTitle.bytes, as: .strict)
    text.append(ascii: "\"")
  }

  private func add(_ content: Report.Content, to object: inout JSONObject) {
    if !includesText, let introduction = content.introduction { object.add("extract", introduction) }
    if let picture = content.picture { object.add("picture", picture.creditJSON) }
  }
}

extension Picture {
  package var creditJSON: JSON {
    JSON([
      "author": JSON(author), "licence": JSON(licence), "file_page": JSON(filePage?.absoluteString),
      "licence_url": JSON(licenceURL?.absoluteString),
    ])
  }
}
