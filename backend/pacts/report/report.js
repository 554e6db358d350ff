const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const isPressed = (button) => button.getAttribute("aria-pressed") === "true";
const search = document.getElementById("search");

function filter() {
  const verdicts = all(".chip[data-verdict]")
    .filter(isPressed)
    .map((chip) => chip.dataset.verdict);
  const words = search.value.trim().toLowerCase();
  for (const group of all(".group")) {
    const cause = group.querySelector("h2").textContent;
    for (const test of all(".test", group)) {
      const isListed = !verdicts.length || verdicts.includes(test.dataset.verdict);
      test.hidden = !isListed || !`${cause} ${test.textContent}`.toLowerCase().includes(words);
    }
    group.hidden = all(".test", group).every((test) => test.hidden);
  }
  document.getElementById("none").hidden = all(".group").some((group) => !group.hidden);
}

for (const button of all("[aria-pressed]")) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", String(!isPressed(button)));
    filter();
  });
}
search.addEventListener("input", filter);

document.getElementById("theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});

for (const film of all(".film")) {
  const figures = all("figure", film);
  let at = figures.length - 1;
  const show = (by) => {
    at = Math.min(Math.max(at + by, 0), figures.length - 1);
    figures.forEach((figure, place) => (figure.hidden = place !== at));
    film.querySelector("output").textContent = `${at + 1} of ${figures.length}`;
  };
  for (const button of all("[data-by]", film)) button.addEventListener("click", () => show(Number(button.dataset.by)));
  show(0);
}
