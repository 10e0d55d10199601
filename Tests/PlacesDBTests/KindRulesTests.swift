import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// The kinds that words give, without a database.
struct KindRulesTests {
  private static let wordsFolder = projectFolder.appending(path: "Sources/PlacesDB/Model/Kinds/Words")

  /// A row is a title, a type, a description and the kind.
  private func check(_ row: some StringProtocol, language: String? = nil) {
    let cells = row.components(separatedBy: "|").map { $0.isEmpty ? nil : $0 }
    var rules = KindRules()
    let kind = rules.kind(title: cells[0] ?? "", description: cells[2], type: cells[1], language: language)
    #expect(kind?.rawValue == cells[3])
  }

  @Test(arguments: [
    "Aa||Art museum in a former station|museum", "Aa|landmark|Terrorist attack at a theatre|event",
    "Aa||Historic church building in Kent|worship", "Aa Palace||Building in Kent|castle",
    "Aa||Mosque and mausoleum in Fez|worship", "Aa||Place of worship in Kent|worship",
    "Aa Garden||District of Kent|settlement", "Aa|adm2nd|District of Peru|region",
    "Aa||Demolished theatre in Kent|other", "Aa Hill|landmark|Dutch cooper (1701–1760)|person",
    "Aa||1999 kerfuffle in Kent|event", "Aa||Churches in Kent|worship", "Aa||Rock band|organization",
    "Château de Aa|||castle", "Musée Aa|||museum", "Aakirche, Mainz|||worship", "Aa-ji|||worship", "Fuji|||",
    "Hôtel de Ville, Aa|||building", "San Aa|landmark||worship", "San Aa|||", "Aa (cemetery)|||monument",
    "Aa (Mexico City)|||", "Aa (Paris Métro)|||transport", "Castle Rock, Aa|||", "Aa Castle|city||settlement",
    "Aa University|city||school", "Château-Aa|||", "Timeline of Aa|city||other", "Aa at the 1928 Bb|||event",
    "King Aa|||", "USS Aa Ridge|||other", "Street, Aa|||", "Jean Moulin University Aa|||school", "(|||", "...||(|",
  ])
  func english(row: String) { check(row) }

  @Test(arguments: [
    "Aa||Ancient Greek city in Anatolia|monument", "Aa||Town in ancient Lycia|monument",
    "Aa||Public baths in ancient Rome|monument", "Aa||Former prison in San Francisco Bay|building",
    "Aa||Former palace of the Emperor of Japan|castle", "Aa||City walls of Bb|monument",
    "Aa||Series of fortifications in China|castle", "Aa||Historic quarter of Lisbon|street",
    "Aa||Ship on display in Oslo|museum", "Aa||1869 clipper, preserved in London|museum",
    "Aa||Ancient Roman town destroyed by a volcano|monument", "Aa||Castle in Kent, partly demolished|castle",
    "Aa||Ancient Roman city and colony|monument", "Aa||Church destroyed by fire and rebuilt|worship",
    "Aa||Museum of lost villages|museum", "Colosseum|||venue", "Aa|landmark||landmark",
    "Aa|landmark|Thing in Kent|landmark",
    "Aa||Former church, now a museum|museum", "Aa||Mosque, museum, and former church in Bb|worship",
    "Aa||Concert hall in a former church|venue",
  ])
  func whatStandsIsASight(row: String) { check(row) }

  @Test(arguments: [
    "Aa||Former palace in Paris, demolished in 1883|other", "Aa||Church in Kent (destroyed in 1940)|other",
    "Aa Theatre (demolished)|||other", "Aa|landmark|Demolished thing|other", "Aa||Former stadium in Kent|other",
    "Aa||Cruiser of the Royal Navy|other", "Aa||Painting in a museum|other", "Aa||Historic town in Kent|settlement",
    "Aa||Ancient parish in Kent|settlement", "KXYZ (FM)|landmark||organization",
    "Aa||Church destroyed by fire|other",
    "Aa||Former church in London|other", "Aa||Roman Catholic church in Kent, demolished in 1960|other",
  ])
  func whatDoesNotIsNone(row: String) { check(row) }

  /// A row starts with its language's code and a space.
  @Test(arguments: [
    "de Aa||Kirche in der Vatikanstadt|worship", "de Aa||ehemalige Wallfahrtskirche bei Bb|worship",
    "de Aa||Hauptstadt Frankreichs|settlement", "de Aa||Burg-Hotel in Bb|building",
    "de Aa||antike Stadt in Bb|monument",
    "de Aa||1950 gesprengtes Schloss in Bb|other", "de Aaburg|||", "de Bahnhof Zoologischer Garten|||transport",
    "de Aa (Landkreis Bb)|city||settlement", "de Aakirche||Bauwerk in Bb|worship",
    "fr Aa||musée d'art à Paris|museum", "fr Aa||ancienne commune française|settlement",
    "fr Aa||cité antique de Bb|monument",
    "fr Aa||parc d'attractions|venue", "fr Château-Aa|city||settlement",
    "fr Aa||église de Paris, démolie en 1797|other",
    "es Aa||yacimiento arqueológico en Perú|monument", "es Aa||plaza de toros de Bb|venue",
    "es Aa||municipio de Bb|settlement",
    "it Aa||chiesa di Roma|worship", "it Aa||comune italiano|settlement", "it Aa||antica città della Bb|monument",
    "nl Aa||kunstmuseum in Bb|museum", "nl Aa||voormalige gemeente in Bb|settlement", "nl Aa||kerkgebouw in Bb|worship",
    "ru Аа||художественный музей в Париже|museum", "ru Аа||древний город в Иордании|monument",
    "ru Аа|landmark||landmark",
    "ru Аа||село в Тверской области|settlement", "ru Зимний дворец|||castle", "ru Парк Аа (станция метро)|||transport",
    "uk Андріївська церква|||worship", "uk Біла Церква|||", "uk Пам'ятник Аа|||monument", "uk Аа (Київський район)|||",
    "uk Аа (національний парк)|||park", "uk Аа (округ Бб)|||",
    "uk Замок (Київський район)|||", "uk Вулиця Аа (Київ)|||street",
    "ja 山田寺|||worship", "ja 山田城|||castle", "ja 山田寺駅|||transport", "ja 山田病院|landmark||organization",
    "ja 山田神社 (京都市)|||worship", "ja 道の駅やまだ|landmark||transport", "ja アア||フランス、パリにある美術館|museum",
    "ja アア||東京都にかつて存在した劇場|other", "ja アア||ヨルダンの古代都市|monument",
    "zh 某某博物馆|||museum", "zh 某某博物館|||museum", "zh 某某街道|||settlement", "zh 某某堡|city||settlement",
    "zh 某某||位于北京市的佛教寺院|worship", "zh 某某||香港的大廈（已拆除）|other",
    "da Aa||museum|", "bg Исторически музей|||museum", "ja ...||（|", "de (||,|", "ru  ||()|",
  ])
  func otherLanguages(row: String) { check(row.dropFirst(3), language: String(row.prefix(2))) }

  @Test(arguments: ["山田寺|||worship", "やまだ城|||castle", "Зимний дворец|||castle"])
  func aTitlesScriptIsReadInAnyWiki(row: String) { check(row) }

  /// The parser passes over what it does not know, so a misspelt section would lose its words unnoticed.
  @Test func everyFileIsBuiltInAndHasKnownSections() throws {
    let markers = ["grammar", "break", "collective", "ancient", "exhibit", "displayed", "gone", "razed", "standing"]
    let known = (ArticleKind.allCases.map(\.rawValue) + markers).map { "[\($0)]" }
    for name in try FileManager.default.contentsOfDirectory(atPath: Self.wordsFolder.path) {
      let text = try String(contentsOf: Self.wordsFolder.appending(path: name), encoding: .utf8)
      let lines = text.split(separator: "\n").map(String.init).filter { !$0.hasPrefix("#") }
      #expect(lines.filter { $0.hasPrefix("[") && !known.contains($0) } == [], "\(name)")
      guard name != "en.txt" else { continue }
      #expect(lines[0] == "[grammar]" && ["noun first", "compounds", "unspaced"].contains(lines[1]), "\(name)")
      let museum = lines[3].prefix { $0 != "," }
      check("Aa||\(museum)|museum", language: String(name.dropLast(".txt".count)))
    }
  }
}
