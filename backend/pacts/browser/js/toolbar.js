// The recorder's toolbar. Presses on it are told by their position, so it works over a modal dialog and never takes the focus.

const TOOLS = { check: "Add check", hover: "Hover", undo: "Undo", move: "⇅" };
const toolbar = { host: null, buttons: {}, status: null, tool: "", isAtTop: false };

function styled(tag, style, text = "") {
  const element = document.createElement(tag);
  element.style.cssText = style;
  element.textContent = text;
  return element;
}

function buildToolbar() {
  toolbar.host = styled(
    "pacts-toolbar",
    "all:initial;position:fixed;right:12px;z-index:2147483647;display:flex;align-items:center;gap:6px;padding:6px 8px 6px 12px;" +
      "border-radius:8px;background:#1f2430;color:#fff;font:13px system-ui,sans-serif;box-shadow:0 2px 10px #0006",
  );
  toolbar.host.popover = "manual";
  toolbar.status = styled("span", "max-width:380px;overflow:hidden;text-overflow:ellipsis;white-space:nowrap");
  const root = toolbar.host.attachShadow({ mode: "open" });
  root.append(styled("span", "color:#ff5d5d", "●"), toolbar.status);
  for (const [name, label] of Object.entries(TOOLS)) {
    toolbar.buttons[name] = styled("button", "all:unset;padding:4px 9px;border-radius:5px;cursor:pointer", label);
    root.append(toolbar.buttons[name]);
  }
}

function showToolbar({ tool = toolbar.tool, status, isHidden = false }) {
  toolbar.tool = tool;
  if (window !== window.top || !document.documentElement) return;
  if (!toolbar.host) buildToolbar();
  const { host, buttons } = toolbar;
  if (!host.isConnected) document.documentElement.append(host);
  if (status !== undefined) toolbar.status.textContent = status;
  host.style[toolbar.isAtTop ? "top" : "bottom"] = "12px";
  host.style[toolbar.isAtTop ? "bottom" : "top"] = "auto";
  host.style.visibility = isHidden ? "hidden" : "visible";
  for (const [name, button] of Object.entries(buttons)) button.style.background = name === tool ? "#2f6fed" : "#3a4152";
  // Shown anew, it comes above any dialog that has opened since.
  host.togglePopover(false);
  host.togglePopover(true);
}

/** The tool at a point, "" for the rest of the toolbar, and null outside it. */
function toolAt({ clientX: x, clientY: y }) {
  const isOn = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return x >= left && x <= right && y >= top && y <= bottom;
  };
  return toolbar.host?.isConnected && isOn(toolbar.host)
    ? (Object.keys(TOOLS).find((name) => isOn(toolbar.buttons[name])) ?? "")
    : null;
}
