// What the browser keeps for this page. Several pages may share an origin, and so its storage, but not their values.

const PAGE = location.pathname.replace(/index\.html$/, "");

/**
 * @param {string} name
 * @returns {string | null} Null too where the browser allows no storage.
 */
export function recall(name) {
  try {
    return localStorage.getItem(`${name} ${PAGE}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {boolean} False if the browser allows no storage, or has no room.
 */
export function keep(name, value) {
  try {
    localStorage.setItem(`${name} ${PAGE}`, value);
    return true;
  } catch {
    return false;
  }
}
