// Toasts, alerts and field errors. Each is reported as it appears, because it may be gone before anyone asks.

const MESSAGE_ROLES = "[role=alert],[role=status],[role=alertdialog],[aria-live=polite],[aria-live=assertive],output";
const MESSAGE_HOOKS = wordSet(
  "toast toastify toaster snackbar snack notification notify notice flash alert message messages messagelist banner growl error errors " +
    "errorlist errornote invalid success warning feedback",
);
const ERROR_HOOKS = wordSet("error errors errorlist errornote invalid danger negative failure");
const LONGEST_MESSAGE = 400,
  MOST_NOTICED = 60,
  FADE_IN = 120;
const toNotice = new Set(),
  reported = new WeakMap();

const isMessage = (element) =>
  !isPageLevel(element) && (element.matches(MESSAGE_ROLES) || hasHook(element, MESSAGE_HOOKS));

function isReddish(element) {
  const [red, green, blue] = styleOf(element)
    .color.match(/[\d.]+/g)
    .map(Number);
  return red > 140 && red > 1.8 * green && red > 1.8 * blue;
}

function messageOf(element) {
  const text = element.textContent.length <= LONGEST_MESSAGE * 4 ? captionText(element) : "";
  if (!hasWords(text) || text.length > LONGEST_MESSAGE || closest(element, isControl) || fieldsIn(element).length)
    return null;
  const first = up(contentsOf(element).texts.find(isShown) ?? element);
  const isError = lineage(first, 5).some((at) => hasHook(at, ERROR_HOOKS)) || isReddish(first);
  const isMarked = lineage(element, 4).some(isMessage) || elementsIn(element).some(isMessage);
  const fresh =
    !actedAt ||
    [...lineage(element, 4), ...kids(first), ...elementsIn(element)].some(
      (at) => (!isElement(at) || !isPageLevel(at)) && wasTouched(at),
    );
  const floats =
    (fresh || !actedAt) &&
    !closest(element, CHROME) &&
    !!closest(element, (at) => styleOf(at).position === "fixed" && boxOf(at).height < innerHeight / 2);
  return isMarked || isError || floats
    ? { text: tidy(text), fresh, error: isError, alert: !!closest(first, "[role=alert],[role=alertdialog]") }
    : null;
}

function noticeLater(node) {
  if (toNotice.size >= MOST_NOTICED) return;
  if (!toNotice.size) native.frame(notice);
  toNotice.add(node);
}

function notice() {
  const nodes = [...toNotice];
  toNotice.clear();
  const report = () => {
    forget();
    const holders = nodes
      .filter((node) => node.isConnected && (isElement(node) || isText(node)))
      .map(elementOf)
      .filter(Boolean);
    for (const element of new Set(holders)) {
      const message = messageOf(element);
      if (message?.fresh && reported.get(element) !== `${actedAt} ${message.text}`)
        tell("message", message.text, message.error ? "error" : message.alert ? "alert" : "");
      reported.set(element, message && `${actedAt} ${message.text}`);
    }
  };
  const isWorthIt = (node) =>
    node.isConnected && node.textContent?.length <= LONGEST_MESSAGE * 4 && /\S/.test(node.textContent);
  if (!nodes.some(isWorthIt)) return;
  report();
  // A toast is transparent in its first frame.
  native.setTimeout(report, FADE_IN);
}

/** The messages that are on the page now. */
function messages() {
  if (!document.body) return [];
  const isRedNote = (element) =>
    !element.children.length &&
    element.textContent.trim().includes(" ") &&
    isReddish(element) &&
    isBesideField(element);
  const isBesideField = (element) => lineage(element, 3).some((at) => !isPageLevel(at) && fieldsIn(at).length);
  const isCandidate = (element) =>
    isMessage(element) ||
    (wasTouched(element) && actedAt > 0) ||
    styleOf(element).position === "fixed" ||
    isRedNote(element);
  return elementsIn(document.body)
    .filter((element) => element.textContent && isCandidate(element) && isShown(element))
    .map(messageOf)
    .filter(Boolean);
}

const MOST_TEXTS_READ = 3000;

/** The page's visible text and the part of it that came since the last action. A large page gives only the passages near `about`. */
function pageText({ about }) {
  if (!document.body) return { text: "", fresh: "", frames: [] };
  let roots = [document.body];
  if (about && contentsOf(document.body).texts.length > MOST_TEXTS_READ) {
    const passage = (seed) =>
      closest(seed, (at) => isBlock(at) && at.textContent.length > 2 * about.length + 20) ?? document.body;
    roots = outermost([
      ...new Set(
        [...textSeeds(phrase(about), wholePage()), ...document.querySelectorAll("input,textarea")].map(passage),
      ),
    ]);
  }
  const text = roots.map((root) => shownText([root], false)).join("\n\0\n");
  const isNews = (node) =>
    node.isConnected && (addedAt.get(node) >= actedAt || node.textContent.length <= LONGEST_MESSAGE);
  const fresh = actedAt
    ? [...touched]
        .filter(isNews)
        .map((node) => shownText([elementOf(node) ?? node], false))
        .join("\n\0\n")
    : text;
  return { text, fresh, frames: framesFor([]) };
}
