// Answers top-50 queries from a database, and times each. It uses only the released API, so that the same source can
// be built against the last release. `QuerierProcess` describes what it reads and prints.
import Foundation
import PlacesDB

struct Question {
  let center: Coordinate
  let radius: Distance
  let filter: Filter

  init(_ line: String) throws {
    let words = line.split(separator: " ")
    let numbers = words.prefix(3).map { Double($0) ?? .nan }
    center = try Coordinate(latitude: numbers[0], longitude: numbers[1])
    radius = try .meters(numbers[2])
    filter = Filter(text: words.dropFirst(3).first.map(String.init))
  }
}

func glance(at question: Question, in database: PlacesDatabase) throws -> Glance {
  var glance = Glance()
  for hit in try database.top(50, within: question.radius, of: question.center, filter: question.filter).articles {
    let position = hit.article.coordinate
    glance.read(hit.article.title)
    glance.read(hit.article.description ?? "")
    glance.read(latitude: position.latitude, longitude: position.longitude)
  }
  return glance
}

func reply(to question: Question, from database: PlacesDatabase) throws -> String {
  let start = ContinuousClock.now
  let glance = try glance(at: question, in: database)
  return "\((ContinuousClock.now - start) / .seconds(1)) \(glance.value)\n"
}

func serve(_ database: PlacesDatabase) throws {
  var questions: [Question] = []
  while let line = readLine() {
    guard line.isEmpty else {
      questions.append(try Question(line))
      continue
    }
    let replies = try questions.map { try reply(to: $0, from: database) }
    FileHandle.standardOutput.write(Data(replies.joined().utf8))
    questions = []
  }
}

// The arguments are the database and, if not the default, the size of its cache.
var configuration = PlacesDatabase.Configuration()
if let bytes = CommandLine.arguments.dropFirst(2).first.flatMap({ Int($0) }) { configuration.cacheBytes = bytes }
try serve(PlacesDatabase(contentsOf: URL(fileURLWithPath: CommandLine.arguments[1]), configuration: configuration))
