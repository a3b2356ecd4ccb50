"use strict";

/** The files under a dropped file or folder, in a stable order, hidden ones left out. */
async function filesUnder(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [[file, entry.fullPath.split("/").slice(2).join("/") || file.name]];
  }
  const [reader, children] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((...settle) => reader.readEntries(...settle))).length; ) {
    children.push(...batch.filter(({ name }) => !name.startsWith(".")));
  }
  children.sort((a, b) => (a.name < b.name ? -1 : 1));
  return (await Promise.all(children.map(filesUnder))).flat();
}

/** Take files that are chosen or dropped, or text that is pasted, and `go` to the desk that the server makes. */
function connectIntake(go) {
  const [chooser, paste, retry] = ["files", "paste", "retry"].map((id) => document.getElementById(id));

  async function send(files, column = "") {
    const form = new FormData();
    for (const [file, name] of files) form.append("files", file, name);
    showError(null);
    retry.hidden = true;
    try {
      const { id, kind } = await (await post(`/desks?${new URLSearchParams({ column })}`, form, "Reading…")).json();
      go(id, kind);
    } catch (error) {
      retry.hidden = !/\bcolumn/.test(error.message);
      retry.onsubmit = (event) => {
        event.preventDefault();
        send(files, retry.elements.column.value);
      };
      if (!retry.hidden) go("new");
      throw error;
    }
  }

  chooser.onchange = () => {
    send(Array.from(chooser.files, (file) => [file, file.name]));
    chooser.value = "";
  };
  paste.onsubmit = (event) => {
    event.preventDefault();
    send([[new Blob([paste.elements.text.value]), "Pasted text.txt"]]);
  };
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, async (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      const items = Array.from(event.dataTransfer.items).filter(({ kind }) => kind === "file");
      const found = items.map((item) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry ? filesUnder(entry) : [[file, file.name]];
      });
      send((await Promise.all(found)).flat());
    });
  }
}
