import { settings } from "../settings.js";

/**
 * A vector tile is made to be drawn 512 pixels wide, which is twice a square of the map.
 * @param {L.Coords} square At a zoom that is no less than the streets' first.
 * @returns {L.Coords} The stored tile that it is drawn from.
 */
export function storedTile({ x, y, z: zoom }) {
  const { is_vector: isVector = false, min_zoom: first = 0, max_zoom: last = 0 } = settings.streets ?? {};
  const z = Math.max(first, Math.min(isVector ? zoom - 1 : zoom, last));
  return { x: x >> (zoom - z), y: y >> (zoom - z), z };
}
