// What the page is still doing because of the test: requests, sockets, timers, redraws. Polling is told apart by its cause.

const native = {
  setTimeout: setTimeout.bind(window),
  clearTimeout: clearTimeout.bind(window),
  frame: requestAnimationFrame.bind(window),
};
const now = performance.now.bind(performance);
const listen = EventTarget.prototype.addEventListener;
const onWindow = (type, handler) => listen.call(window, type, handler, true);

// Milliseconds. `light` comes before any step, `deep` before a guess or a check, `patient` before a repair.
const PATIENCE = {
  light: { timer: 30, calm: 0, churn: 150, socket: 35, startup: 2000, animations: false },
  deep: { timer: 1000, calm: 50, churn: 600, socket: 120, startup: 4000, animations: true },
  patient: { timer: 3000, calm: 150, churn: 1000, socket: 250, startup: 6000, animations: true },
};
const LONGEST_CHAIN = 4,
  SOCKET_REPLY = 700,
  SOCKET_BURST = 2000,
  LONGEST_BUSY = 8000,
  LEAVING = 250,
  DEBOUNCE = 600;

// The cause of the running code. It stays set after a callback returns, so that the promises after it inherit it.
let cause = { depth: 0 };
let actedAt = 0,
  lastRequestAt = 0,
  stirredAt = 0,
  redrawnAt = 0,
  leavingAt = -Infinity,
  loadedAt = Infinity,
  version = 0,
  opened = 0;
const timers = new Map(),
  requests = new Set(),
  pathsSeen = new Set(),
  polls = new Set(),
  sockets = new Set(),
  busyMarks = new Map();
const listeners = new WeakMap(),
  touchedAt = new WeakMap(),
  addedAt = new WeakMap();
let touched = new Set(),
  wakers = [];

/** Adds an event to the timeline. */
const tell = (kind, text, resource = "") => window.__pactsEvent?.({ kind, text, resource });
const wasTouched = (node) => touchedAt.get(node) >= actedAt;

function beginAction() {
  actedAt = stirredAt = now();
  cause = { depth: 0, byAction: true };
  touched = new Set();
}

/** Replace a method by one that looks the same to the page. */
function wrap(owner, name, around) {
  owner[name] = new Proxy(owner[name], {
    apply: (original, self, args) => around((...given) => Reflect.apply(original, self, given), args, self),
  });
}

wrap(window, "setTimeout", (call, [callback, delay, ...rest]) => {
  if (typeof callback !== "function") return call(callback, delay, ...rest);
  const wait = Number(delay) || 0,
    depth = cause.depth + (wait > 4 ? 1 : 0.25);
  const background =
    cause.background ||
    depth > LONGEST_CHAIN ||
    (cause.callback === callback && wait > 4 && !cause.typing) ||
    wait > PATIENCE.patient.timer;
  const mine = { ...cause, depth, background, callback };
  const id = call(
    function (...args) {
      if (timers.delete(id) && wait <= PATIENCE.deep.timer) stirredAt = Math.max(stirredAt, now() - 10);
      cause = mine;
      return callback.apply(this, args);
    },
    delay,
    ...rest,
  );
  if (!background) timers.set(id, { wait, typing: cause.typing });
  return id;
});
wrap(window, "setInterval", (call, [callback, ...rest]) =>
  typeof callback !== "function"
    ? call(callback, ...rest)
    : call(
        function (...args) {
          cause = { depth: 0, background: true };
          return callback.apply(this, args);
        },
        ...rest,
      ),
);
for (const name of ["clearTimeout", "clearInterval"])
  wrap(window, name, (call, [id]) => {
    timers.delete(id);
    return call(id);
  });

/** Returns what to call when the request ends. */
function track(method, address) {
  const path = String(address).split(/[?#]/)[0];
  const isPoll = pathsSeen.has(path) && (cause.background || cause.path === path);
  const request = { path, method: String(method).toUpperCase(), since: now(), byAction: actedAt > 0 };
  const mine = { ...cause, path, background: isPoll, typing: false };
  if (cause.background && !polls.has(path)) tell("background", URL.parse(path, document.baseURI)?.href ?? path);
  if (cause.background) polls.add(path);
  pathsSeen.add(path);
  if (!isPoll) {
    requests.add(request);
    lastRequestAt = now();
  }
  return () => {
    cause = mine;
    if (requests.delete(request)) stirredAt = now();
  };
}

const bodiesDue = new WeakMap();
wrap(window, "fetch", (call, args) => {
  const [input, options] = args;
  if (options?.keepalive || options?.mode === "no-cors") return call(...args);
  const end = track(options?.method ?? input?.method ?? "GET", input?.url ?? input);
  return call(...args).then(
    (response) => {
      end();
      if (!cause.background) bodiesDue.set(response, cause);
      return response;
    },
    (error) => {
      end();
      throw error;
    },
  );
});
for (const name of ["json", "text", "blob", "arrayBuffer"]) {
  wrap(Response.prototype, name, (call, args, response) => {
    if (!bodiesDue.has(response)) return call(...args);
    const request = { path: bodiesDue.get(response).path, method: "GET", since: now(), byAction: actedAt > 0 };
    requests.add(request);
    return call(...args).finally(() => {
      requests.delete(request);
      cause = bodiesDue.get(response);
      stirredAt = now();
    });
  });
}

const opening = new WeakMap();
wrap(XMLHttpRequest.prototype, "open", (call, args, request) => {
  opening.set(request, args);
  return call(...args);
});
wrap(XMLHttpRequest.prototype, "send", (call, args, request) => {
  const [method, address, isAsync = true] = opening.get(request) ?? [];
  if (!isAsync) lastRequestAt = now();
  else if (address) {
    const end = track(method, address);
    listen.call(request, "readystatechange", () => request.readyState === XMLHttpRequest.DONE && end(), true);
    listen.call(request, "loadend", end);
  }
  return call(...args);
});

const socketStates = new WeakMap();
function watchSocket(socket) {
  const state = { sentAt: now(), heardAt: 0 };
  socketStates.set(socket, state);
  sockets.add(state);
  listen.call(socket, "message", () => {
    state.heardAt = now();
    cause = { depth: 0, background: now() - state.sentAt > SOCKET_BURST };
  });
  listen.call(socket, "close", () => sockets.delete(state));
  return socket;
}
window.WebSocket = new Proxy(WebSocket, { construct: (...args) => watchSocket(Reflect.construct(...args)) });
wrap(WebSocket.prototype, "send", (call, args, socket) => {
  if (socketStates.has(socket) && (!cause.background || now() - actedAt < DEBOUNCE))
    lastRequestAt = socketStates.get(socket).sentAt = now();
  return call(...args);
});

wrap(EventTarget.prototype, "addEventListener", (call, args, target) => {
  if (target instanceof Element) listeners.set(target, (listeners.get(target) ?? new Set()).add(args[0]));
  return call(...args);
});
// The browser reports the request for a shared worker's script, and never its end.
const workerScripts = [];
if (window.SharedWorker) {
  window.SharedWorker = new Proxy(SharedWorker, {
    construct(original, args, target) {
      workerScripts.push(new URL(args[0], document.baseURI).href);
      return Reflect.construct(original, args, target);
    },
  });
}
wrap(window, "open", (call, args) => {
  const child = call(...args);
  if (!/^_(self|top|parent)$/.test(args[1] ?? "")) opened++;
  return child;
});

const BUSY_WORD = /^(?:is-|state-)?(loading|running|pending|busy|fetching|saving|submitting)$/i;
function saysBusy(element, name) {
  const value = element.getAttribute(name) ?? "";
  if (name === "class") return value.split(/\s+/).some((word) => /^(is-)?(loading|busy)$/.test(word));
  return /^aria-busy$|^data-.*(loading|busy|stale)$/.test(name)
    ? value === "true"
    : /^data-.*state$/.test(name) && BUSY_WORD.test(value);
}

function noteChanges(records) {
  if (!records.length) return;
  const at = now();
  version++;
  for (const { type, target, attributeName, addedNodes } of records) {
    if (attributeName !== "style" && !cause.background) redrawnAt = at;
    if (type === "attributes" && !cause.background && saysBusy(target, attributeName))
      busyMarks.set(target, { name: attributeName, since: at });
    if (document.readyState === "loading") continue;
    for (const node of addedNodes) addedAt.set(node, at);
    if (type === "attributes" && !/^(class|style|hidden|open|aria-hidden|data-state)$/.test(attributeName)) continue;
    for (const node of type === "childList" ? addedNodes : [target]) {
      touchedAt.set(node, at);
      if (touched.size < 500) touched.add(node);
      noticeLater(node);
    }
  }
  for (const wake of wakers.splice(0)) wake();
}

const observer = new MutationObserver(noteChanges);
const observe = (root) =>
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
const domVersion = () => (noteChanges(observer.takeRecords()), version);
observe(document);
wrap(Element.prototype, "attachShadow", (call, args, host) => {
  const root = call(...args);
  if (root.mode === "closed") closedRoots.set(host, root);
  observe(root);
  return root;
});

for (const type of ["pointerdown", "pointerup", "click", "keydown", "keyup", "input", "change", "focusout"]) {
  onWindow(type, ({ key }) => {
    cause = { depth: 0, byAction: true, typing: /^key|input/.test(type) && key !== "Enter" };
    stirredAt = now();
  });
}
onWindow("beforeunload", () => {
  leavingAt = now();
});
onWindow("DOMContentLoaded", () => {
  loadedAt = stirredAt = now();
});
listen.call(window, "load", () => {
  stirredAt = now();
});
listen.call(window, "click", (event) => {
  const link = event.composedPath().find((node) => node.matches?.("a[href]:not([download])"));
  if (link && (link.target === "_blank" || event.ctrlKey || event.metaKey) && !event.defaultPrevented) opened++;
});
