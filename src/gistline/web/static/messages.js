"use strict";

// What the app says at the foot of the screen: the work that is under way, what was just done, and what went wrong.

/** Quicker work shows no progress, which would only flash. */
const PATIENCE_MS = 350;
/** Often enough for a count of seconds to look even. */
const TICK_MS = 250;
/** A shorter wait needs no clock. */
const SHOW_SECONDS_FROM = 2;

const byId = (id) => document.getElementById(id);

function showError(error) {
  byId("error").hidden = !error;
  byId("error").firstElementChild.textContent = error?.message ?? "";
}

/** `accept`, if given, is called when the user agrees to what the text offers. */
function showNotice(text, accept = null) {
  byId("notice").hidden = !text;
  byId("notice").firstElementChild.textContent = text ?? "";
  Object.assign(byId("accept"), { hidden: !accept, onclick: accept });
}

const jobs = [];

/** Say what is being done, if it takes long enough to notice. `measure`, if given, fetches its { done, total } files. */
async function withProgress(doing, work, measure) {
  const job = { doing, started: performance.now() };
  const ticks = setInterval(() => {
    measure?.().then((files) => Object.assign(job, files), () => null);
    showProgress();
  }, TICK_MS);
  jobs.push(job);
  try {
    return await work();
  } finally {
    clearInterval(ticks);
    jobs.splice(jobs.indexOf(job), 1);
    showProgress();
  }
}

function showProgress() {
  const box = byId("progress");
  const job = jobs.find(({ started }) => performance.now() - started > PATIENCE_MS);
  box.hidden = !job;
  const [status, detail, bar] = box.querySelectorAll("span, small, progress");
  // A screen reader says the status again whenever it is set.
  if (status.textContent !== (job?.doing ?? "")) status.textContent = job?.doing ?? "";
  if (!job) return;
  const seconds = Math.floor((performance.now() - job.started) / 1000);
  if (job.done < job.total) {
    Object.assign(bar, { max: job.total, value: job.done });
    detail.textContent = `${job.done.toLocaleString("en")} of ${counted(job.total, "file")}`;
  } else {
    bar.removeAttribute("value");
    detail.textContent = seconds >= SHOW_SECONDS_FROM ? `${seconds} s` : "";
  }
}

/** A dialog keeps Escape to itself, which would also close the pane behind it, and goes when Back is pressed. */
function connectDialog(dialog) {
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && event.stopPropagation());
  dialog.querySelector("[data-close]").onclick = () => dialog.close();
  addEventListener("popstate", () => dialog.close());
  return dialog;
}

byId("error").lastElementChild.onclick = () => showError(null);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showError(event.reason);
});
