// Breaks a title into the lines of its pin's label.

/** @typedef {{lines: string[], width: number, height: number}} LabelText */

// In pixels, as in map.css.
const FONT = "600 12px system-ui, sans-serif";
const LINE_HEIGHT = 14;
const PADDING = 6;
const MAXIMUM_WIDTH = 132;

const ruler = document.createElement("canvas").getContext("2d");
/** @type {Map<string, LabelText>} Measuring is slow, and a pan changes few of the pins. */
const measured = new Map();

/**
 * @param {string} title
 * @returns {LabelText}
 */
export function labelText(title) {
  if (measured.size > 2000) measured.clear();
  // On a map, the place that tells namesakes apart goes without saying.
  const text = measured.get(title) ?? broken(withoutQualifier(title));
  measured.set(title, text);
  return text;
}

/**
 * @param {string} title
 * @returns {string} Without what follows a comma or a bracket.
 */
export function withoutQualifier(title) {
  return title.replace(/(?!^)(, | \().*/s, "");
}

/**
 * A long title takes two lines of about the same length. If it is too long for that, its end is cut off.
 * @param {string} title
 * @returns {LabelText}
 */
function broken(title) {
  const words = title.split(" ");
  const breaks = words.map((_, cut) => [words.slice(0, cut).join(" "), words.slice(cut).join(" ")]).slice(1);
  const [evenest] = [...breaks].sort((one, other) => widthOf(one) - widthOf(other));
  const [fullest] = breaks.filter(([first]) => widthOf([first]) <= MAXIMUM_WIDTH).slice(-1);
  const lines = [[title], evenest].find((choice) => choice && widthOf(choice) <= MAXIMUM_WIDTH) ?? fullest ?? [title];
  return { lines, width: Math.min(widthOf(lines), MAXIMUM_WIDTH), height: lines.length * LINE_HEIGHT };
}

/**
 * @param {string[]} lines
 * @returns {number}
 */
function widthOf(lines) {
  if (!ruler) return MAXIMUM_WIDTH;
  ruler.font = FONT;
  return Math.ceil(Math.max(...lines.map((line) => ruler.measureText(line).width))) + PADDING;
}
