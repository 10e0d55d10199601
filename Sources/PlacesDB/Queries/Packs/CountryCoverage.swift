/// Cuts a pack's coverage down to the ground that certainly lies in its countries, since it lacks all other articles.
///
/// The pack stores plain boxes and not the countries' codes, so its coverage stays true when the atlas changes.
struct CountryCoverage {
  private let interior: [Subregion]

  init(of countries: Set<Country>, in area: Area) throws {
    interior = try Territory(countries).interior(touching: area.shape).map(Subregion.init)
  }

  /// The parts of the patches that lie in the interior. A patch that lies elsewhere leaves no trace.
  func cut(_ patches: [Patch]) -> [Patch] {
    patches.flatMap { patch in
      interior.compactMap { part in
        var piece = patch
        switch GapFinder.relation(of: patch.shapes.map(\.shape), to: part) {
        case .outside: return nil
        case .inside: piece.shapes = [.box(part.box)]
        case .straddling:
          // A patch is indexed by its first shape, which should be the smaller.
          let isBoxSmaller = part.reach < patch.shapes[0].shape.bounds.reach
          piece.shapes.insert(.box(part.box), at: isBoxSmaller ? 0 : 1)
        }
        return piece
      }
    }
  }
}
