// The document as it is rendered: one tree through shadow roots and slots.

/**
 * A form's fields shadow its properties, and a page may replace `innerWidth`, so these are read through the getters
 * that were there before the page's own script ran.
 * @param {object} owner
 * @param {string} name
 * @returns {(self: object) => any}
 */
function getter(owner, name) {
  const get = Object.getOwnPropertyDescriptor(owner, name)?.get;
  return get ? (self) => get.call(self) : (self) => Reflect.get(self, name);
}

const parentNodeOf = getter(Node.prototype, "parentNode");
const childNodesOf = getter(Node.prototype, "childNodes");
const [widthOf, heightOf] = ["innerWidth", "innerHeight"].map((name) => getter(window, name));

/** @type {(element: Element) => string} */
export const tagOf = getter(Element.prototype, "localName");
/** @type {(node: Node) => string} */
export const rawText = getter(Node.prototype, "textContent");
/** @type {(element: Element) => CSSStyleDeclaration} */
export const styleOf = window.getComputedStyle.bind(window);
export const generatedStyle = window.getComputedStyle.bind(window);
/** @returns {{width: number, height: number}} */
export const viewport = () => ({ width: widthOf(window), height: heightOf(window) });
export const pageScroller = () => document.scrollingElement ?? document.documentElement;

/**
 * @param {unknown} node
 * @returns {node is Element}
 */
export const isElement = (node) => /** @type {Node | null} */ (node)?.nodeType === 1;
/**
 * @param {Node} node
 * @returns {node is Text}
 */
export const isText = (node) => node.nodeType === 3;
/** @param {string} text */
export const collapsed = (text) => text.replace(/\s+/g, " ");

export const UNRENDERED = new Set(["script", "style", "noscript", "template", "head", "pacts-toolbar"]);

/**
 * A closed root stays closed to the page. We only keep the reference that its maker got.
 * @type {WeakMap<Node, ShadowRoot>}
 */
export const closedRoots = new WeakMap();
/** @param {Element} element */
export const shadowOf = (element) => element.shadowRoot ?? closedRoots.get(element);

/**
 * @param {Element} element
 * @returns {Iterable<Node>}
 */
export function childrenOf(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length ? assigned : childNodesOf(shadowOf(element) ?? element);
}

/**
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  const parent = parentNodeOf(node);
  if (!isElement(parent)) return parent?.host ?? null;
  const slots = shadowOf(parent)?.querySelectorAll("slot") ?? [];
  return [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/** @param {Node} node */
export const elementOf = (node) => (isElement(node) ? node : parentOf(node));

/**
 * The node's element and its ancestors, nearest first.
 * @param {Node} node
 */
export function lineage(node) {
  const chain = [];
  for (let at = elementOf(node); at; at = parentOf(at)) chain.push(at);
  return chain;
}

/**
 * @param {Node} ancestor
 * @param {Node} node
 */
export const holds = (ancestor, node) => ancestor === node || lineage(node).some((at) => at === ancestor);

/**
 * An element and all below it, in document order.
 * @param {Element} top
 * @param {Element[]} found
 */
export function elementsIn(top, found = []) {
  found.push(top);
  for (const child of childrenOf(top)) if (isElement(child) && !UNRENDERED.has(tagOf(child))) elementsIn(child, found);
  return found;
}

/**
 * @param {number} x
 * @param {number} y
 */
export function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let root = hit && shadowOf(hit); root; root = shadowOf(hit)) {
    const within = root;
    const inner = root.elementsFromPoint(x, y).find((element) => element.getRootNode() === within);
    if (!inner) break;
    hit = inner;
  }
  return hit;
}

/** The element that a key would go to, if it is in this document. */
export function focused() {
  let element = document.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element)?.activeElement ?? null;
  if (!element || !document.hasFocus() || element.matches("iframe,frame")) return null;
  return element !== document.body || document.body.isContentEditable ? element : null;
}

/**
 * Rich text editors often make a whole frame editable.
 * @param {Element} element
 */
export function editorIn(element) {
  const body = element instanceof HTMLIFrameElement ? element.contentDocument?.body : null;
  return body?.isContentEditable ? body : null;
}

/**
 * What a field holds, or null for what is no field.
 * @param {Element} element
 */
export function valueOf(element) {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ label }) => label).join("\n");
  if (element instanceof HTMLInputElement) {
    if (element.type === "hidden") return null;
    return element.files ? [...element.files].map(({ name }) => name).join("\n") : element.value;
  }
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) return String(element.value);
  const isEditor =
    element instanceof HTMLElement && element.hasAttribute("contenteditable") && element.isContentEditable;
  return (isEditor ? element : editorIn(element))?.innerText.trim() ?? null;
}

/**
 * Some libraries give arrays a `toJSON` of their own.
 * @param {unknown} value
 */
export const asJson = (value) =>
  "toJSON" in Array.prototype
    ? JSON.stringify(value, function (key) {
        return this[key];
      })
    : JSON.stringify(value);
