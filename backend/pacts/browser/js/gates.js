// The checks before every action: still the judged element, visible, enabled, stable, and first under the pointer.

const refusal = (gate, detail = "") => ({ gate, detail });

/** Lists reuse their nodes, so an element that is still there may now belong to another row. */
function isStillJudged(entry) {
  if (!entry?.element.isConnected) return false;
  if (entry.version === domVersion() || !entry.stillFound) return true;
  forget();
  entry.version = domVersion();
  return entry.stillFound();
}

const surfaceFor = (entry) => (entry.surface?.isConnected ? entry.surface : surfaceOf(entry.element));

function accepts(entry, hit) {
  const { element } = entry,
    surface = elementOf(surfaceFor(entry) ?? element);
  if (!hit) return false;
  if (hit.type === "file" && holds(up(element), hit)) return true;
  // A control within the target, such as a link in a label or a button in a row, would take the click for itself.
  const taker = closest(hit, isControl);
  if (
    taker &&
    taker !== element &&
    !controlOf(element).match(/select|list/) &&
    (holds(surface, taker) || holds(element, taker)) &&
    !entry.allowsInner
  )
    return false;
  if (holds(surface, hit) || holds(element, hit) || labelsOf(element).some((label) => holds(label, hit))) return true;
  if (controlOf(element))
    return (
      holds(frameOf(element), hit) ||
      (holds(up(element), hit) && fieldsIn(up(element)).length === 1 && boxOf(up(element)).height < 80)
    );
  if (shadowOf(hit) && holds(hit, element)) return true;
  // Text that lets the pointer through to its own tile, or lies under the tile's stretched link.
  const tile = lineage(element, 5).find((at) => holds(at, hit));
  return (
    !isControl(element) &&
    !!tile &&
    !isPageLevel(tile) &&
    (hit === tile ||
      (roleOf(hit) === "link" && hit.textContent.length < 200 && tile.querySelectorAll("a").length === 1))
  );
}

const SPOTS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.08, 0.5],
  [0.92, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.03, 0.1],
  [0.97, 0.9],
];

/** A point where the pointer reaches the element, or else what is in the way. */
function pointOn(entry) {
  if (entry.spot) {
    const [left, top, width, height] = entry.spot,
      box = boxOf(entry.element);
    const x = box.left + left + width / 2,
      y = box.top + top + height / 2,
      hit = elementAt(x, y);
    return hit === entry.element ? { x, y } : { cover: hit };
  }
  const surface = surfaceFor(entry),
    range = document.createRange();
  range.selectNodeContents(surface);
  const rects =
    isElement(surface) && surface.getClientRects().length
      ? [...surface.getClientRects(), ...range.getClientRects()]
      : [...range.getClientRects()];
  let cover = null;
  for (const rect of rects.slice(0, 4)) {
    const left = Math.max(rect.left, 0),
      top = Math.max(rect.top, 0);
    const width = Math.min(rect.right, innerWidth) - left,
      height = Math.min(rect.bottom, innerHeight) - top;
    for (const [across, down] of width >= 1 && height >= 1 ? SPOTS : []) {
      const x = left + width * across,
        y = top + height * down,
        hit = elementAt(x, y);
      if (accepts(entry, hit)) return { x, y };
      cover ??= hit;
    }
  }
  if (
    !entry.allowsInner &&
    cover &&
    holds(entry.element, cover) &&
    textOf(closest(cover, isControl) ?? cover) === textOf(entry.element)
  ) {
    entry.allowsInner = true;
    return pointOn(entry);
  }
  return { cover };
}

function describeCover(cover) {
  if (!cover) return "the edge of the window";
  const layer = lineage(cover).findLast((at) => isFloating(at) && !isPageLevel(at) && boxOf(at).height > 0) ?? cover;
  const shape =
    layer.localName +
    (layer.id ? `#${layer.id}` : "") +
    [...layer.classList]
      .slice(0, 2)
      .map((name) => `.${name}`)
      .join("");
  const words = oneLine(textOf(layer) || areasOfKind("dialog", wholePage()).map(textOf).join(" "), 120);
  return words ? `"${words}" (${shape})` : `an empty layer (${shape})`;
}

function reach(entry) {
  let point = pointOn(entry);
  for (const block of ["center", "end", "start"]) {
    if (!("cover" in point)) break;
    const surface = elementOf(surfaceFor(entry));
    (styleOf(surface).display === "contents" ? up(surface) : surface).scrollIntoView({
      block,
      inline: "nearest",
      behavior: "instant",
    });
    if (surface.localName === "option") surface.parentNode.scrollIntoView({ block, behavior: "instant" });
    forget();
    point = pointOn(entry);
  }
  return point;
}

/** Run the gates. Returns the point to press, or the gate that refused. */
async function aim({ id, spot, needsEnabled = true }) {
  const entry = judged.get(id);
  if (entry) entry.spot = spot;
  if (!isStillJudged(entry)) return refusal("scoped");
  if (!surfaceFor(entry)) return refusal("visible");
  if (needsEnabled && isDisabled(entry.element)) return refusal("enabled");
  const point = reach(entry),
    before = boxOf(surfaceFor(entry)),
    time = document.timeline.currentTime;
  await nextFrame();
  // Between frames the browser already uses the next frame's time, so an animation may not have advanced yet.
  if (document.timeline.currentTime - time < 8 && lineage(entry.element).some((at) => at.getAnimations().length))
    await nextFrame();
  forget();
  if (!isStillJudged(entry) || !surfaceFor(entry)) return refusal("scoped");
  const after = boxOf(surfaceFor(entry));
  if (
    Math.hypot(
      after.x + after.width / 2 - before.x - before.width / 2,
      after.y + after.height / 2 - before.y - before.height / 2,
    ) > 1
  )
    return refusal("stable");
  if ("cover" in point) {
    if (
      styleOf(entry.element).pointerEvents === "none" &&
      point.cover &&
      holds(point.cover, entry.element) &&
      !veilOver()
    )
      return refusal("enabled");
    const typedAt = edits.at(-1)?.element,
      isOurs =
        !!typedAt &&
        !!point.cover &&
        lineage(point.cover).some((at) => isFloating(at) && wasTouched(at) && !holds(at, typedAt));
    return { ...refusal("hit", describeCover(point.cover)), ownPopup: isOurs && !isVeiled(typedAt) };
  }
  const leavesField =
    isDebouncing() || edits.some(({ element }) => element !== entry.element && focused().includes(element));
  return { ...point, leavesField, lost: leavesField ? "" : lostInput(entry) };
}

// The page can change between our last look and the browser's delivery, so the press itself is checked as it arrives.
let guard = null;

function arm({ id }) {
  guard = { entry: judged.get(id), state: "waiting" };
  // `document.open()` removes every listener.
  listenForPresses();
}

function guardEvent(event) {
  if (!guard || !event.isTrusted) return;
  if (event.type === "pointerdown" && guard.state === "waiting") {
    forget();
    guard.state =
      isStillJudged(guard.entry) && accepts(guard.entry, elementAt(event.clientX, event.clientY))
        ? "pressed"
        : "stopped";
    if (guard.state === "pressed") beginAction();
  }
  if (guard.state !== "stopped") return;
  event.preventDefault();
  event.stopImmediatePropagation();
}
const listenForPresses = () =>
  [...PRESS_EVENTS, "auxclick", "touchstart", "touchend"].forEach((type) => onWindow(type, guardEvent));
listenForPresses();

/** While the button is down and a field is losing the focus: let the page take its text, then check the target again. */
async function whilePressed({ id }) {
  const entry = judged.get(id);
  if (guard?.state !== "pressed") return refusal("scoped");
  forget();
  const isSuggested =
    isInFreshLayer(entry?.element) ||
    /^(option|menuitem)/.test(roleOf(entry.element)) ||
    lineage(entry.element, 4).some((at) => addedAt.get(at) >= edits.at(-1)?.at);
  if (isSuggested) return {};
  await absorbTyping();
  forget();
  // A controlled input may show its old value for a moment while it commits the new one.
  for (const end = now() + DEBOUNCE; lostInput(entry) && now() < end; forget()) await nextFrame();
  const isGone = !entry.element.isConnected || !isStillJudged(entry),
    lost = lostInput(entry);
  if (isGone || lost || isDisabled(entry.element)) {
    guard.state = "stopped";
    return lost ? { lost } : refusal(isGone ? "scoped" : "enabled");
  }
  const point = surfaceFor(entry) ? pointOn(entry) : {};
  return "cover" in point ? {} : point;
}

/** What became of the press: "pressed", "stopped", or still "waiting". After a navigation there is no guard, and it arrived. */
function disarm() {
  const state = guard?.state ?? "pressed";
  if (state === "pressed") endEdits();
  guard = null;
  return state;
}

/** Whether anything at all followed from the last action. */
const hadEffect = () =>
  !actedAt ||
  touched.size > 0 ||
  redrawnAt >= actedAt ||
  lastRequestAt >= actedAt ||
  leavingAt >= actedAt ||
  opened > 0;

/** Where a frame's contents begin, and what covers it at a point within them. */
function frameOrigin({ id, x, y }) {
  const frame = judged.get(id)?.element;
  if (!frame?.isConnected) return refusal("scoped");
  const locate = () => {
    forget();
    const box = boxOf(frame),
      style = styleOf(frame),
      scale = box.width / frame.offsetWidth;
    const point = {
      x: box.left + (frame.clientLeft + parseFloat(style.paddingLeft) + x) * scale,
      y: box.top + (frame.clientTop + parseFloat(style.paddingTop) + y) * scale,
    };
    return { point, hit: elementAt(point.x, point.y) };
  };
  if (locate().hit !== frame) frame.scrollIntoView({ block: "center", behavior: "instant" });
  if (locate().hit !== frame) scrollBy({ top: locate().point.y - innerHeight / 2, behavior: "instant" });
  const { point, hit } = locate();
  return hit === frame ? point : refusal("hit", describeCover(hit));
}

/** Where to let go of something dragged: the middle of a place, or one edge of an item. */
function dropPoint({ id, side }) {
  const { element, roots } = judged.get(id);
  const measure = () => (forget(), union((roots ?? [side ? recordOf(element, "card") : element]).map(boxOf)));
  let box = measure();
  if (box.top > innerHeight - 20 || box.bottom < 20 || box.left > innerWidth - 20) {
    element.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    box = measure();
  }
  const top = Math.max(box.top, 0),
    height = Math.min(box.bottom, innerHeight) - top;
  return {
    x: (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2,
    y: top + height * ({ before: 0.2, after: 0.8 }[side] ?? 0.6),
  };
}

/** Whether a list that redrew itself on the first click of two has put the same words under the pointer. */
function isRedrawnAt({ id, x, y }) {
  const hit = elementAt(x, y),
    { element } = judged.get(id);
  return (
    window === window.top &&
    !!hit &&
    lineage(hit, 3).some((at) => at.localName === element.localName && at.textContent === element.textContent)
  );
}
