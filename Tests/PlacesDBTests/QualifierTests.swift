import PlacesDB
import PlacesTestSupport
import Testing

struct QualifierTests {
  let scratch = Scratch()
  let places: PlacesDatabase

  private static let rows: [RankedPlace] = [
    ("Paris", 48.857, 2.352, 8000), ("Paris, Texas", 33.66, -95.55, 200), ("Germany", 51, 9, 9000),
    ("London", 51.507, -0.128, 9000), ("London, Ontario", 42.98, -81.25, 700), ("Eiffel Tower", 48.858, 2.294, 3000),
    ("Salem, Oregon", 44.92, -123.02, 600), ("Salem, Baden-Württemberg", 47.77, 9.29, 50), ("Or", 47, 9, 5),
    ("Salem, Tamil Nadu", 11.65, 78.16, 900), ("Salem, Indiana", 38.6, -86.1, 60), ("Toledo, Iowa", 42, -92.58, 40),
    ("Portland, Oregon", 45.52, -122.67, 2000), ("Portland (steam tug)", 45.52, -122.66, 1500),
    ("Portland, Maine", 43.66, -70.26, 900), ("Milan", 45.46, 9.19, 5000), ("Victoria", -37, 144, 900),
    ("Victor, Iowa", 41.73, -92.3, 9), ("Louvre", 48.861, 2.336, 3000), ("Kyoto", 35.01, 135.77, 3000),
    ("Alhambra", 37.177, -3.59, 1000), ("Alhambra, California", 34.08, -118.13, 400), ("Lâ", 12.5, -2.5, 2),
    ("Los Angeles", 34.05, -118.25, 8000), ("Siena", 43.32, 11.33, 900), ("Perth", -31.95, 115.86, 3000),
    ("Perth, Scotland", 56.4, -3.43, 800), ("Notre-Dame de Paris", 48.853, 2.35, 2000),
    ("Notre-Dame, New Brunswick", 46.3, -64.7, 9), ("Vatican, Louisiana", 30.3, -92.1, 3),
    ("Vatican City", 41.9025, 12.4525, 3000), ("Kansas City, Kansas", 39.1, -94.6, 300),
    ("Kansas City, Missouri", 39.1, -94.58, 2000), ("Seattle", 47.61, -122.33, 5000),
    ("Space Needle", 47.62, -122.35, 500), ("Seattle Art Museum", 47.607, -122.338, 400),
    ("Europe Bridge", 48.574, 7.801, 90), ("New York City", 40.71, -74.0, 9000), ("New York (state)", 43, -75, 8000),
    ("Newcastle upon Tyne", 54.98, -1.61, 2000), ("Newcastle, County Down", 54.21, -5.89, 200),
    ("Chino Hills", 33.92, -117.75, 90), ("Chino Hills, California", 33.99, -117.76, 80),
    ("Prado, Bahia", -17.34, -39.22, 9),
    ("Newark, New Jersey", 40.73, -74.17, 900), ("Fond du Lac (Duluth)", 46.65971, -92.27331, 9),
    ("Duluth, Minnesota", 46.787, -92.098, 900), ("Macau", 22.19, 113.54, 3000), ("Macau, Gironde", 45, -0.62, 20),
    ("Saint-Pierre, Bas-Rhin", 48.38, 7.47, 20), ("Saint-Pierre, Réunion", -21.34, 55.48, 200),
    ("Heathrow (hamlet)", 51.467, -0.453, 26), ("Heathrow Airport", 51.478, -0.461, 220), ("Kraków", 50.06, 19.94, 900),
    ("Krąków", 51.73, 18.51, 2), ("Rio (casino)", 36.1, -115.2, 90), ("Rio de Janeiro", -22.9, -43.2, 200),
    ("Kilimanjaro (ward)", -3.34, 37.33, 20), ("Mount Kilimanjaro", -3.07, 37.35, 100),
    ("Eifel", 50.39, 6.87, 400), ("St Paul's Cathedral", 51.514, -0.098, 700),
    ("St Paul's, Deptford", 51.48, -0.02, 30),
    ("St Paul's, Covent Garden", 51.511, -0.124, 40), ("Saint Basil's Cathedral", 55.752, 37.623, 300),
    ("St. Peter's Basilica", 41.902, 12.453, 600), ("Cabó", 42.24, 1.25, 20), ("Cabo San Lucas", 22.89, -109.92, 120),
    ("Marrakesh", 31.63, -8.01, 800), ("Marrakech Museum", 31.631, -7.987, 30),
    ("Pittsburgh", 40.44, -80, 2000), ("Pittsburg, Kansas", 37.41, -94.7, 90), ("Pittsburg, Texas", 33, -94.97, 80),
  ]

  init() throws {
    places = try scratch.database(ranked: Self.rows)
  }

  /// Each row is what is typed, and the title that it means.
  @Test(arguments: [
    "Salem, OR|Salem, Oregon", "salem or|Salem, Oregon", "Salem, Ore.|Salem, Oregon", "Salem, US-OR|Salem, Oregon",
    "Salem, OR 97301|Salem, Oregon", "Salem, IN|Salem, Indiana", "Salem, India|Salem, Tamil Nadu",
    "Salem, DE|Salem, Baden-Württemberg", "Portland, OR|Portland, Oregon", "Victor, IA|Victor, Iowa",
    "Victor IA|Victor, Iowa", "Paris France|Paris", "Paris, Frankreich|Paris", "Paris, フランス|Paris",
    "Paris Texas USA|Paris, Texas", "London, UK|London", "London, England|London", "London ON|London, Ontario",
    "Perth, WA|Perth", "Perth UK|Perth, Scotland", "Siena, Tuscany|Siena", "Siena Toscana|Siena",
    "Kansas City, KS|Kansas City, Kansas", "Kansas City, MO|Kansas City, Missouri", "New York, NY|New York City",
    "Europe Bridge, France|Europe Bridge", "Europe Bridge Germany|Europe Bridge", "Alhambra Granada|Alhambra",
    "Eiffel Tower Paris|Eiffel Tower", "Eiffel Tower Paris, France|Eiffel Tower", "Space Needle Seattle|Space Needle",
    "the Eiffel Tower|Eiffel Tower", "Louvre Museum|Louvre", "the louvre museum paris|Louvre", "Kyoto city|Kyoto",
    "Newcastle UK|Newcastle upon Tyne", "Chino Hills, CA|Chino Hills, California",
    "Fond du Lac, MN|Fond du Lac (Duluth)", "Macau, China|Macau", "Saint-Pierre, France|Saint-Pierre, Bas-Rhin",
    "heathrow|Heathrow Airport", "notre dame paris|Notre-Dame de Paris", "krakow|Kraków",
    "kilimanjaro|Mount Kilimanjaro", "st pauls london|St Paul's Cathedral", "st basils|Saint Basil's Cathedral",
    "St Basil's, Russia|Saint Basil's Cathedral",
  ])
  func qualifierPicksThePlaceThatLiesThere(row: String) throws {
    let cells = row.split(separator: "|").map(String.init)
    #expect(try places.article(titled: cells[0]).title == cells[1])
  }

  @Test(arguments: [
    "Paris, Germany", "Paris Germany", "Toledo, Ohio", "Toledo, OH", "Milan, MI", "Salem, TN", "Siena, Scotland",
    "Paris, Texas, France", "Louvre Seattle", "Newark, New York", "Kyoto Museum", "Seattle Museum", "LA",
    "Prado Museum", "Fond du Lac, WI", "Macau, Portugal",
  ])
  func placeThatLiesElsewhereIsNeverTaken(name: String) {
    #expect(failure { try places.match(name, languages: []) }?.code == .notFound)
  }

  @Test func farBetterKnownPlaceIsOffered() throws {
    #expect(failure { try places.match("Notre Dame", languages: []) }?.candidates.first?.name == "Notre-Dame de Paris")
    #expect(failure { try places.match("rio", languages: []) }?.candidates.first?.name == "Rio de Janeiro")
    #expect(try places.match("Deutschland", languages: []).article.title == "Germany")
    #expect(try places.match("Vatican", languages: []).article.title == "Vatican City")
    #expect(failure { try places.match("LA", languages: []) }?.candidates.first?.name == "Los Angeles")
    #expect(try places.match("cabo", languages: []).notice(for: "cabo")?.message.contains("Cabo San Lucas") == true)
  }

  @Test(arguments: [
    "eifel tower|Eiffel Tower", "pittsburg|Pittsburgh", "st peters paris|St. Peter's Basilica", "marrakech|Marrakesh",
  ])
  func hurriedNameIsRefusedWithWhatWasMeant(row: String) {
    let cells = row.split(separator: "|").map(String.init)
    #expect(failure { try places.match(cells[0], languages: []) }?.candidates.first?.name == cells[1])
  }
}
