import PlacesCommon

/// Tells WGS 84 from the geodetic datums whose degrees mean other places.
package enum Datum {
  /// WGS 84, and the national systems that stay within a few metres of it. In small letters, without spaces.
  private static let names = """
    wgs84 wgs1984 worldgeodeticsystem1984 worldgeodeticsystem84 crs84 crs83 nad83 nad1983 northamerican1983 \
    northamericandatum1983 northamericandatumof1983 etrs89 etrs1989 etrf euref itrf gda94 gda1994 gda2020 nzgd2000 \
    rgf93 sirgas jgd2000 jgd2011 cgcs2000 sweref99 twd97 hartebeesthoek94 世界測地系
    """.words
  /// EPSG's numbers for those, as systems of coordinates and as datums.
  private static let codes = Set(
    """
    4326 4979 6326 4258 6258 4269 6269 4152 6318 4617 4283 6283 7844 4167 4171 4674 4686 4612 6668 4490 4619 3824 4148
    """.words)

  /// Whether the name, as in `WGS 84`, `EPSG:4326` or `urn:ogc:def:crs:OGC:1.3:CRS84`, is such a system's.
  package static func isWGS84(_ name: String) -> Bool {
    let text = name.prefix(200).lowercased()
    if text.contains("epsg") || text.contains("srid") || !text.contains(where: \.isLetter) {
      return text.split { !$0.isNumber }.contains { codes.contains(String($0)) }
    }
    let compact = text.filter { $0.isLetter || $0.isNumber }
    return names.contains { compact.contains($0) }
  }
}
