"use strict";

// The Export menu. A part's `data-offer` says what has to be on the screen for it to be offered.

/** How long the browser has to save a file. */
const DOWNLOAD_MS = 60_000;

function offerExports() {
  const isResult = !state.merged;
  const issues = (isResult && shown?.issues) || [];
  const offered = {
    documents: state.merged,
    result: isResult,
    issues: issues.length > 0,
    findings: issues.some(({ topic }) => topic.points.length),
  };
  for (const node of document.querySelectorAll("[data-offer]")) node.hidden = !offered[node.dataset.offer];
  if (byId("title") !== document.activeElement) byId("title").value = state.title;
}

async function download({ export: format, table, name }) {
  if (!shown) throw new Error("There is no result to export yet; choose another view, or other files.");
  const body = { ...shown.request, with_sources: byId("with-sources").checked, title: state.title, table };
  const blob = await (await request(`export/${format}`, "Exporting…", body)).blob();
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name.replace("{}", VIEWS[body.kind].name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

for (const button of document.querySelectorAll("[data-export]")) {
  button.onclick = () => {
    button.closest("[popover]").hidePopover();
    act(() => download(button.dataset));
  };
}
byId("title").oninput = ({ target }) => keep({ title: target.value });
