// What the layers of each schema of vector tiles mean. To add a schema, add its table.
//
// A row is a layer, a property of its features, values of that property, and the style that those are drawn in. Of a
// layer's rows the first that fits counts, and one without a property fits all. A style says whether it takes areas,
// lines or points. The schemas' rows never disagree, so all tables are used at once and none has to be recognised.

/** @typedef {[layer: string, property: string | null, values: string, style: StyleName | null]} Row */
/** @typedef {import("./styles.js").StyleName} StyleName */

/**
 * @typedef {object} Schema
 * @property {Record<string, string>} bridges Properties, with the values that make a bridge.
 * @property {Record<string, string>} tunnels
 * @property {string[]} names The properties that may have a name, the preferred one first.
 * @property {Row[]} rows
 */

const PARKS =
  "park garden grass meadow grassland village_green recreation_ground golf_course playground pitch dog_park zoo " +
  "cemetery grave_yard allotments";
const WOODS = "wood forest scrub heath orchard vineyard";
const SANDS = "sand beach";
const MINOR_ROADS = "residential unclassified living_street pedestrian busway";
const PATHS = "footway path steps cycleway bridleway track";

/** @type {Schema} Version 4. */
const PROTOMAPS = {
  bridges: { is_bridge: "true" },
  tunnels: { is_tunnel: "true" },
  names: ["name"],
  rows: [
    ["water", "kind", "swimming_pool fountain", "pool"],
    ["water", "kind", "river", "river"],
    ["water", "kind", "canal", "canal"],
    ["water", "kind", "stream", "stream"],
    ["water", null, "", "water"],
    ["water", "kind", "water lake bay strait sea", "waterName"],
    ["landuse", "kind", PARKS, "park"],
    ["landuse", "kind", WOODS, "wood"],
    ["landuse", "kind", SANDS, "sand"],
    ["landuse", "kind", "pedestrian pier", "square"],
    ["buildings", "kind", "building_part", null],
    ["buildings", null, "", "building"],
    ["roads", "kind_detail", "sidewalk crossing corridor subway disused abandoned", null],
    ["roads", "kind_detail", "tram light_rail funicular", "tram"],
    ["roads", "kind_detail", "tertiary tertiary_link", "mediumRoad"],
    ["roads", "kind_detail", "service alley", "serviceRoad"],
    ["roads", "kind_detail", "pedestrian", "minorRoad"],
    ["roads", "kind", "highway", "motorway"],
    ["roads", "kind", "major_road", "majorRoad"],
    ["roads", "kind", "medium_road", "mediumRoad"],
    ["roads", "kind", "minor_road", "minorRoad"],
    ["roads", "kind", "path", "path"],
    ["roads", "kind", "rail", "rail"],
    ["places", "kind", "locality", "town"],
    ["places", "kind", "neighbourhood macrohood", "quarter"],
  ],
};

/** @type {Schema} Until 2024, Protomaps passed OpenStreetMap's own tags on. */
const EARLY_PROTOMAPS = {
  bridges: { bridge: "yes viaduct" },
  tunnels: { tunnel: "yes culvert" },
  names: ["name"],
  rows: [
    ["physical_line", "waterway", "river", "river"],
    ["physical_line", "waterway", "canal stream", "stream"],
    ["landuse", "leisure", PARKS, "park"],
    ["landuse", "landuse", PARKS, "park"],
    ["landuse", "landuse", WOODS, "wood"],
    ["landuse", "highway", "pedestrian footway", "square"],
    ["landuse", "pmap:kind", PARKS, "park"],
    ["natural", "natural", WOODS, "wood"],
    ["natural", "natural", SANDS, "sand"],
    ["natural", "landuse", WOODS, "wood"],
    ["natural", "landuse", PARKS, "park"],
    ["roads", "highway", PATHS, "path"],
    ["roads", "highway", MINOR_ROADS, "minorRoad"],
    ["roads", "highway", "service", "serviceRoad"],
    ["roads", "pmap:kind", "highway", "motorway"],
    ["roads", "pmap:kind", "major_road", "majorRoad"],
    ["roads", "pmap:kind", "medium_road", "mediumRoad"],
    ["roads", "pmap:kind", "minor_road", "minorRoad"],
    ["roads", "pmap:kind", "path", "path"],
    ["transit", "railway", "rail narrow_gauge", "rail"],
    ["transit", "railway", "tram light_rail funicular", "tram"],
    ["transit", "pmap:kind", "rail", "rail"],
    ["places", "place", "city town village", "town"],
    ["places", "place", "suburb quarter neighbourhood", "quarter"],
    ["places", "pmap:kind", "locality", "town"],
  ],
};

/** @type {Schema} */
const OPEN_MAP_TILES = {
  bridges: { brunnel: "bridge" },
  tunnels: { brunnel: "tunnel" },
  names: ["name", "name:latin"],
  rows: [
    ["water", null, "", "water"],
    ["waterway", "class", "river", "river"],
    ["waterway", "class", "canal", "canal"],
    ["waterway", "class", "stream", "stream"],
    ["water_name", null, "", "waterName"],
    ["landcover", "class", "grass", "park"],
    ["landcover", "class", "wood", "wood"],
    ["landcover", "class", "sand", "sand"],
    ["landuse", "class", PARKS, "park"],
    ["building", null, "", "building"],
    ["transportation", "class", "path pier bridge", "square"],
    ["transportation", "subclass", "subway platform corridor", null],
    ["transportation", "subclass", "pedestrian", "minorRoad"],
    ["transportation", "class", "motorway", "motorway"],
    ["transportation", "class", "trunk primary", "majorRoad"],
    ["transportation", "class", "secondary tertiary", "mediumRoad"],
    ["transportation", "class", "minor busway", "minorRoad"],
    ["transportation", "class", "service", "serviceRoad"],
    ["transportation", "class", "path track", "path"],
    ["transportation", "class", "rail", "rail"],
    ["transportation", "class", "transit", "tram"],
    ["transportation_name", "class", "motorway trunk primary secondary tertiary", "majorName"],
    ["transportation_name", "class", "minor service path track", "minorName"],
    ["place", "class", "city town village", "town"],
    ["place", "class", "suburb quarter neighbourhood", "quarter"],
  ],
};

/** @type {Schema} */
const SHORTBREAD = {
  bridges: { bridge: "true" },
  tunnels: { tunnel: "true" },
  names: ["name"],
  rows: [
    ["ocean", null, "", "water"],
    ["water_polygons", "kind", "glacier", null],
    ["water_polygons", null, "", "water"],
    ["water_lines", "kind", "river", "river"],
    ["water_lines", "kind", "canal", "canal"],
    ["water_lines", "kind", "stream", "stream"],
    ["water_polygons_labels", null, "", "waterName"],
    ["water_lines_labels", "kind", "river canal", "riverName"],
    ["land", "kind", PARKS, "park"],
    ["land", "kind", WOODS, "wood"],
    ["land", "kind", SANDS, "sand"],
    ["street_polygons", null, "", "square"],
    ["pier_polygons", null, "", "square"],
    ["buildings", null, "", "building"],
    ["streets", "kind", "motorway", "motorway"],
    ["streets", "kind", "trunk primary", "majorRoad"],
    ["streets", "kind", "secondary tertiary", "mediumRoad"],
    ["streets", "kind", MINOR_ROADS, "minorRoad"],
    ["streets", "kind", "service", "serviceRoad"],
    ["streets", "kind", PATHS, "path"],
    ["streets", "kind", "rail narrow_gauge", "rail"],
    ["streets", "kind", "tram light_rail funicular", "tram"],
    ["street_labels", "kind", "motorway trunk primary secondary tertiary", "majorName"],
    ["street_labels", "kind", `${MINOR_ROADS} service ${PATHS}`, "minorName"],
    ["place_labels", "kind", "capital state_capital city town village", "town"],
    ["place_labels", "kind", "suburb quarter neighbourhood", "quarter"],
  ],
};

export const SCHEMAS = [PROTOMAPS, EARLY_PROTOMAPS, OPEN_MAP_TILES, SHORTBREAD];
