import PlacesDB

/// The tables that GeoPackage 1.2 requires for one layer of points with a spatial index.
enum GeoPackageSchema {
  /// "GPKG" in ASCII.
  static let applicationID = 0x4750_4b47
  /// Starts the layer's description, by which an export is known again.
  static let mark = "Wikipedia articles from placesdb."

  private static let wgs84 = """
    GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],\
    UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]]
    """

  static func start(columns: String) -> String {
    """
    PRAGMA application_id = \(applicationID);
    PRAGMA user_version = 10200;
    CREATE TABLE gpkg_spatial_ref_sys (
      srs_name TEXT NOT NULL, srs_id INTEGER NOT NULL PRIMARY KEY, organization TEXT NOT NULL,
      organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT);
    INSERT INTO gpkg_spatial_ref_sys VALUES
      ('Undefined Cartesian', -1, 'NONE', -1, 'undefined', NULL), ('Undefined geographic', 0, 'NONE', 0, 'undefined', NULL),
      ('WGS 84', 4326, 'EPSG', 4326, '\(wgs84)', NULL);
    CREATE TABLE gpkg_contents (
      table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE, description TEXT DEFAULT '',
      last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
      min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE, srs_id INTEGER REFERENCES gpkg_spatial_ref_sys (srs_id));
    CREATE TABLE gpkg_geometry_columns (
      table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents (table_name), column_name TEXT NOT NULL,
      geometry_type_name TEXT NOT NULL, srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys (srs_id),
      z TINYINT NOT NULL, m TINYINT NOT NULL, PRIMARY KEY (table_name, column_name));
    INSERT INTO gpkg_geometry_columns VALUES ('articles', 'geom', 'POINT', 4326, 0, 0);
    CREATE TABLE gpkg_extensions (
      table_name TEXT, column_name TEXT, extension_name TEXT NOT NULL, definition TEXT NOT NULL, scope TEXT NOT NULL,
      UNIQUE (table_name, column_name, extension_name));
    INSERT INTO gpkg_extensions VALUES
      ('articles', 'geom', 'gpkg_rtree_index', 'http://www.geopackage.org/spec120/#extension_rtree', 'write-only');
    CREATE TABLE articles (fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, geom POINT, \(columns));
    CREATE VIRTUAL TABLE rtree_articles_geom USING rtree(id, minx, maxx, miny, maxy);
    """
  }

  /// The statement that lists the features in `gpkg_contents`. The description is its argument.
  static func contents(latitude: String, longitude: String) -> String {
    """
    INSERT INTO gpkg_contents (table_name, data_type, identifier, description, min_x, min_y, max_x, max_y, srs_id)
    SELECT 'articles', 'features', 'articles', ?, min(\(longitude)), min(\(latitude)), max(\(longitude)), max(\(latitude)), 4326
    FROM articles
    """
  }

  /// Neighbours go in together, which is far quicker than in order of rank.
  static func index(latitude: String, longitude: String) -> String {
    """
    INSERT INTO rtree_articles_geom
    SELECT fid, \(longitude), \(longitude), \(latitude), \(latitude) FROM articles WHERE geom NOT NULL
    ORDER BY CAST(\(longitude) AS INTEGER), \(latitude)
    """
  }

  /// They keep the index up when a GIS edits the layer, with functions that only a GIS has. So they are made last.
  static var triggers: String {
    let hasPoint = "(NEW.geom NOT NULL AND NOT ST_IsEmpty(NEW.geom))"
    let put = """
      INSERT OR REPLACE INTO rtree_articles_geom
      VALUES (NEW.fid, ST_MinX(NEW.geom), ST_MaxX(NEW.geom), ST_MinY(NEW.geom), ST_MaxY(NEW.geom));
      """
    let remove = "DELETE FROM rtree_articles_geom WHERE id = OLD.fid;"
    let trigger = "CREATE TRIGGER rtree_articles_geom"
    return """
      \(trigger)_insert AFTER INSERT ON articles WHEN \(hasPoint) BEGIN \(put) END;
      \(trigger)_update1 AFTER UPDATE OF geom ON articles WHEN OLD.fid = NEW.fid AND \(hasPoint) BEGIN \(put) END;
      \(trigger)_update2 AFTER UPDATE OF geom ON articles WHEN OLD.fid = NEW.fid AND NOT \(hasPoint) BEGIN \(remove) END;
      \(trigger)_update3 AFTER UPDATE ON articles WHEN OLD.fid != NEW.fid AND \(hasPoint) BEGIN \(remove) \(put) END;
      \(trigger)_update4 AFTER UPDATE ON articles WHEN OLD.fid != NEW.fid AND NOT \(hasPoint)
      BEGIN DELETE FROM rtree_articles_geom WHERE id IN (OLD.fid, NEW.fid); END;
      \(trigger)_delete AFTER DELETE ON articles WHEN OLD.geom NOT NULL BEGIN \(remove) END;
      """
  }

  /// Whether the file is such an export, with nothing in it that anyone has added since.
  static func isUntouchedExport(_ file: Connection) -> Bool {
    guard file.applicationID == applicationID, file.hasHadOneCommit else { return false }
    return (try? file.integer("SELECT instr(description, ?) FROM gpkg_contents", mark)) == 1
  }
}
