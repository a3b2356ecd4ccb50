"use strict";

/** Every file under a dropped file or folder, as [path, file]. The server decides which of them are read. */
async function filesUnder(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...settle) => entry.file(...settle))]];
  const [reader, children] = [entry.createReader(), []];
  for (let batch; (batch = await new Promise((...settle) => reader.readEntries(...settle))).length; ) {
    // A repository's history is never read, and may be far larger than its files.
    children.push(...batch.filter(({ name }) => name !== ".git"));
  }
  return (await Promise.all(children.map(filesUnder))).flat();
}

/** Take files that are chosen or dropped, or text that is pasted, and hand them to `take` as a form. */
function connectIntake(take) {
  function send(files) {
    if (!files.length) throw new Error("There are no files in that; drop other files, or a folder that has some.");
    const form = new FormData();
    for (const [path, file] of files) form.append("files", file, path);
    take(form);
  }

  for (const chooser of document.querySelectorAll("#files, #folder, #more")) {
    chooser.onchange = () => {
      const files = Array.from(chooser.files, (file) => [file.webkitRelativePath || file.name, file]);
      chooser.value = "";
      if (files.length) send(files);
    };
  }
  const paste = byId("paste");
  paste.onsubmit = (event) => {
    event.preventDefault();
    send([["Pasted text.txt", new Blob([paste.elements.text.value])]]);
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
        return entry?.isDirectory ? filesUnder(entry) : [[file.name, file]];
      });
      send((await Promise.all(found)).flat());
    });
  }
}
