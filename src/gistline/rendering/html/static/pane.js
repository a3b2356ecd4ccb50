"use strict";

/** Text with some terms in bold. It only dresses a result: the search itself is done in Python. */
function emphasised(text, terms) {
  if (!terms.length) return [text];
  const longestFirst = terms.toSorted((a, b) => b.length - a.length);
  const choices = longestFirst.map((term) => term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  const letter = "[\\p{Lu}\\p{Ll}]";
  const pattern = new RegExp(`((?:(?<!${letter})|(?!${letter}))(?:${choices})(?:(?<=${letter})${letter}*)?)`, "iu");
  return text.split(pattern).map((piece, place) => (place % 2 ? el("b", {}, piece) : piece));
}

/**
 * The source pane: a document above, and a list of documents or paragraphs below.
 * Its source gives `document(number)` and `list(key, start)`, and says why a list is short if it cannot give all.
 */
class Pane {
  #reader = el("section", { className: "reader" });
  #list = el("section", { className: "found" });
  #root = el("aside", { className: "pane", hidden: true, tabIndex: -1, ariaLabel: "Source" });
  #opener = null;
  #turn = 0;

  constructor(source) {
    this.source = source;
    const close = el("button", { className: "close", ariaLabel: "Close the source", onclick: () => this.close() }, "×");
    this.#root.append(close, this.#reader, this.#list);
    document.body.append(this.#root);
    addEventListener("keydown", (event) => event.key === "Escape" && this.close());
  }

  /** Show what is behind a sentence, a term or a count. */
  async open(opener) {
    const { open: key, document: number, start, end } = opener.dataset;
    const turn = ++this.#turn;
    const [list, text] = await Promise.all([this.source.list(key, 0), start && this.source.document(number)]);
    if (turn !== this.#turn) return;
    this.#choose(opener);
    this.#fill(key, list);
    this.#reader.hidden = true;
    if (text) this.#read(text, [Number(start), Number(end)], opener.nextElementSibling.lastElementChild?.textContent);
    this.#root.focus({ preventScroll: true });
  }

  close() {
    const opener = this.#opener;
    this.#turn++;
    if (!opener) return;
    const focused = this.#root.contains(document.activeElement);
    this.#choose(null);
    if (focused) opener.focus({ preventScroll: true });
  }

  /** The pane narrows the page, so the page is scrolled to keep what was clicked where it was. */
  #choose(opener) {
    const anchor = opener ?? this.#opener;
    const top = anchor.getBoundingClientRect().top;
    this.#opener?.removeAttribute("aria-current");
    opener?.setAttribute("aria-current", "true");
    this.#opener = opener;
    this.#root.hidden = !opener;
    document.body.classList.toggle("with-pane", Boolean(opener));
    scrollBy(0, anchor.getBoundingClientRect().top - top);
  }

  #read(text, span, place) {
    const body = el("div", { className: "scroll", tabIndex: 0 }, documentBody(text, span));
    this.#reader.replaceChildren(documentHeader(text, place === text.name ? "" : place), body);
    this.#reader.hidden = false;
    const mark = body.querySelector("mark");
    if (mark) body.scrollTop = mark.offsetTop - Math.max((body.clientHeight - mark.offsetHeight) / 2, 16);
  }

  #fill(key, { heading, noun, total, capped, onward, entries }) {
    const [items, tally, foot] = [el("ol"), el("span", { className: "tally" }), el("div")];
    const add = (added) => {
      items.append(...added.map((entry) => this.#entry(entry)));
      const shown = items.children.length;
      const of = `${shown.toLocaleString("en")} of ${capped ? "over " : ""}`;
      tally.textContent = (shown < total || capped ? of : "") + counted(total, noun);
      if (shown >= total) return foot.replaceChildren();
      if (this.source.shortfall) return foot.replaceChildren(el("p", { className: "note" }, this.source.shortfall));
      const more = el("button", { className: "more" }, "Show more");
      more.onclick = async () => {
        more.disabled = true;
        add((await this.source.list(key, shown)).entries);
      };
      foot.replaceChildren(more);
    };
    const search = onward && el("button", { className: "link" }, "Paragraphs with its terms");
    if (search) search.onclick = async () => this.#fill(onward, await this.source.list(onward, 0));
    add(entries);
    this.#list.replaceChildren(
      el("header", {}, el("h2", {}, el("bdi", {}, heading)), facts(tally, search)),
      el("div", { className: "scroll" }, items, foot),
    );
  }

  #entry({ document: number, title, cite, text, terms, span, lang }) {
    if (number === undefined) return el("li", { className: "absent" }, facts(cite));
    const button = el(
      "button",
      {},
      facts(title && el("strong", {}, title), cite),
      el("span", { className: "excerpt", dir: "auto", lang }, emphasised(text, terms)),
    );
    button.onclick = async () => {
      const turn = ++this.#turn;
      const whole = await this.source.document(number);
      if (turn !== this.#turn) return;
      this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      button.setAttribute("aria-current", "true");
      this.#read(whole, span, cite[1]);
      button.scrollIntoView({ block: "nearest" });
    };
    return el("li", {}, button);
  }
}
