import PlacesDB

/// The suite's command line.
struct Settings {
  private static let usage = """
    Options:
      --data FILE      a table that `placesdb import` reads (default: invented articles)
      --articles N     how many to invent (default: 1000000)
      --queries N      for each workload (default: 2000)
      --only LIST      of \(Section.allCases.map(\.rawValue).joined(separator: ","))
      --alone          leave out the other databases, for tuning
      --tenfold        also measure ten times the articles
      --tiles FILE     streets of Paris, for the site
      --json           print JSON instead of the table
      --chart FILE     draw time against radius as SVG
      --folder FOLDER  keep the articles' files there, and use those of an earlier run
    `make bench-peers` sets the rest:
      --postgres PORT  --redis PORT  --spatialite  --lucene JAR  --python PROGRAM    the other databases
      --wrk    load the server with wrk, beside nginx
      --release FOLDER  --apple-sqlite FOLDER    the last release's programs, and an SQLite like Apple's
    """

  enum Section: String, CaseIterable {
    case top, devices, commands, nearest, here, scale, screen, kinds, text, names, completion, routes, polygons
    case process, batches, python, serve, site, updates, build, dumps, ingest, growth
  }

  var data: String?
  var articleCount = 1_000_000
  var queryCount = 2000
  var sections = Section.allCases
  var isAlone = false
  var isTenfold = false
  var wantsJSON = false
  var hasSpatiaLite = false
  var hasWrk = false
  var chart: String?
  var folder: String?
  var tiles: String?
  var lucene: String?
  var python: String?
  var release: String?
  var appleSQLite: String?
  var postgresPort: Int?
  var redisPort: Int?

  init(_ arguments: [String]) throws {
    var rest = arguments[...]
    while let flag = rest.popFirst() {
      let misuse = PlacesError(.invalidInput, "\(flag) is unknown or has a wrong value.\n\(Self.usage)")
      func value<Value>(_ parse: (String) -> Value?) throws -> Value {
        guard let value = rest.popFirst().flatMap(parse) else { throw misuse }
        return value
      }
      func count() throws -> Int { try value { Int($0).flatMap { $0 > 0 ? $0 : nil } } }
      switch flag {
      case "--data": data = try value { $0 }
      case "--articles": articleCount = try count()
      case "--queries": queryCount = try count()
      case "--only":
        sections = try value { $0.split(separator: ",") }.map {
          guard let section = Section(rawValue: String($0)) else { throw misuse }
          return section
        }
      case "--alone": isAlone = true
      case "--tenfold": isTenfold = true
      case "--json": wantsJSON = true
      case "--chart": chart = try value { $0 }
      case "--folder": folder = try value { $0 }
      case "--tiles": tiles = try value { $0 }
      case "--lucene": lucene = try value { $0 }
      case "--python": python = try value { $0 }
      case "--release": release = try value { $0 }
      case "--apple-sqlite": appleSQLite = try value { $0 }
      case "--postgres": postgresPort = try count()
      case "--redis": redisPort = try count()
      case "--spatialite": hasSpatiaLite = true
      case "--wrk": hasWrk = true
      default: throw misuse
      }
    }
  }
}
