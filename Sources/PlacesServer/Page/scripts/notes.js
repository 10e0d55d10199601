// The fields in which notes are written, on a card and in the editor of lists.

import { make } from "./dom.js";
import { keyOf } from "./keys.js";
import { attempt } from "./messages.js";
import { changeLists } from "./saved.js";

// A phone may end the page at any time once it is out of sight, and leaving the field is what stores a note.
document.addEventListener("visibilitychange", () => {
  if (document.hidden && document.activeElement instanceof HTMLTextAreaElement) document.activeElement.blur();
});

/**
 * @param {SavedEntry} entry
 * @returns {HTMLElement} A field that stores the note when it is left.
 */
export function noteField(entry) {
  const label = `Note on ${entry.title} in ${entry.list}`;
  const attributes = { class: "note", rows: "2", maxlength: "10000", placeholder: "Note", dir: "auto" };
  const field = make("textarea", { ...attributes, "aria-label": label }, entry.note);
  field.addEventListener("change", () => {
    attempt(changeLists({ action: "save", key: keyOf(entry), list: entry.list, note: field.value }));
  });
  return field;
}

/**
 * Replaces a part's controls, and keeps the focus and any note that is being written.
 * @param {HTMLElement} part
 * @param {HTMLElement[]} children
 */
export function redraw(part, children) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  if (focused instanceof HTMLTextAreaElement) {
    focused.onblur = () => {
      // Leaving a changed note stores it, which redraws the part anyway.
      if (focused.value === focused.defaultValue) setTimeout(() => redraw(part, children));
    };
    return;
  }
  part.replaceChildren(...children);
  const label = focused?.getAttribute("aria-label");
  const controls = /** @type {NodeListOf<HTMLElement>} */ (part.querySelectorAll("[aria-label]"));
  if (label) [...controls].find((control) => control.getAttribute("aria-label") === label)?.focus();
}
