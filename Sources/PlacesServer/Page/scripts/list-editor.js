// The dialog in which lists are made, renamed, put in order and annotated.

import { byID, make, typedByID } from "./dom.js";
import { icon } from "./icons.js";
import { keyOf } from "./keys.js";
import { center } from "./map.js";
import { sentence } from "./messages.js";
import { noteField, redraw } from "./notes.js";
import { spot } from "./origin.js";
import { allLists, changeLists, chosenList, entriesOn, unsave, watchSaved } from "./saved.js";
import * as view from "./view.js";

const dialog = typedByID("list-editor", HTMLDialogElement);
const listMenu = typedByID("edited-list", HTMLSelectElement);
const listName = typedByID("list-name", HTMLInputElement);
const placeName = typedByID("place-name", HTMLInputElement);

let edited = "";

export function startListEditor() {
  byID("edit-lists").addEventListener("click", () => {
    edit(chosenList() ?? allLists().find(({ count }) => count > 0)?.name ?? "");
    dialog.showModal();
  });
  byID("close-editor").addEventListener("click", () => dialog.close());
  listMenu.addEventListener("change", () => edit(listMenu.value));
  byID("add-list").addEventListener("click", () => perform(nameList(null)));
  byID("rename-list").addEventListener("click", () => perform(nameList(edited)));
  byID("remove-list").addEventListener("click", () => perform(removeList()));
  byID("add-place").addEventListener("submit", (event) => {
    event.preventDefault();
    perform(addPlace());
  });
  watchSaved(() => edit(edited));
}

/** @param {string} name If there is no such list, the default one is shown. */
function edit(name) {
  const lists = allLists();
  edited = (lists.find((list) => list.name === name) ?? lists[0]).name;
  listMenu.replaceChildren(...lists.map((list) => new Option(`${list.name} (${list.count})`, list.name)));
  listMenu.value = edited;
  placeName.placeholder = spot() ? "Name the marked spot" : "Name the map's middle";
  const entries = entriesOn(edited);
  redraw(byID("entries"), entries.map((entry, index) => entryRow(entry, index, entries.length)));
}

/**
 * @param {SavedEntry} entry
 * @param {number} index
 * @param {number} count
 * @returns {HTMLElement}
 */
function entryRow(entry, index, count) {
  /** @param {number} to */
  const move = (to) => {
    const place = Math.min(Math.max(to, 0), count - 1);
    return changeLists({ action: "move", key: keyOf(entry), list: entry.list, index: place });
  };
  /**
   * @param {string} mark
   * @param {string} label
   * @param {() => Promise<void>} action
   */
  const button = (mark, label, action) => {
    const element = make("button", { type: "button", class: `tool ${mark}`, "aria-label": label }, icon(mark));
    element.addEventListener("click", () => perform(action()));
    return element;
  };
  return make(
    "li", {},
    make("span", { class: "row-title", dir: "auto" }, entry.title, entry.vanished && " (vanished)"),
    button("up", `Move ${entry.title} up`, () => move(index - 1)),
    button("down", `Move ${entry.title} down`, () => move(index + 1)),
    button("close", `Remove ${entry.title}`, () => unsave([entry])),
    noteField(entry));
}

/** @param {string | null} list The list to rename, or none to make one. */
async function nameList(list) {
  const name = listName.value.trim().replace(/\s+/g, " ");
  listName.value = "";
  await changeLists({ action: "nameList", list, name });
  if (list && list === view.get("list")) view.amend({ list: name });
  edit(name);
}

async function removeList() {
  if (entriesOn(edited).length > 0 && !confirm(`Remove ${edited}, with its places and notes?`)) return;
  await changeLists({ action: "removeList", list: edited });
}

async function addPlace() {
  const { lat, lon } = spot() ?? center();
  const position = { lat: Number(lat.toFixed(6)), lon: Number(lon.toFixed(6)) };
  const title = placeName.value;
  placeName.value = "";
  await changeLists({ action: "addPlace", ...position, title, list: edited });
}

/** @param {Promise<void>} change A failure is shown in the dialog, which would cover a toast. */
function perform(change) {
  byID("editor-problem").textContent = "";
  change.catch((error) => {
    byID("editor-problem").textContent = sentence(error.message);
  });
}
