// One article's card, which takes the list's place.

import { Latest } from "./api.js";
import { kindBadge, kindName, languageName, languageOf } from "./articles.js";
import { byID, link, make } from "./dom.js";
import { metersBetween } from "./geometry.js";
import { icon } from "./icons.js";
import { keyOf } from "./keys.js";
import { focusRow } from "./list.js";
import { map, mapPart } from "./map.js";
import { announce, attempt, distanceText } from "./messages.js";
import { noteField, redraw } from "./notes.js";
import { isOnFoot, origin, originName, wayTo } from "./origin.js";
import { countAtPin, selectPin } from "./pins.js";
import { allLists, changeLists, chosenList, entriesOf, unsave, watchSaved } from "./saved.js";
import { settings, wikiNamed } from "./settings.js";
import { source } from "./source.js";
import * as view from "./view.js";

/** The server counts no further. */
const MAXIMUM_COUNT = 100;

const card = byID("card");
const requests = new Latest();
const facts = make("span", {});
const saveButton = make("button", { id: "save", type: "button", class: "button" });
const memberships = make("div", { id: "memberships" });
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
  watchSaved(showSaving);
  attempt(loadCard());
}

/** What depends on the map. */
export function showCardFacts() {
  if (!open) return;
  const key = keyOf(open);
  const way = isOnFoot() ? wayTo(origin(), open) : distanceText(metersBetween(origin(), open));
  facts.replaceChildren(open.kind ? `${kindName(open.kind)} · ` : "", way, ` from ${originName()}`);
  const count = countAtPin(key);
  zoomButton.textContent = count > 1 ? `${count - 1}${count >= MAXIMUM_COUNT ? "+" : ""} more nearby` : "Zoom in";
}

/** The button, and for a saved article a box for each list and its notes. */
function showSaving() {
  if (!open) return;
  const article = open;
  const entries = entriesOf(article);
  saveButton.replaceChildren(icon("bookmark"), entries.length > 0 ? "Saved" : "Save");
  saveButton.setAttribute("aria-pressed", String(entries.length > 0));
  const lists = entries.length > 0 ? allLists() : [];
  redraw(memberships, lists.flatMap(({ name }) => {
    const entry = entries.find(({ list }) => list === name);
    const box = make("input", { type: "checkbox", checked: entry && "", "aria-label": `On ${name}` });
    box.addEventListener("click", (event) => {
      event.preventDefault();
      attempt(entry ? unsave([entry]) : changeLists({ action: "save", key: keyOf(article), list: name }));
    });
    return [...(lists.length > 1 ? [make("label", {}, box, name)] : []), ...(entry ? [noteField(entry)] : [])];
  }));
}

/** The file has changed. The card is drawn again only if its article has, so that a reader keeps their place. */
export async function refreshCard() {
  if (!open) return;
  const shown = open;
  const latest = await source.card(keyOf(shown));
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
    const article = await source.card(key, signal);
    if (!signal.aborted) show(article, true);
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
  document.title = [article?.title, settings.site?.title ?? "Places"].filter(Boolean).join(" – ");
  selectPin(article && { ...article, has_picture: Boolean(article.picture) });
  if (!article) {
    if (closed && hadFocus) focusRow(keyOf(closed));
    return;
  }
  card.replaceChildren(...content(article));
  card.scrollTop = 0;
  showSaving();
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
  const texts = article.extract?.split("\n").filter(Boolean) ?? [];
  const paragraphs = texts.map((text) => make("p", { class: "extract", ...words }, text));
  const whereabouts = [...new Set([article.region_name, article.country_name])].filter(Boolean).join(", ");
  const hasPage = !entriesOf(article).some((entry) => entry.own_place);
  const lacksText = hasPage && !article.extract;
  // Where the text is stored, the web page is an extra, and offline a dead end.
  const read = hasPage && link(lacksText ? "Read" : "Web page", article.url, lacksText ? "button primary" : "button");
  const appLink = hasPage ? [link("Wikipedia app", article.app_url), " · "] : [];
  const links = [...appLink, link("Map app", article.geo_uri)];
  return [
    back,
    make("h2", { id: "card-title", tabindex: "-1", ...words }, article.title),
    make("p", { class: "description", ...words }, article.description),
    make("p", { class: "facts" }, kindBadge(article.kind), facts),
    make("div", { class: "actions" }, read, settings.is_owner ? saveButton : null, zoomButton),
    memberships,
    make("div", { id: "reading" }, ...paragraphs, article.picture && figure(article, article.picture)),
    make("p", { class: "quiet" }, lacksText && "Its text is not stored, so reading it needs a network."),
    make("p", { id: "languages" }, ...otherLanguages(article)),
    make("p", {}, ...links),
    make("p", { id: "whereabouts", class: "quiet" }, whereabouts),
    make("p", { class: "quiet" }, `${article.lat}, ${article.lon}`),
    make("p", { class: "quiet" }, hasPage && wikiNamed(article.wiki)?.credit),
  ];
}

/**
 * @param {FullArticle} article
 * @returns {Node[]} The stored articles on the same subject, and a link to Wikidata's list of all.
 */
function otherLanguages({ translations, wikidata }) {
  const buttons = translations.map((translation) => {
    const attributes = { type: "button", class: "chip", title: translation.title, ...languageOf(translation) };
    const button = make("button", attributes, languageName(translation.wiki));
    button.addEventListener("click", () => view.go({ article: keyOf(translation) }));
    return button;
  });
  const address = `https://www.wikidata.org/wiki/${wikidata}#sitelinks-wikipedia`;
  return wikidata ? [...buttons, link(buttons.length > 0 ? "More languages" : "Other languages", address)] : buttons;
}

/**
 * @param {FullArticle} article
 * @param {PictureCredit} credit
 * @returns {HTMLElement}
 */
function figure(article, credit) {
  const author = link(credit.author ?? "Source", credit.file_page);
  const licence = credit.licence && link(credit.licence, credit.licence_url);
  const image = make("img", { src: source.pictureAddress(article), alt: `Picture of ${article.title}` });
  const caption = make("figcaption", { class: "quiet" }, "Picture: ", author, licence && ", ", licence);
  return make("figure", {}, image, caption);
}

async function save() {
  if (!open) return;
  const article = open;
  const entries = entriesOf(article);
  if (entries.length > 0) await unsave(entries);
  else await changeLists({ action: "save", key: keyOf(article), list: chosenList() });
  announce(entriesOf(article).length > 0 ? "Saved" : "No longer saved");
  // A place of the user's own is gone with its last entry.
  if (entries[0]?.own_place && entriesOf(article).length === 0) view.go({ article: null });
}
