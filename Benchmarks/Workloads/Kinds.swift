import PlacesDB
import PlacesTestSupport

// A filter by kind or type, against the same question without one.

extension Suite {
  private struct Choice {
    let name: String
    let filter: Filter
    let truth: BruteForce
  }

  func measureKinds() throws {
    func choice(_ name: String, _ filter: Filter, where passes: (Article) -> Bool) -> Choice {
      Choice(name: name, filter: filter, truth: BruteForce(main.articles.filter(passes).map(\.record)))
    }
    let sights = choice("sights", .sights) { $0.kind?.isSight == true }
    let kinds = ArticleKind.allCases.map { kind in choice("kind \(kind)", Filter(kinds: [kind])) { $0.kind == kind } }
    let types = ["landmark", "mountain", "pass"].map { type in
      choice("type \(type)", Filter(types: [type])) { $0.type == type }
    }
    let choices = [sights] + kinds + types
    func judge(_ workload: String, target: Double, _ contender: (Choice) throws -> Contender) throws {
      let plain = try contender(Choice(name: "no filter", filter: Filter(), truth: main.truth))
      // A race for each, since a process that asks for one kind has the cache to itself.
      let races = try choices.map { try race("\(workload), \($0.name)", [contender($0), plain]) }
      let groups = [races.prefix(1), races.dropFirst().prefix(kinds.count), races.suffix(types.count)]
      for worst in groups.compactMap({ $0.max { $0[0].over($0[1]) < $1[0].over($1[1]) } }) {
        figures.append(Figure(workload + ", the slowest", worst[0], over: worst[1], .atMost(target)))
      }
    }
    for radius in Self.radii {
      let centers = main.centers(settings.queryCount / 4 + 1, seed: 800 + Int(radius))
      try judge("top 50 within \(Distance(validMeters: radius))", target: radius > 1000 ? 2 : 3) {
        try main.top($0.name, within: radius, of: centers, filter: $0.filter, truth: $0.truth)
      }
    }
    for zoom in [14, 11, 8, 5] {
      let boxes = try main.centers(settings.queryCount / 50 + 1, seed: 810 + zoom).map {
        try Self.screen(at: $0, zoom: zoom)
      }
      try judge("pins at zoom \(zoom)", target: 2) {
        main.pins($0.name, in: boxes, zoom: zoom, filter: $0.filter, truth: $0.truth)
      }
    }
  }
}
