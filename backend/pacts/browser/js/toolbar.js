// The recorder's toolbar. Presses on it are told by their position, so it works over a modal dialog and never takes the focus.

const TOOLS = { check: "Add check", hover: "Hover", undo: "Undo", move: "⇅" };
export const toolbar = { tool: "", isAtTop: false };
/** @type {ReturnType<typeof build> | null} */
let built = null;

/**
 * @param {string} tag
 * @param {string} style
 */
function styled(tag, style, text = "") {
  const element = document.createElement(tag);
  element.style.cssText = style;
  element.textContent = text;
  return element;
}

function build() {
  const host = styled(
    "pacts-toolbar",
    "all:initial;position:fixed;right:12px;z-index:2147483647;display:flex;align-items:center;gap:6px;padding:6px 8px 6px 12px;" +
      "border-radius:8px;background:#1f2430;color:#fff;font:13px system-ui,sans-serif;box-shadow:0 2px 10px #0006",
  );
  host.popover = "manual";
  const status = styled("span", "max-width:380px;overflow:hidden;text-overflow:ellipsis;white-space:nowrap");
  const buttons = Object.entries(TOOLS).map(([name, label]) => ({
    name,
    button: styled("button", "all:unset;padding:4px 9px;border-radius:5px;cursor:pointer", label),
  }));
  const root = host.attachShadow({ mode: "open" });
  root.append(styled("span", "color:#ff5d5d", "●"), status, ...buttons.map(({ button }) => button));
  return { host, status, buttons };
}

/** @param {{tool?: string, status?: string, isHidden?: boolean}} given */
export function showToolbar({ tool = toolbar.tool, status, isHidden = false }) {
  toolbar.tool = tool;
  if (window !== window.top || !document.documentElement) return;
  built ??= build();
  const { host, buttons } = built;
  if (!host.isConnected) document.documentElement.append(host);
  if (status !== undefined) built.status.textContent = status;
  host.style[toolbar.isAtTop ? "top" : "bottom"] = "12px";
  host.style[toolbar.isAtTop ? "bottom" : "top"] = "auto";
  host.style.visibility = isHidden ? "hidden" : "visible";
  for (const { name, button } of buttons) button.style.background = name === tool ? "#2f6fed" : "#3a4152";
  // Shown anew, it comes above any dialog that has opened since.
  host.togglePopover(false);
  host.togglePopover(true);
}

/**
 * The tool at a point, "" for the rest of the toolbar, and null outside it.
 * @param {MouseEvent} event
 */
export function toolAt({ clientX: x, clientY: y }) {
  const isOn = (/** @type {Element} */ element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return x >= left && x <= right && y >= top && y <= bottom;
  };
  if (!built?.host.isConnected || !isOn(built.host)) return null;
  return built.buttons.find(({ button }) => isOn(button))?.name ?? "";
}
