// Changes the markup of a page, and nothing of how it looks.
window.disguise = ({ ways, seed }) => {
  const random = () => (seed = (Math.imul(seed, 1103515245) + 12345) >>> 1) / 2 ** 31;
  const all = (selector) => [...document.body.querySelectorAll(selector)];
  const KEPT =
    /^(display|position|inset|top|left|right|bottom|z-index|float|color|cursor|opacity|visibility|gap|text-align|vertical-align|(background-color|box-shadow|box-sizing|font|margin|padding|border|flex|grid|align|justify|overflow|list-style|column-gap|row-gap).*)$/;

  // The style sheets would no longer apply, so each element takes its looks with it.
  const looks = all("*").map((element) => {
    const style = getComputedStyle(element);
    const isSized = !element.children.length || !/^(inline|block|flex|grid|list-item|table.*)$/.test(style.display);
    const names = [...style].filter(
      (name) => KEPT.test(name) || (/^(width|height)$/.test(name) && (isSized || style.display !== "inline")),
    );
    return [element, names.map((name) => `${name}:${style.getPropertyValue(name)}`).join(";")];
  });
  for (const [element, css] of looks) element.style.cssText = css;

  const disguises = {
    hashClasses() {
      for (const element of all("[class]:not(i,svg)")) element.className = `c${Math.floor(random() * 1e6)}`;
    },
    addWrappers() {
      const isLoose = (element) =>
        !element.matches("tr,td,th,tbody,thead,tfoot,caption,option,legend,summary,dt,dd,li,svg *,style,script");
      for (const element of all("*").filter((each) => isLoose(each) && random() < 0.4)) {
        const wrapper = document.createElement("div");
        const [own, outer] = [element, element.parentElement].map((each) => getComputedStyle(each));
        const isInFlow = own.display === "block" && own.float === "none" && own.position === "static";
        wrapper.style.display = isInFlow && outer.display === "block" ? "block" : "contents";
        element.replaceWith(wrapper);
        wrapper.append(element);
      }
    },
    tablesAsGrids() {
      for (const element of all("table,thead,tbody,tfoot,tr,td,th,caption")) {
        const plain = document.createElement("div");
        for (const { name, value } of element.attributes) plain.setAttribute(name, value);
        plain.append(...element.childNodes);
        element.replaceWith(plain);
      }
    },
  };
  for (const way of ways) disguises[way]();
};
