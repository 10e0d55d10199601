// Elements are made from nodes and never from markup, so that titles stay text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | null | undefined>} attributes Those without a value are left out.
 * @param {...(Node | string | null | undefined | false)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "string") element.setAttribute(name, value);
  }
  for (const child of children) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * Leaves alone what is so already, since any change has the element's style worked out again.
 * @param {Element} element
 * @param {Record<string, string | null | undefined>} attributes Those without a value are removed.
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value !== "string") element.removeAttribute(name);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/**
 * Changes a text where it stands, which costs less than a new one.
 * @param {Element} element
 * @param {string | Node} content
 */
export function setContent(element, content) {
  const text = element.firstChild;
  if (typeof content !== "string" || !(text instanceof Text) || text.nextSibling) element.replaceChildren(content);
  else if (text.data !== content) text.data = content;
}

/** @param {() => void} work It waits until what has changed so far is painted. */
export function afterNextFrame(work) {
  requestAnimationFrame(() => setTimeout(work));
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byID(id) {
  return typedByID(id, HTMLElement);
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} type
 * @returns {Kind}
 */
export function typedByID(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * A link to another site, or its bare text if the address could run a script.
 * @param {string} text
 * @param {string | null} address
 * @param {string} [className]
 * @returns {Node}
 */
export function link(text, address, className) {
  if (!address || !/^(https?|geo|wikipedia):/i.test(address)) return document.createTextNode(text);
  const target = /^http/i.test(address) ? "_blank" : null;
  return make("a", { href: address, target, rel: "noreferrer", class: className }, text);
}

/**
 * Closes a menu at Escape, and when the pointer or the focus goes elsewhere.
 * @param {HTMLDetailsElement} menu
 */
export function closeWhenLeft(menu) {
  for (const name of ["pointerdown", "focusin"]) {
    document.addEventListener(name, (event) => {
      if (event.target instanceof Node && !menu.contains(event.target)) menu.open = false;
    });
  }
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !menu.open) return;
    event.preventDefault();
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}
