"use strict";

// Talks to the server, and shows what it is doing and what went wrong.

const errorBox = document.getElementById("error");
const jobs = [];

function showError(error) {
  errorBox.hidden = !error;
  errorBox.firstElementChild.textContent = error?.message ?? "";
}

errorBox.lastElementChild.onclick = () => showError(null);
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  showError(event.reason);
});

/** Send a form or JSON. A refusal becomes an Error that holds the server's own sentence. */
async function post(path, body, doing) {
  const asJson = { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const status = document.getElementById("status");
  jobs.push(doing);
  status.textContent = doing;
  try {
    const response = await fetch(path, { method: "POST", ...(body instanceof FormData ? { body } : asJson) }).catch(() => {
      throw new Error("Gistline did not answer; check that gistline serve is still running, then try again.");
    });
    if (response.ok) return response;
    throw Object.assign(new Error((await response.json()).detail), { status: response.status });
  } finally {
    jobs.splice(jobs.indexOf(doing), 1);
    status.textContent = jobs.at(-1) ?? "";
  }
}

function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
