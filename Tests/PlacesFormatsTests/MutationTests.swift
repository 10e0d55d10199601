import PlacesTestSupport
import Testing

/// A seeded share of what `make fuzz` does. `Parser` stops the process if a result is unsound.
struct MutationTests {
  /// Inputs that once crashed.
  @Test(arguments: [(Parser.feed, Array("<kml><a".utf8) + [0xd8] + "b/></kml>".utf8)])
  func foundByFuzzing(parser: Parser, bytes: [UInt8]) { #expect(!parser.parse(bytes)) }

  @Test(arguments: Parser.allCases) func mutatedInputIsReadOrRefused(parser: Parser) {
    #expect(parser.seeds.count(where: parser.parse) >= max(1, parser.seeds.count - 1))
    var random = SeededRandom(seed: 11)
    var outcomes = Set<Bool>()
    for _ in 0..<rounds(600, soak: 100_000) {
      var bytes = random.pick(parser.seeds)
      for _ in 0...random.integer(below: 3) {
        let start = random.integer(below: bytes.count + 1)
        let donor = random.pick(parser.seeds).dropFirst(random.integer(below: 40)).prefix(random.integer(below: 9))
        let patch = random.pick([[], [UInt8(random.integer(below: 256))], Array(donor)])
        bytes.replaceSubrange(start..<min(bytes.count, start + random.integer(below: 3)), with: patch)
      }
      outcomes.insert(parser.parse(bytes))
    }
    #expect(outcomes == (parser == .text ? [true] : [true, false]))
  }
}
