import PlacesDB
import PlacesParsing
import PlacesTestSupport
import Testing

struct LinkTests {
  @Test(arguments: [
    "https://yandex.ru/maps/?ll=4.83%2C52.35&z=15", "https://yandex.com.tr/harita/?ll=1,2&pt=4.83,52.35,pm2rdm",
    "https://yandex.ru/maps/?ll=1%2C2&whatshere%5Bpoint%5D=4.83%2C52.35", "https://2gis.ru/moscow?m=4.83%2C52.35%2F16",
    "https://yandex.ru/maps/?ll=1%2C2&text=52.35%2C4.83", "https://mapy.cz/zakladni?q=52.35N%2C4.83E&x=1&y=2",
    "https://www.google.com/maps/place/12%2F3,+MG+Road/@52.35,4.83,17z",
    "https://www.google.com/maps/search/24%2F7/@52.35,4.83,9z",
    "https://www.google.com/maps/place/7,+8,+Church+St/@52.35,4.83,17z", "https://maps.google.com/?q=52,35+4,83",
    "https://maps.apple/p?coordinate=52.35,4.83", "https://2gis.kz/geo/4.83,52.35",
    "https://mapy.cz/zakladni?x=4.83&y=52.35&z=9",
    "https://mapy.com/en/zakladni?source=coor&id=4.83%2C52.35&x=1&y=2", "https://osmand.net/map/?pin=52.35,4.83#9/1/2",
    "https://osmand.net/map#9/52.35/4.83", "https://osmand.net/go?lat=52.35&lon=4.83&z=9",
    "https://www.bing.com/maps?cp=52.35%7E4.83&lvl=11.0", "https://bing.com/maps?cp=1~2&sp=point.52.35_4.83_Dam",
    "https://waze.com/ul?ll=52.35%2C4.83&navigate=yes", "https://wego.here.com/?map=52.35,4.83,12,normal",
    "https://share.here.com/l/52.35,4.83,Dam", "https://omaps.app/52.35,4.83/Dam",
    "https://map.kakao.com/link/map/Dam,52.35,4.83", "https://maps.wikimedia.org/#9/52.35/4.83",
    "https://www.google.com/maps/@?api=1&map_action=pano&viewpoint=52.35,4.83", "maps.google.de/?q=52.35,4.83(Dam)",
    "google.co.uk/maps/search/52.35,+4.83", "https://www.google.com/maps/embed?pb=!1m18!1d2435!2d4.83!3d52.35!2m3",
    "https://www.google.com/maps/place/52%C2%B021'00.0%22N+4%C2%B049'48.0%22E/@1,2,17z", "osm.org/#map=9/52.35/4.83",
    "https://en.wikipedia.org/wiki/Special:Nearby#/coord/52.35,4.83",
    "https://de.wikipedia.org/wiki/Spezial:Karte/13/52.35/4.83/de", "geo:52.35,4.83&z=12",
    "https://geohack.toolforge.org/geohack.php?pagename=X&params=52_21_N_4_49_48_O_type:landmark",
    "https://geohack.toolforge.org/geohack.php?params=52.35;4.83", "https://maps.invalid/?lon=4.83&lat=52.35",
  ])
  func knownSiteIsReadInItsOwnOrder(link: String) throws { try expectAmsterdam(link) }

  @Test(arguments: [
    "https://www.google.com/maps/dir/1,2/52.35,4.83/@3,4,10z/data=!4m2!4m1!3e0",
    "https://www.google.com/maps/dir/1,2/5,6/52.35,4.83/", "https://www.google.com/maps/dir//52.35,4.83",
    "https://www.google.com/maps/dir/A/B/@3,4,9z/data=!1m5!1s0!2m2!1d1!2d2!1m5!1s0!2m2!1d4.83!2d52.35!3e0",
    "https://www.google.com/maps/dir/?api=1&origin=1,2&destination=52.35,4.83",
    "https://maps.google.com/?saddr=1,2&daddr=3,4+to:52.35,4.83&ll=5,6",
    "https://maps.apple.com/?saddr=1,2&daddr=52.35,4.83",
    "https://www.openstreetmap.org/directions?route=1%2C2%3B52.35%2C4.83#map=9/3/4",
    "https://yandex.ru/maps/?ll=3,4&rtext=1%2C2~52.35%2C4.83",
    "https://bing.com/maps?rtp=pos.1_2_A~pos.52.35_4.83_B&cp=3~4",
    "https://www.waze.com/live-map/directions?from=ll.1%2C2&to=ll.52.35%2C4.83",
    "https://osmand.net/map/?start=1,2&finish=52.35,4.83#9/3/4",
    "https://2gis.ru/directions/points/1%2C2%7C4.83%2C52.35%3B7",
    "https://wego.here.com/directions/drive/A:1,2/B:52.35,4.83?map=3,4,9",
  ])
  func directionsGiveTheirDestination(link: String) throws { try expectAmsterdam(link) }

  @Test(arguments: [
    #"52 deg 21' 0.00" N, 4 deg 49' 48.00" E"#, "[52.35, 4.83]", "lat: 52.35 lon: 4.83", "lon=4.83, lat=52.35",
    "lon, lat: 4.83, 52.35", #"{"lat": 52.35, "lng": 4.83}"#, "52,35/4,83", "５２．３５，４．８３", "٥٢٫٣٥، ٤٫٨٣",
    "52.35 north, 4.83 east", "52° 21′ Nord, 4° 49′ 48″ Ost", "北緯52度21分 東経4度49分48秒", "52d21m0sN 4d49m48sE",
    "52°21′ с. ш. 4°49′48″ в. д.", "52-21.0N 004-49.8E", "52°21.0/4°49.8", "POINT (4.83 52.35)",
    "\u{202a}52.35,\u{200b} 4.83\u{202c}", "9F469R2J+222222",
    "https://plus.codes/9F469R2J+222222",
  ])
  func typedCoordinatesAreRead(text: String) throws { try expectAmsterdam(text) }

  @Test(
    arguments: [
      ("https://maps.invalid/?ll=4.83,52.35", "not a site whose links are known"),
      ("https://google.other.invalid/maps/@1,2,9z", "not a site"), ("maps.invalid/#map=9/1/2", "not a site"),
      ("https://www.google.com/maps/dir/1,2/Rotterdam/@3,4,9z", "destination"),
      ("https://www.google.com/maps/dir/1,2//@3,4,9z", "destination"),
      ("https://www.google.com/maps/dir/A/B/@3,4,9z/data=!1m5!2m2!1d1!2d2!1m0", "destination"),
      ("https://maps.apple.com/?daddr=Rotterdam&sll=1,2", "destination"),
      ("https://mapy.cz/?rc=9g&x=1&y=2", "destination"),
      ("https://uri.amap.com/marker?lat=39.9&lon=116.4", "not WGS 84"),
      ("https://geohack.toolforge.org/geohack.php?params=1_N_2_E_globe:moon", "not on Earth"),
      ("52° 31′ N, 13° 24′ O", "east in German and west in French"), ("V75V+8Q Paris", "short plus code"),
      ("https://www.google.com/maps/dir/Home/12%2F3,+MG+Road/@1,2,9z", "destination"),
      ("XXW4V75V+8Q", "not a valid plus code"), ("52.35 by 4.83", "cannot be read"),
      ("31U 628000 5804000", "cannot be read"), ("@52.35,4.83,15z", "cannot be read"),
    ] as [(String, String)])
  func doubtIsRefusedWithItsCause(text: String, cause: String) {
    #expect(failure { try Place(parsing: text) }?.description.contains(cause) == true)
  }

  @Test(arguments: [
    "49° North", "St.Gallen/Altenrhein", "Route 66", "M1", "D-Day 1944", "5 Points", "C++", "Area 51 West", "Y2",
  ])
  func namesStayNames(name: String) throws { #expect(try Place(parsing: name) == Place(name: name)) }

  @Test func capitalSAfterMinutesIsSouth() throws {
    #expect(try Coordinate(parsing: "33d30m0S 151d15m0E") == Coordinate(-33.5, 151.25))
  }

  @Test func plusCodeIsTheMiddleOfItsCell() throws {
    #expect(try Coordinate(parsing: "8fw4v75v+8q") == Coordinate(48.8583125, 2.2944375))
    #expect(try Coordinate(parsing: "8FW40000+") == Coordinate(48.5, 2.5))
  }

  private func expectAmsterdam(_ text: String) throws {
    let found = try #require(try Place(parsing: text).location)
    #expect(found.coordinate.distance(to: Coordinate(52.35, 4.83)).meters < 0.05)
  }
}
