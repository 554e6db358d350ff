// The page's requests and sockets that still await an answer.

import { activity, tell } from "./activity.js";
import { listen, now, wrap } from "./clock.js";
import { DEBOUNCE } from "./timers.js";

/** @typedef {{path: string, method: string, since: number, byAction: boolean, outstayed?: boolean}} Pending */
/** @typedef {{sentAt: number, heardAt: number}} Traffic */

// For how many milliseconds a socket's messages count as the answer to what was sent.
export const SOCKET_BURST = 2000;
const MOST_RETRIES = 4;

/** @type {Set<Pending>} */
export const requests = new Set();
/** @type {Map<WebSocket, Traffic>} */
export const sockets = new Map();
/**
 * The browser reports the request for a shared worker's script, and never its end.
 * @type {string[]}
 */
export const workerScripts = [];
const seen = new Set();
const polls = new Set();

/** @param {string} method */
export const isWrite = (method) => !/^(GET|HEAD|OPTIONS)$/.test(method);

/**
 * Returns what to call when the request ends, with whether it failed.
 * @param {unknown} verb
 * @param {unknown} address
 */
function track(verb, address) {
  const { cause } = activity;
  const [path, method] = [String(address).split(/[?#]/)[0], String(verb).toUpperCase()];
  const name = `${method} ${path}`;
  const isPoll = seen.has(name) && (!!cause.background || cause.request === name);
  const request = { path, method, since: now(), byAction: activity.actedAt > 0 };
  if (cause.background && !polls.has(path)) {
    polls.add(path);
    tell({ kind: "background", text: URL.parse(path, document.baseURI)?.href ?? path });
  }
  seen.add(name);
  if (!isPoll) {
    requests.add(request);
    activity.requestedAt = activity.sentAt = now();
    if (isWrite(method)) activity.wroteAt = now();
  }
  return (/** @type {boolean} */ hasFailed) => {
    // To send a refused save again is no polling, for the first few times.
    const mayRetry = hasFailed && isWrite(method) && cause.depth < MOST_RETRIES;
    const next = mayRetry ? { request: "", depth: cause.depth + 1, callback: null } : { request: name };
    activity.cause = { ...cause, ...next, background: isPoll, typing: false };
    if (!requests.delete(request)) return;
    activity.stirredAt = now();
    activity.answers++;
  };
}

/** @type {WeakMap<Response, import("./activity.js").Cause>} */
const bodiesDue = new WeakMap();
wrap(window, "fetch", (call, args) => {
  const [input, options] = args;
  const isOwn = () => URL.parse(input?.url ?? input, document.baseURI)?.origin === window.location.origin;
  if (options?.mode === "no-cors" || (options?.keepalive && !isOwn())) return call(...args);
  const end = track(options?.method ?? input?.method ?? "GET", input?.url ?? input);
  return call(...args).then(
    (/** @type {Response} */ response) => {
      end(!response.ok);
      if (!activity.cause.background) bodiesDue.set(response, activity.cause);
      return response;
    },
    (/** @type {unknown} */ error) => {
      end(true);
      throw error;
    },
  );
});
for (const name of ["json", "text", "blob", "arrayBuffer"]) {
  wrap(Response.prototype, name, (call, args, response) => {
    const cause = bodiesDue.get(response);
    if (!cause) return call(...args);
    const request = { path: response.url.split("?")[0], method: "GET", since: now(), byAction: activity.actedAt > 0 };
    requests.add(request);
    return call(...args).finally(() => {
      requests.delete(request);
      activity.answers++;
      activity.cause = cause;
      activity.stirredAt = now();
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
  if (!isAsync) activity.requestedAt = now();
  else if (address) {
    const ended = track(method, address);
    const end = () => ended(!request.status || request.status >= 400);
    listen.call(request, "readystatechange", () => request.readyState === XMLHttpRequest.DONE && end(), true);
    listen.call(request, "loadend", end);
  }
  return call(...args);
});

/** @param {WebSocket} socket */
function watch(socket) {
  const traffic = { sentAt: now(), heardAt: 0 };
  sockets.set(socket, traffic);
  listen.call(socket, "message", () => {
    traffic.heardAt = now();
    activity.cause = { depth: 0, background: now() - traffic.sentAt > SOCKET_BURST };
    if (!activity.cause.background) activity.answers++;
  });
  listen.call(socket, "close", () => sockets.delete(socket));
  return socket;
}
window.WebSocket = new Proxy(window.WebSocket, {
  construct: (original, args, target) => watch(Reflect.construct(original, args, target)),
});
wrap(WebSocket.prototype, "send", (call, args, socket) => {
  const traffic = sockets.get(socket);
  if (traffic && (!activity.cause.background || now() - activity.actedAt < DEBOUNCE))
    activity.requestedAt = activity.sentAt = traffic.sentAt = now();
  return call(...args);
});

if (window.SharedWorker) {
  window.SharedWorker = new Proxy(window.SharedWorker, {
    construct(original, args, target) {
      workerScripts.push(new URL(args[0], document.baseURI).href);
      return Reflect.construct(original, args, target);
    },
  });
}
