// How an article is named in the address.

/**
 * @param {Identified} article
 * @returns {string} As `en:123`, or without a page id as `en/Title@52.3,4.8`, since own places may share a title.
 */
export function keyOf({ wiki, page_id: pageID, title, lat, lon }) {
  return pageID === null ? `${wiki}/${title}@${lat},${lon}` : `${wiki}:${pageID}`;
}

/**
 * @param {string} key
 * @returns {Query} What the server knows the article by.
 */
export function identity(key) {
  const [, wiki, mark, rest] = /^([^:/]*)([:/]?)(.*)$/s.exec(key) ?? [];
  if (mark === ":") return { wiki, page_id: rest };
  const [, title = rest, lat, lon] = /^(.*)@([-\d.e]+),([-\d.e]+)$/s.exec(rest) ?? [];
  return { wiki, title, lat, lon };
}
