// Waits for what activity.js has seen begin.

const nextFrame = () =>
  new Promise((resolve) => {
    // A frame that is out of view is not painted, so its animation frames never come.
    const fallback = native.setTimeout(resolve, 60);
    native.frame(() => {
      native.clearTimeout(fallback);
      resolve();
    });
  });
const pause = (ms) => new Promise((resolve) => native.setTimeout(resolve, ms));

const isOfLastAction = (request) => request.byAction && request.since >= actedAt;

function awaitedRequest(level) {
  const age = (request) => now() - request.since;
  return [...requests].find(
    (request) =>
      !(request.outstayed && (level === "light" || !isOfLastAction(request))) &&
      age(request) < (request.byAction ? 4 * LONGEST_BUSY : PATIENCE[level].startup),
  );
}

/** What there is still to wait for, or "". */
function activity(level) {
  const limits = PATIENCE[level],
    at = now(),
    request = awaitedRequest(level);
  if (at - leavingAt < LEAVING) return "a navigation";
  if (document.readyState !== "complete" && !(at - loadedAt > limits.startup)) return "the page to load";
  if (request) return `${request.method} ${request.path}`;
  for (const { sentAt, heardAt } of sockets) {
    if (heardAt < sentAt ? at - sentAt < SOCKET_REPLY : at - heardAt < limits.socket && at - sentAt < SOCKET_BURST)
      return "a socket";
    if (heardAt - sentAt < SOCKET_BURST) stirredAt = Math.max(stirredAt, heardAt);
  }
  for (const [element, { name, since }] of busyMarks) {
    if (element.isConnected && saysBusy(element, name) && at - since < LONGEST_BUSY) return "a busy mark";
    busyMarks.delete(element);
    stirredAt = at;
  }
  if ([...timers.values()].some(({ wait }) => wait <= limits.timer)) return "a timer";
  if (at - stirredAt < limits.churn && at - redrawnAt < limits.calm) return "a redraw";
  const isEnding = (animation) =>
    animation.playState === "running" && animation.effect?.getComputedTiming().endTime <= limits.churn;
  return limits.animations && at - stirredAt < limits.churn && document.getAnimations().some(isEnding)
    ? "an animation"
    : "";
}

let settledAt = -1;

/** Wait until nothing is left to wait for, and a frame has passed since the last stir without a redraw. */
async function settle({ level, ms }) {
  const end = now() + ms;
  for (;;) {
    const waitingFor = activity(level),
      isFresh = stirredAt > settledAt || (redrawnAt > settledAt && now() - stirredAt < PATIENCE[level].churn);
    if ((!waitingFor && !isFresh) || now() >= end) {
      const request = [...requests].find(isOfLastAction);
      return {
        calm: !waitingFor && !isFresh,
        opened,
        workerScripts,
        request: request ? `${request.method} ${request.path}` : "",
      };
    }
    if (waitingFor) await pause(8);
    else {
      settledAt = now();
      await nextFrame();
      await pause(0);
    }
  }
}

/** Requests that outlast a whole step are long polls or streams, and do not hold up the steps after it. */
function stopWaiting() {
  for (const request of requests) request.outstayed = true;
  busyMarks.clear();
}

const isDebouncing = () => [...timers.values()].some(({ wait, typing }) => typing && wait <= DEBOUNCE);

/** A person is slower than a debounce, so what was typed has reached the page's own state before the next move. */
async function absorbTyping() {
  const end = now() + DEBOUNCE;
  await nextFrame();
  while (now() < end && isDebouncing()) await pause(8);
  await pause(0);
}

const changed = ({ ms }) =>
  new Promise((resolve) => {
    wakers.push(resolve);
    native.setTimeout(resolve, ms);
  }).then(nextFrame);
