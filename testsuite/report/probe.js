// Runs at the end of a report's page, uses it, and replaces the body with what it saw.
const all = (selector) => [...document.querySelectorAll(selector)];
const visible = (selector) => all(selector).filter((each) => each.checkVisibility());
const texts = (selector) => visible(selector).map((each) => each.innerText.trim());

function search(words) {
  const box = document.querySelector("input");
  box.value = words;
  box.dispatchEvent(new Event("input"));
  return { edits: texts("article h3"), sources: texts(".source"), notes: texts("#no-match") };
}

const seen = {
  title: document.title,
  totals: texts("dd"),
  bars: all(".rewrites .bar").map((bar) => bar.getBoundingClientRect().width),
  functions: texts(".functions td:first-child"),
  closed: texts("article"),
  references: all("[src], [href]").length,
};
all("summary")[0].click();
seen.before = texts(".before");
seen.after = texts(".after");
seen.byCode = search("BUSY rldicl");
seen.byMarkup = search("<img");
seen.byNothing = search("absent");
seen.overflows = document.documentElement.scrollWidth > window.innerWidth;
document.body.textContent = `seen:${encodeURIComponent(JSON.stringify(seen))}`;
