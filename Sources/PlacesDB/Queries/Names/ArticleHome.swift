/// Which country and region an article is in, for judging a qualifier.
///
/// Its position decides. Close to a border the atlas is too coarse for that, so there its title or description does.
struct ArticleHome {
  /// In metres: how far from a border an article's own word is believed.
  private static let claimReach = 10_000.0
  /// In metres: how far from a border a summit, a waterfall or a bridge may lie and still be on both sides.
  private static let borderWidth = 2000.0

  let article: Article
  /// The areas that the last part of its title's qualifier names.
  private let titleAreas: [NamedArea]
  private var divisions: Set<Division>

  init(_ article: Article) {
    func areas(called text: String?) -> [NamedArea] { text.map(NamedArea.all)?.filter(\.sort.isName) ?? [] }
    self.article = article
    titleAreas = areas(called: QualifiedName(article.title).qualifiers.last)
    let division = Division(at: article.coordinate)
    divisions = division.map { [$0] } ?? []
    let claimed = titleAreas.isEmpty ? areas(called: article.description.map(Self.placeAtEnd)) : titleAreas
    guard !claimed.isEmpty, !claimed.contains(where: lies) else { return }
    let nearby = Division.all(within: Self.claimReach, of: article.coordinate)
    let fitting = nearby.filter { division in claimed.contains { $0.contains(division) } }
    if !fitting.isEmpty { divisions = fitting }
  }

  /// On a border, a part of a town such as `Fond du Lac (Duluth)` is on the town's side. `towns` finds them by name.
  init(_ article: Article, towns: (String) throws -> [Article]) rethrows {
    self.init(article)
    guard titleAreas.isEmpty, let name = QualifiedName(article.title).qualifiers.last else { return }
    let nearby = Division.all(within: Self.borderWidth, of: article.coordinate)
    guard nearby.count > 1 else { return }
    let town = try towns(name).first { $0.coordinate.meters(to: article.coordinate) <= QualifierChoice.townReach }
    let shared = town.map { ArticleHome($0).divisions.intersection(nearby) } ?? []
    if !shared.isEmpty { divisions = shared }
  }

  func lies(in area: NamedArea) -> Bool { divisions.contains(where: area.contains) }

  /// Whether it lies in a territory of the country, as Macau does for China.
  func liesInTerritory(of area: NamedArea) -> Bool {
    area.sort.isOfCountry && divisions.contains { $0.country.sovereignCode == area.country?.code }
  }

  /// Whether its title is a name, a comma and that very area, as Wikipedia titles a town.
  func isTitledAfter(_ area: NamedArea) -> Bool {
    let parts = QualifiedName(article.title)
    return parts.hasComma && parts.qualifiers.count == 1 && titleAreas.contains { $0.scope == area.scope }
  }

  /// Whether it is a thing that two regions can share, and lies on the area's border. A town is on one side only.
  func straddlesBorder(of area: NamedArea) -> Bool {
    guard article.isBare, article.kind?.isSight == true else { return false }
    return Division.all(within: Self.borderWidth, of: article.coordinate).contains(where: area.contains)
  }

  /// `France`, of `Capital of France` or of `City in Alsace, France`.
  private static func placeAtEnd(of description: String) -> String {
    let words = description.split(separator: " ").reversed().prefix { $0.first?.isUppercase == true && $0.last != "," }
    return words.reversed().joined(separator: " ")
  }
}
