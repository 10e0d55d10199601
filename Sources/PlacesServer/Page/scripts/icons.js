import { setAttributes } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * Strokes in a square of 24. The first are the kinds'.
 * @type {Record<string, string | undefined>}
 */
const PATHS = {
  museum: "M3 9l9-5 9 5zM6 12v5M10 12v5M14 12v5M18 12v5M4 20h16",
  worship: "M12 2v4M6 13c0-4 3-5 6-7 3 2 6 3 6 7zM6 13v8h12v-8M12 21v-4",
  castle: "M4 21V5h3v3h3.5V5h3v3H17V5h3v16zM10 21v-4a2 2 0 014 0v4",
  monument: "M9 17l1-11 2-3 2 3 1 11M6 17h12v4H6z",
  building: "M6 21V4h12v17zM10 8h.01M14 8h.01M10 12h.01M14 12h.01M12 21v-4",
  venue: "M3 6h18v4a2 2 0 000 4v4H3v-4a2 2 0 000-4zM14 6v12",
  park: "M12 3l5 7h-3l5 7H5l5-7H7zM12 17v4",
  nature: "M2 19L9 6l5 9 3-4 5 8z",
  street: "M12 3v18M12 5h6l2 2.5-2 2.5h-6M12 12H6l-2 2.5L6 17h6",
  landmark: "M12 3l2.7 5.9 6.3.7-4.7 4.3 1.3 6.3-5.6-3.2-5.6 3.2 1.3-6.3L3 9.6l6.3-.7z",
  settlement: "M3 11l9-7 9 7M6 10v10h12V10M12 20v-5",
  region: "M6 21V4h13l-3 4 3 4H6",
  transport: "M8 3h8a2 2 0 012 2v12H6V5a2 2 0 012-2zM6 10h12M9 17l-2 4M15 17l2 4M9.5 13.5h.01M14.5 13.5h.01",
  school: "M2 9l10-5 10 5-10 5zM6 11.5V17c4 3 8 3 12 0v-5.5",
  organization: "M3 8h18v12H3zM9 8V5h6v3M3 13h18",
  event: "M4 6h16v14H4zM8 3v5M16 3v5M4 11h16",
  person: "M12 4a4 4 0 100 8 4 4 0 000-8zM4 21c1-7 15-7 16 0z",
  other: "M6 3h8l4 4v14H6zM10 12h4M10 16h4",
  place: "M12 21s7-6 7-11a7 7 0 00-14 0c0 5 7 11 7 11zM12 10h.01",
  search: "M11 4a7 7 0 100 14 7 7 0 000-14zM16 16l5 5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  locate: "M20 4L4 11l7 2 2 7z",
  arrow: "M12 20V5M6 11l6-6 6 6",
  check: "M5 13l4 4L19 7",
  bookmark: "M6 4h12v17l-6-4-6 4z",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  route: "M5 19h10a3.5 3.5 0 000-7H9a3.5 3.5 0 010-7h10M16 2l3 3-3 3",
  back: "M14 6l-6 6 6 6",
  up: "M7 14l5-5 5 5",
  down: "M7 10l5 5 5-5",
  close: "M6 6l12 12M18 6L6 18",
};

/**
 * @param {string} name
 * @returns {SVGElement}
 */
export function icon(name) {
  const image = document.createElementNS(SVG, "svg");
  image.setAttribute("class", "icon");
  image.setAttribute("viewBox", "0 0 24 24");
  image.setAttribute("aria-hidden", "true");
  image.append(document.createElementNS(SVG, "path"));
  changeIcon(image, name);
  return image;
}

/**
 * @param {Element} image
 * @param {string} name
 */
export function changeIcon(image, name) {
  if (image.firstElementChild) setAttributes(image.firstElementChild, { d: PATHS[name] ?? PATHS.place });
}

/** Puts the icons in the places that index.html leaves for them. */
export function fillIcons() {
  for (const slot of document.querySelectorAll("[data-icon]")) {
    slot.replaceWith(icon(slot.getAttribute("data-icon") ?? ""));
  }
}
