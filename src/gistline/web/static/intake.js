"use strict";

/** The files under a dropped file or folder, in a stable order, hidden ones left out. */
async function filesUnder(entry) {
  if (entry.isFile) return new Promise((...settle) => entry.file(...settle));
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
    for (const file of files) form.append("files", file);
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
    send(Array.from(chooser.files));
    chooser.value = "";
  };
  paste.onsubmit = (event) => {
    event.preventDefault();
    send([new File([paste.elements.text.value], "Pasted text.txt")]);
  };
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, async (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type !== "drop") return;
      const items = Array.from(event.dataTransfer.items).filter(({ kind }) => kind === "file");
      const found = items.map((item) => {
        const entry = item.webkitGetAsEntry();
        return entry?.isDirectory ? filesUnder(entry) : item.getAsFile();
      });
      send((await Promise.all(found)).flat());
    });
  }
}
