"use strict";

/** Names in the list under "Timeline of". A longer list would be quicker to type past than to read. */
const STORIES_OFFERED = 20;
/** Buttons beside "Follow one", which fill two lines. */
const STORIES_IN_SIGHT = 4;

/** The subjects that a timeline offers. A story is followed by its articles, and any other issue by its name's words. */
class Stories {
  #buttons = byId("follow").lastElementChild;
  #issues = [];

  /** `follow` takes a story's name. */
  constructor(follow) {
    this.follow = follow;
  }

  /** Offer those of a briefing's issues that can have a timeline. */
  offer(issues) {
    this.#issues = issues.filter(({ dated }) => dated);
    byId("stories").replaceChildren(...this.#issues.slice(0, STORIES_OFFERED).map(({ label }) => el("option", { value: label })));
    const stories = this.#issues.filter(({ story }) => story);
    // A watched story may rank high with one article, which makes no timeline.
    stories.sort((one, other) => other.story.documents.length - one.story.documents.length);
    this.#buttons.replaceChildren(...stories.slice(0, STORIES_IN_SIGHT).map(({ label }) => this.#button(label)));
  }

  /** What the server needs to follow the story with a name, or null if no story has it. */
  named(name) {
    return this.#issues.find(({ label }) => label === name.trim())?.story ?? null;
  }

  /** `isOfEverything` says that a timeline is on the screen, and has no subject yet. */
  show(isOfEverything) {
    byId("follow").hidden = !isOfEverything || this.#buttons.children.length < 2;
  }

  #button(label) {
    const button = el("button", { title: label }, el("bdi", {}, label));
    onSingleClick(button, () => {
      byId("main").focus({ preventScroll: true });
      this.follow(label);
    });
    return button;
  }
}
