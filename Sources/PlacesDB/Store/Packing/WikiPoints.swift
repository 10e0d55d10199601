/// One wiki's packed articles, best first: all of them, and those of each group.
struct WikiPoints {
  /// What decides an article's groups.
  private struct Membership: Hashable {
    let kind: ArticleKind?
    let type: String?
  }

  private(set) var all: [RankedPoint] = []
  /// The index of each group's points in `members`.
  private var indexOfGroup: [ArticleGroup: Int] = [:]
  private var members: [[RankedPoint]] = []
  private var indexes: [Membership: [Int]] = [:]

  var groups: [ArticleGroup] { Array(indexOfGroup.keys) }

  subscript(group: ArticleGroup) -> [RankedPoint]? { indexOfGroup[group].map { members[$0] } }

  mutating func add(_ point: RankedPoint, kind: ArticleKind?, type: String?) {
    all.append(point)
    let membership = Membership(kind: kind, type: type)
    for index in indexes[membership] ?? start(membership) { members[index].append(point) }
  }

  private mutating func start(_ membership: Membership) -> [Int] {
    let own = ArticleGroup.all(ofKind: membership.kind, type: membership.type).map { group in
      if let index = indexOfGroup[group] { return index }
      indexOfGroup[group] = members.count
      members.append([])
      return members.count - 1
    }
    indexes[membership] = own
    return own
  }
}
