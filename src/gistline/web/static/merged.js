"use strict";

/** The documents as one text, each paragraph numbered as "document.paragraph". `fetched(start)` gives the next ones. */
async function showMerged(root, fetched) {
  const list = el("div", { tabIndex: -1 });
  const more = el("button", { className: "more" }, "Show more documents");
  const add = async () => {
    const start = list.children.length;
    // The button is hidden while it works, so the list takes the focus.
    if (start) list.focus({ preventScroll: true });
    more.hidden = true;
    const { documents, total } = await fetched(start);
    documents.forEach((text, place) => {
      list.append(el("article", {}, documentHeader(text), documentBody(text, null, `${start + place + 1}.`)));
    });
    more.hidden = list.children.length >= total;
    return total;
  };
  more.onclick = add;
  const heading = el("h1", {}, counted(await add(), "document"));
  const kicker = el("p", { className: "kicker" }, "Merged and numbered");
  root.replaceChildren(el("header", { className: "masthead" }, kicker, heading), list, more);
}
