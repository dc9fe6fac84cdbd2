// Keys, edits without a reload, and live progress. The server draws everything.
"use strict";

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const isTyping = () => document.activeElement.matches("textarea, select, input:not([type=checkbox])");
const POLL_MILLISECONDS = 400;

let chosenRow = -1;
let isBusy = false;
let pollTimer;

function chooseRow(position) {
  const rows = all("[data-row]");
  chosenRow = Math.min(position, rows.length - 1);
  rows.forEach((row, place) => row.classList.toggle("chosen", place === chosenRow));
  return rows[chosenRow];
}

function complain(message) {
  const line = Object.assign(document.createElement("p"), { className: "failed", textContent: message });
  one("#notice").replaceChildren(line);
}

async function problemIn(response) {
  const text = await response.text();
  return one("#problem", parse(text))?.textContent ?? text;
}

async function show(response) {
  if (!response.ok) return complain(await problemIn(response));
  const page = parse(await response.text());
  if (response.url !== location.href.split("#")[0]) history.pushState(null, "", response.url);
  document.title = page.title;
  one("main").replaceWith(one("main", page));
  one("#notice").replaceChildren(...one("#notice", page).children);
  activate();
}

function activate() {
  chooseRow(chosenRow);
  clearTimeout(pollTimer);
  if (one("#job [data-state=running]")) pollTimer = setTimeout(poll, POLL_MILLISECONDS);
  all("[data-load]").forEach(async (place) => {
    const response = await fetch(place.dataset.load);
    if (response.ok) place.replaceChildren(...parse(await response.text()).body.children);
    else place.textContent = await problemIn(response);
  });
}

async function poll() {
  const job = parse(await (await fetch("/job")).text()).body;
  const isRunning = one("[data-state=running]", job);
  // The button stays in place while the job runs, so that a click cannot miss it.
  if (isRunning) one("#job .job > div")?.replaceWith(one("div", job));
  else one("#job").replaceChildren(...job.children);
  clearTimeout(pollTimer);
  if (isRunning) pollTimer = setTimeout(poll, POLL_MILLISECONDS);
  // A question under review is never swapped, or a key meant for it would judge another.
  else if (!isTyping() && !isBusy && !one("#question, #answer")) show(await fetch(location.href));
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-stay]")) return;
  event.preventDefault();
  if (isBusy) return;
  const body = new FormData(form, event.submitter);
  const bytes = body.getAll("files").reduce((sum, file) => sum + file.size, 0);
  if (bytes > form.dataset.megabytes * 2 ** 20) return complain(`An upload is limited to ${form.dataset.megabytes} MB.`);
  isBusy = true;
  try {
    await show(await fetch(form.getAttribute("action"), { method: "POST", body }));
  } catch {
    complain("The workbench did not answer, so this may not be stored. Is it still running?");
  } finally {
    isBusy = false;
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) return event.target.form?.requestSubmit();
  if (event.key === "Escape") return document.activeElement.blur();
  if (isTyping() || event.ctrlKey || event.metaKey || event.altKey || one("form:popover-open")) return;
  const key = event.key.toLowerCase();
  if (key === "j" || key === "k") {
    return chooseRow(Math.max(chosenRow + (key === "j" ? 1 : -1), 0))?.scrollIntoView({ block: "nearest" });
  }
  // The last match is the page's own, and a row's keys work only while it is chosen.
  const control = all("[data-key]")
    .filter((element) => element.dataset.key === key && !element.closest("[data-row]:not(.chosen)"))
    .at(-1);
  if (!control || event.repeat) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-auto] select")) target.form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-example]")) return;
  target.form.elements.sparql.value = target.dataset.example;
  target.form.elements.annotated.checked = "annotated" in target.dataset;
  target.form.requestSubmit();
});

document.addEventListener("input", async ({ target }) => {
  if (!target.matches("[list=names]") || target.value.length < 2) return;
  const search = target.value;
  const { kind } = one("[name=side]:checked", target.form).dataset;
  const response = await fetch(`/names?${new URLSearchParams({ search, kind })}`);
  const names = response.ok ? await response.json() : [];
  if (search === target.value) one("#names").replaceChildren(...names.map((name) => new Option(name)));
});

window.addEventListener("popstate", () => location.hash || location.reload());
activate();
