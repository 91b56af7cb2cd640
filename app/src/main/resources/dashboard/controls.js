// Handles every control from the document, so that redrawing needs no listeners of its own.
import { go, goToRange, link, linkToCluster } from "./address.js";
import { loadMore } from "./explain.js";
import { repaintCharts } from "./plots.js";
import { folded } from "./queues.js";

const darkPreferred = matchMedia("(prefers-color-scheme: dark)");

/** @param {() => void} redraw */
export function listen(redraw) {
  const saved = localStorage.getItem("theme");
  if (saved) document.documentElement.dataset.theme = saved;
  darkPreferred.addEventListener("change", repaintCharts);
  document.addEventListener("click", (event) => click(event, redraw));
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement) go(linkToCluster(target.value));
  });
  document.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.dataset.parameter) {
      go(link({ [target.dataset.parameter]: target.value || null }), "replaceState");
    }
  });
  document.addEventListener("submit", submit);
}

/** @param {MouseEvent} event @param {() => void} redraw */
function click(event, redraw) {
  const control = event.target instanceof Element ? event.target.closest("a, [data-action]") : null;
  if (!(control instanceof HTMLElement)) return;
  const address = control.getAttribute("href");
  if (address?.startsWith("?") && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    go(address);
  }
  const { action, queue = "" } = control.dataset;
  if (action === "theme") switchTheme();
  if (action === "more") void loadMore();
  if (action === "copy") void copyLink(control);
  if (action === "fold") {
    if (!folded.delete(queue)) folded.add(queue);
    redraw();
  }
}

/** @param {SubmitEvent} event */
function submit(event) {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.id !== "custom-range") return;
  event.preventDefault();
  const fields = new FormData(form);
  form.closest("details")?.removeAttribute("open");
  goToRange(new Date(String(fields.get("from"))), new Date(String(fields.get("to"))));
}

function switchTheme() {
  const page = document.documentElement.dataset;
  const dark = page.theme ? page.theme === "dark" : darkPreferred.matches;
  page.theme = dark ? "light" : "dark";
  localStorage.setItem("theme", page.theme);
  repaintCharts();
}

/** @param {HTMLElement} button */
async function copyLink(button) {
  const address = location.origin + location.pathname + location.search;
  try {
    await navigator.clipboard.writeText(address);
    button.textContent = "Copied";
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP.
    prompt("The link to this view", address);
  }
}
