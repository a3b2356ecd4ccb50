"use strict";

/** Send a form or JSON. A refusal becomes an Error that holds the server's own sentence. */
function post(path, body, doing, measure) {
  const asJson = { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  return withProgress(doing, async () => {
    const response = await fetch(path, { method: "POST", ...(body instanceof FormData ? { body } : asJson) }).catch(() => {
      throw new Error("Gistline did not answer; check that gistline serve is still running, then try again.");
    });
    if (response.ok) return response;
    throw Object.assign(new Error((await response.json()).detail), { status: response.status });
  }, measure);
}

/** Have the server read files, and get its description of the workspace that they make. */
async function read(path, body = {}) {
  const filesRead = async () => (await fetch("/workspaces/progress")).json();
  return (await post(`/workspaces${path}`, body, "Reading…", filesRead)).json();
}
