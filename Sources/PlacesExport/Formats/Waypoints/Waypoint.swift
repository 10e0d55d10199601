import PlacesCommon
import PlacesDB

/// A point as map apps have them: an article, or a place of the user's from a join or a route.
struct Waypoint {
  /// A picture that lies beside the document.
  struct Figure {
    let path: String
    let picture: Picture
  }

  let name: String
  let coordinate: Coordinate
  let style: PinStyle
  /// The waypoint's folder or category.
  let group: String
  /// What its description says before the link.
  var paragraphs: [String]
  /// In metres.
  var elevation: Double?
  /// Its icon in GPX, if that is not its style's.
  var symbol: String?
  var address: String?
  var credit: String?
  var figure: Figure?
  /// What programs may want to know.
  var properties: [Property]
  /// Whether the properties are the columns of a join.
  var hasUsersProperties = false

  init(_ hit: ArticleHit, in report: Report, group: String, includesText: Bool) throws {
    let article = hit.article
    let isSaved = report.isSaved(hit) == true
    let introduction = includesText ? try report.introduction(of: article) : nil
    name = article.title
    coordinate = article.coordinate
    style = .of(article.kind)
    self.group = group
    let mark = report.mark(of: hit)
    // The note comes first, since a phone shows only the start.
    paragraphs =
      (mark?.note?.paragraphs ?? [])
      + [article.description, isSaved ? "★ \(mark?.list ?? "Saved")" : nil].compactMap { $0 }
    paragraphs += introduction?.paragraphs ?? []
    address = mark?.isOwnPlace == true ? nil : article.address
    credit = mark?.isOwnPlace == true ? nil : article.credit
    let values: KeyValuePairs = [
      "kind": article.kind?.rawValue, "wikipedia_type": article.type, "count": hit.cluster?.countText,
      "saved": isSaved ? "true" : nil, "list": mark?.list, "note": mark?.note,
    ]
    properties = values.compactMap { name, value in value.map { Property(name: name, value: .text($0)) } }
  }

  init(origin: Location, in report: Report, group: String, layout: ReportLayout, columnNames: [String]) {
    name = origin.description
    coordinate = origin.coordinate
    style = .origin
    self.group = group
    paragraphs = layout.joinedFacts(of: report)
    properties = zip(columnNames, report.row?.cells ?? []).map(Property.init)
    hasUsersProperties = true
  }

  init(marked waypoint: RouteDetails.Waypoint) {
    name = waypoint.location.description
    coordinate = waypoint.location.coordinate
    style = .origin
    group = "Waypoints"
    paragraphs = waypoint.note?.paragraphs ?? []
    elevation = waypoint.elevation
    symbol = waypoint.symbol
    properties = []
  }

  /// Phone apps show only the description, so the link and the credits are in it.
  var html: String {
    func link(_ address: String?) -> String? {
      address?.webAddress.map { "<a href=\"\($0.markupEscaped)\">\($0.markupEscaped)</a>" }
    }
    var blocks = paragraphs.map(\.markupEscaped) + [link(address)].compactMap { $0 }
    if let figure {
      let picture = figure.picture
      let names = [picture.author, picture.licence].map { $0?.markupEscaped }
      let links = [picture.licenceURL, picture.filePage].map { link($0?.absoluteString) }
      let credit = (names + links).compactMap { $0 }.joined(separator: ", ")
      blocks.append("<img src=\"\(figure.path)\" alt=\"\">" + (credit.isEmpty ? "" : "<br>Picture: \(credit)"))
    }
    return (blocks + [credit?.markupEscaped].compactMap { $0 }).joined(separator: "<br><br>")
  }

  /// Apps take any text with an angle bracket for HTML, so such text has to be HTML.
  var text: String {
    let blocks = paragraphs + [address?.webAddress, credit].compactMap { $0 }
    return blocks.contains { $0.utf8.contains(UInt8(ascii: "<")) } ? html : blocks.joined(separator: "\n\n")
  }
}
