// Tells the local site what was done to the page. The request blocks, so it cannot be lost when the browser closes.
{
  const address = `/${location.pathname.split("/")[1]}/~report`;
  window.saw = (name, value) => {
    const report = new XMLHttpRequest();
    report.open("POST", address, false);
    report.send(JSON.stringify({ name, value: value === undefined ? null : `${value}` }));
  };

  const contentOf = (field) => {
    if (field.isContentEditable) return field.innerText.trim();
    if (field.localName === "select") return Array.from(field.selectedOptions, ({ text }) => text).join();
    if (field.localName === "textarea") return field.value;
    if (field.localName !== "input" || ["button", "submit", "reset", "image"].includes(field.type)) return undefined;
    if (field.files) return Array.from(field.files, ({ name }) => name).join();
    return ["checkbox", "radio"].includes(field.type) ? field.checked : field.value;
  };

  for (const type of ["click", "input"]) {
    const report = (event) => {
      const named = event.composedPath().find((node) => node.hasAttribute?.("x") && !(node instanceof SVGElement));
      const content = named && contentOf(named);
      if (named && (content === undefined) === (type === "click")) saw(named.getAttribute("x"), content);
    };
    document.addEventListener(type, report, true);
  }
}
