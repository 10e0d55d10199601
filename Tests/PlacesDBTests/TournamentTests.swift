import PlacesTestSupport
import Testing

@testable import PlacesDB

struct TournamentTests {
  private struct Player: Equatable {
    var key: Int32
    let number: Int
  }

  /// Few different keys, so that many tie; and enough players to make the tree grow several times.
  @Test(arguments: 1...5) func givesTheLeastKeyAndTheEarliestOfEquals(seed: Int) {
    var random = SeededRandom(seed: seed)
    let keys: [Int32] = [.min, .max] + Array(-20...20)
    let tournament = Tournament<Int>()
    var players: [Player] = []
    var mistakes = 0
    for step in 0..<4000 {
      let first = players.indices.min { players[$0].key < players[$1].key }
      let given = tournament.firstKey.flatMap { key in tournament.first.map { Player(key: key, number: $0) } }
      if given != first.map({ players[$0] }) { mistakes += 1 }
      let key = random.pick(keys)
      if step == 3000 {
        tournament.removeAll()
        players = []
      } else if let first, random.chance(0.3) {
        tournament.removeFirst()
        players.remove(at: first)
      } else if let first, random.chance(0.3) {
        tournament.replaceFirst(with: players[first].number, key: key)
        players[first].key = key
      } else {
        tournament.insert(step, key: key)
        players.append(Player(key: key, number: step))
      }
    }
    #expect(mistakes == 0)
    #expect(players.count > 64)
  }
}
