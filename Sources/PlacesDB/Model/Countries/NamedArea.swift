/// What a name or a code stands for in the atlas: a country, a region, or a group of regions such as Tuscany.
///
/// The atlas has only the hashes of names, which take a quarter of their text. An entry of a bucket is the top 24 bits
/// of the hash, and then 16 bits with the sort and the number of a scope. One unknown word in 400,000 passes for a name.
struct NamedArea {
  enum Sort: Int {
    case countryName, regionName
    /// Of a US state, or its abbreviation.
    case stateCode
    case countryCode
    /// Of a region of Canada, Australia or Brazil, where addresses have them.
    case usualRegionCode
    case rareRegionCode

    var isOfCountry: Bool { self == .countryName || self == .countryCode }
    var isName: Bool { self == .countryName || self == .regionName }
  }

  private static let scopeBitCount = 13

  let sort: Sort
  /// Areas with the same number have the same divisions.
  let scope: Int

  /// Every area that is called so, whatever the text's case, accents and punctuation.
  static func all(called text: String) -> [NamedArea] {
    var digest = Digest()
    let letters = FoldedText(text).scalars
    for scalar in letters { digest.add(word: UInt64(scalar)) }
    let hash = UInt64(truncatingIfNeeded: digest.value)
    var bucket = Atlas.nameBuckets[Int(hash % UInt64(Atlas.nameBuckets.count))]
    var areas: [NamedArea] = []
    while !bucket.isAtEnd {
      let top = UInt64(bucket.fixed(UInt16.self)) | UInt64(bucket.fixed(UInt8.self)) << 16
      let meaning = Int(bucket.fixed(UInt16.self))
      guard top == hash >> 40, let sort = Sort(rawValue: meaning >> scopeBitCount) else { continue }
      areas.append(NamedArea(sort: sort, scope: meaning & (1 << scopeBitCount - 1)))
    }
    // AO is Angola's code, and not Áo, which is Austria in Vietnamese.
    guard text.allSatisfy(\.isASCII), areas.contains(where: { !$0.sort.isName }) else { return areas }
    return areas.filter { !$0.sort.isName || letters.count > ($0.sort == .countryName ? 3 : 2) }
  }

  /// The country that it is, or is a part of.
  var country: Country? {
    var numbers = Atlas.scopes[scope]
    return numbers.isAtEnd ? nil : Division(number: Int(numbers.fixed(UInt16.self))).country
  }

  func contains(_ division: Division) -> Bool {
    var numbers = Atlas.scopes[scope]
    while !numbers.isAtEnd {
      if Int(numbers.fixed(UInt16.self)) == division.number { return true }
    }
    return false
  }
}
