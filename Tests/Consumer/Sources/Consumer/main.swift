import PlacesDB

let places = try PlacesDatabase(contentsOf: URL(fileURLWithPath: CommandLine.arguments[1]))
let answer = try places.top(3, within: .kilometers(10), of: Coordinate(latitude: 52.35, longitude: 4.83))
for hit in answer.articles { print(hit.title, hit.distance) }
