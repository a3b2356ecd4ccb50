"use strict";

/** How far an arrow key and a page key scroll, as in a browser. */
const LINE_PIXELS = 40;
const PAGE_SHARE = 0.9;

/** How far a key scrolls a box, or 0 for another key. Space presses a button, and scrolls elsewhere. */
function scrollStep({ key, shiftKey, altKey, target }, box) {
  const page = box.clientHeight * PAGE_SHARE;
  const space = target.matches("button") ? 0 : shiftKey ? -page : page;
  const steps = { ArrowDown: LINE_PIXELS, ArrowUp: -LINE_PIXELS, PageDown: page, PageUp: -page, " ": space };
  return altKey ? 0 : ({ ...steps, End: box.scrollHeight, Home: -box.scrollHeight }[key] ?? 0);
}

/**
 * The source pane: a document above, and a list of documents or paragraphs below.
 * Its source gives `document(number)` and `list(key, start)`, and says why a list is short if it cannot give all.
 * It may give `actions(entry)`, a control to go beside an entry of a list.
 * While it is open it has one step in the history, so that Back closes it.
 */
class Pane {
  #reader = el("section", { className: "reader" });
  #list = el("section", { className: "found" });
  #root = el("aside", { className: "pane", hidden: true, tabIndex: -1, ariaLabel: "Source" });
  /** What was clicked last, and what the pane shows now. They differ while the source is being asked. */
  #wanted = null;
  #opener = null;
  #turn = 0;
  /** Settles once the pane's step has left the history. */
  #left = null;
  /** Whether the page has moved under the pointer since the last single click. */
  #shifted = false;

  constructor(source) {
    this.source = source;
    const close = el("button", { className: "close", ariaLabel: "Close the source", onclick: () => this.close() }, "×");
    this.#root.append(close, this.#reader, this.#list);
    document.body.append(this.#root);
    this.#root.addEventListener("keydown", (event) => this.#scroll(event));
    addEventListener("keydown", (event) => event.key === "Escape" && this.close());
    addEventListener("click", (event) => this.#ignoreStrayClick(event), { capture: true });
    addEventListener("popstate", () => {
      if (this.#left) return;
      const opener = history.state?.pane && document.querySelector(`[data-open="${history.state.pane}"]`);
      if (opener) this.open(opener);
      else this.#hide();
    });
    // After a reload the pane is closed, and its step would make Back seem to do nothing.
    this.close();
  }

  /** Show what is behind a sentence, a term or a count. */
  async open(opener) {
    const { open: key, document: number, start, end } = opener.dataset;
    const turn = ++this.#turn;
    this.#wanted = opener;
    const asked = [this.source.list(key, 0), start && this.source.document(number), this.#left];
    const [list, text] = await Promise.all(asked);
    if (turn !== this.#turn) return;
    if (history.state?.pane) history.replaceState({ pane: key }, "");
    else {
      // Closing the pane must leave the page where the reader has scrolled it to.
      history.scrollRestoration = "manual";
      history.pushState({ pane: key }, "");
    }
    this.#choose(opener);
    this.#fill(key, list);
    this.#reader.hidden = true;
    if (text) this.#read(text, [Number(start), Number(end)], opener.nextElementSibling.lastElementChild?.textContent);
    this.#root.focus({ preventScroll: true });
  }

  /** The promise settles when the history is ready for another step. */
  close() {
    this.#hide();
    if (history.state?.pane && !this.#left) {
      const gone = new Promise((settle) => addEventListener("popstate", settle, { once: true }));
      this.#left = gone.then(() => (this.#left = null));
      history.back();
    }
    return this.#left;
  }

  /** After a result is drawn anew, stay on the same sentence, term or count if it is still there. */
  follow(result) {
    const old = this.#wanted;
    const identity = ({ dataset, textContent }) => `${dataset.start ? dataset.document : dataset.open} ${textContent}`;
    const same = old && Array.from(result.querySelectorAll("[data-open]")).find((node) => identity(node) === identity(old));
    return same ? this.open(same) : this.close();
  }

  /** Opening or closing the pane moves the page, so the second half of a double click would hit something else. */
  #ignoreStrayClick(event) {
    if (event.detail < 2) this.#shifted = false;
    if (!this.#shifted) return;
    event.preventDefault();
    event.stopPropagation();
  }

  #hide() {
    const opener = this.#opener;
    this.#turn++;
    this.#wanted = null;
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
    this.#shifted ||= !opener || !this.#opener;
    this.#opener = opener;
    this.#root.hidden = !opener;
    document.body.classList.toggle("with-pane", Boolean(opener));
    scrollBy(0, anchor.getBoundingClientRect().top - top);
  }

  /** Keys move the part of the pane that has the focus, or else the first that is too long. Never the page behind. */
  #scroll(event) {
    const boxes = Array.from(this.#root.querySelectorAll("section:not([hidden]) .scroll"));
    const box = event.target.closest(".scroll") ?? boxes.find((each) => each.scrollHeight > each.clientHeight) ?? boxes[0];
    const step = scrollStep(event, box);
    if (!step) return;
    event.preventDefault();
    box.scrollBy(0, step);
  }

  /** Show a document at a span, which is highlighted unless it only says where to look. */
  #read(text, span, place, marked = true) {
    const body = el("div", { className: "scroll", tabIndex: 0 }, documentBody(text, span));
    this.#reader.replaceChildren(documentHeader(text, place === text.name ? "" : place), body);
    this.#reader.hidden = false;
    const mark = body.querySelector("mark");
    if (mark) body.scrollTop = mark.offsetTop - Math.max((body.clientHeight - mark.offsetHeight) / 2, 16);
    if (!marked) for (const each of body.querySelectorAll("mark")) each.replaceWith(...each.childNodes);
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
        const next = await this.source.list(key, shown);
        // The first answer to a double click has already taken the button away.
        if (!more.isConnected) return;
        add(next.entries);
        items.children[shown]?.firstChild.focus({ preventScroll: true });
      };
      foot.replaceChildren(more);
    };
    const search = onward && el("button", { className: "link" }, "Paragraphs with its terms");
    if (search) {
      search.onclick = async () => {
        const list = await this.source.list(onward, 0);
        if (!search.isConnected) return;
        this.#fill(onward, list);
        this.#list.querySelector(".scroll").focus({ preventScroll: true });
      };
    }
    add(entries);
    this.#list.replaceChildren(
      el("header", {}, el("h2", {}, el("bdi", {}, heading)), facts(tally, search)),
      el("div", { className: "scroll", tabIndex: -1 }, items, foot),
    );
  }

  /** An entry's text comes in pieces, every second of which is marked. If it is `titled`, its title is marked. */
  #entry(entry) {
    const { document: number, title, titled, cite, text, span, marked, lang } = entry;
    const pieces = text.map((piece, place) => (place % 2 ? el("b", {}, piece) : piece));
    const button = el(
      "button",
      {},
      facts(title && el("strong", {}, titled ? el("b", {}, title) : title), cite),
      el("span", { className: "excerpt", dir: "auto", lang }, pieces),
    );
    button.onclick = async () => {
      const turn = ++this.#turn;
      const whole = await this.source.document(number);
      if (turn !== this.#turn) return;
      this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
      button.setAttribute("aria-current", "true");
      this.#read(whole, span, cite[1], Boolean(marked));
      button.scrollIntoView({ block: "nearest" });
    };
    return el("li", {}, button, this.source.actions?.(entry));
  }
}
