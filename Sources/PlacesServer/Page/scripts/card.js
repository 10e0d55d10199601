// One article's card, which takes the list's place.

import { Latest, ask } from "./api.js";
import { identity, keyOf, kindBadge, kindName, languageOf, pictureAddress } from "./articles.js";
import { byID, link, make } from "./dom.js";
import { icon } from "./icons.js";
import { focusRow } from "./list.js";
import { map, mapPart } from "./map.js";
import { announce, attempt, distanceText } from "./messages.js";
import { distanceTo, originName } from "./origin.js";
import { countAtPin, selectPin } from "./pins.js";
import { isSaved, toggleSaved } from "./saved.js";
import { settings, wikiNamed } from "./settings.js";
import * as view from "./view.js";

/** The server counts no further. */
const MAXIMUM_COUNT = 100;

const card = byID("card");
const requests = new Latest();
const facts = make("span", {});
const saveButton = make("button", { id: "save", type: "button", class: "button" });
const zoomButton = make("button", { type: "button", class: "button" });
/** @type {FullArticle | null} */
let open = null;

export function startCard() {
  view.watch(["article"], () => attempt(loadCard()));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && open && !event.defaultPrevented) view.go({ article: null });
  });
  saveButton.addEventListener("click", () => attempt(save()));
  zoomButton.addEventListener("click", () => {
    if (open) view.go({ map: mapPart(open, Math.min(map.getZoom() + 3, map.getMaxZoom())) });
  });
  attempt(loadCard());
}

/** What depends on the map and on the saved list. */
export function showCardFacts() {
  if (!open) return;
  const key = keyOf(open);
  const distance = `${distanceText(distanceTo(open))} from ${originName()}`;
  facts.textContent = [kindName(open.kind), distance].filter(Boolean).join(" · ");
  saveButton.replaceChildren(icon("bookmark"), isSaved(open) ? "Saved" : "Save");
  saveButton.setAttribute("aria-pressed", String(isSaved(open)));
  const count = countAtPin(key);
  zoomButton.textContent = count > 1 ? `${count - 1}${count >= MAXIMUM_COUNT ? "+" : ""} more nearby` : "Zoom in";
}

/** The file has changed. The card is drawn again only if its article has, so that a reader keeps their place. */
export async function refreshCard() {
  if (!open) return;
  const shown = open;
  /** @type {{articles: FullArticle[]}} */
  const { articles: [latest] } = await ask("v1/show", identity(keyOf(shown)));
  if (open !== shown) return;
  if (JSON.stringify(latest) === JSON.stringify(shown)) showCardFacts();
  else show(latest, card.contains(document.activeElement));
}

async function loadCard() {
  const key = view.get("article");
  const signal = requests.start();
  if (!key) {
    show(null, true);
    return;
  }
  try {
    /** @type {{articles: FullArticle[]}} */
    const answer = await ask("v1/show", identity(key), { signal });
    show(answer.articles[0], true);
  } catch (error) {
    if (!signal.aborted) view.amend({ article: null });
    throw error;
  }
}

/**
 * @param {FullArticle | null} article
 * @param {boolean} takesFocus
 */
function show(article, takesFocus) {
  const closed = open;
  const hadFocus = card.contains(document.activeElement);
  open = article;
  card.hidden = !article;
  byID("results").hidden = Boolean(article);
  document.title = article ? `${article.title} – Places` : "Places";
  selectPin(article && { ...article, has_picture: Boolean(article.picture) });
  if (!article) {
    if (closed && hadFocus) focusRow(keyOf(closed));
    return;
  }
  card.replaceChildren(...content(article));
  card.scrollTop = 0;
  showCardFacts();
  if (takesFocus) byID("card-title").focus({ preventScroll: true });
}

/**
 * @param {FullArticle} article
 * @returns {HTMLElement[]}
 */
function content(article) {
  const back = make("button", { id: "close-card", type: "button", class: "tool" }, icon("back"), "List");
  back.addEventListener("click", () => view.go({ article: null }));
  const words = languageOf(article);
  const paragraphs = article.extract?.split("\n").filter(Boolean) ?? [];
  const whereabouts = [...new Set([article.region_name, article.country_name])].filter(Boolean).join(", ");
  const read = link("Read", article.url, "button primary");
  const links = [link("Wikipedia app", article.app_url), " · ", link("Map app", article.geo_uri)];
  return [
    back,
    make("h2", { id: "card-title", tabindex: "-1", ...words }, article.title),
    make("p", { class: "description", ...words }, article.description),
    make("p", { class: "facts" }, kindBadge(article.kind), facts),
    make("p", { id: "whereabouts", class: "quiet" }, whereabouts),
    make("div", { class: "actions" }, read, settings.is_owner ? saveButton : null, zoomButton),
    ...(article.picture ? [figure(article, article.picture)] : []),
    ...paragraphs.map((text) => make("p", { class: "extract", ...words }, text)),
    make("p", { class: "quiet" }, !article.extract && "Its text is not stored, so reading it needs a network."),
    make("p", {}, ...links),
    make("p", { class: "quiet" }, `${article.lat}, ${article.lon}`),
    make("p", { class: "quiet" }, wikiNamed(article.wiki)?.credit),
  ];
}

/**
 * @param {FullArticle} article
 * @param {PictureCredit} credit
 * @returns {HTMLElement}
 */
function figure(article, credit) {
  const author = link(credit.author ?? "Source", credit.file_page);
  const licence = credit.licence && link(credit.licence, credit.licence_url);
  const image = make("img", { src: pictureAddress(article), alt: `Picture of ${article.title}` });
  const caption = make("figcaption", { class: "quiet" }, "Picture: ", author, licence && ", ", licence);
  return make("figure", {}, image, caption);
}

async function save() {
  if (!open) return;
  const article = open;
  await toggleSaved(article);
  showCardFacts();
  announce(isSaved(article) ? "Saved" : "No longer saved");
}
