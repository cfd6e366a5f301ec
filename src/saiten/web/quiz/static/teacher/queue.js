// The answers that wait for the teacher, one at a time, each settled with one key.

import { composing, h } from "../dom.js";
import { say } from "../language.js";
import { symbol } from "../marks.js";
import { answerCard, same, status } from "./answers.js";

const UP_NEXT = 30;

export class Queue {
  /** `rule(item, outcome)` resolves to whether the ruling was saved. */
  constructor(rule, redraw) {
    this.rule = rule;
    this.redraw = redraw;
    this.items = [];
    this.index = 0;
    this.settled = [];
    this.saving = false;
  }

  /** The answer on screen stays there while others arrive, so that a key never hits another. */
  update(items) {
    const current = this.items[this.index];
    const at = current ? items.findIndex((item) => same(item, current)) : -1;
    this.index = at >= 0 ? at : Math.max(0, Math.min(this.index, items.length - 1));
    this.items = items;
  }

  async settle(outcome) {
    const item = this.items[this.index];
    if (item && (await this.save(item, outcome))) this.settled.push({ item, outcome });
    this.redraw();
  }

  async undo() {
    const item = this.settled.at(-1)?.item;
    if (!item || !(await this.save(item, null))) return;
    this.settled.pop();
    this.select(this.items.findIndex((other) => same(other, item)));
  }

  async save(item, outcome) {
    if (this.saving) return false;
    this.saving = true;
    try {
      return await this.rule(item, outcome);
    } finally {
      this.saving = false;
    }
  }

  select(index) {
    if (this.items[index]) this.index = index;
    this.redraw();
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    // With an IME on, `key` is not the letter that was pressed.
    const key = composing(event) ? event.code.replace("Key", "") : event.key;
    const action = {
      o: () => this.settle("pass"),
      x: () => this.settle("fail"),
      u: () => this.undo(),
      j: () => this.select(this.index + 1),
      k: () => this.select(this.index - 1),
    }[key.toLowerCase()];
    action?.();
  }

  view() {
    const item = this.items[this.index];
    if (!item) {
      const done = h("div.card.empty", symbol("pass"), h("h2", say("queue.empty")), h("p", say("queue.help")));
      return [done, this.lastRuling()];
    }
    const choice = (outcome, label, key) =>
      h(
        `button.button.toned.${outcome}`,
        { id: label, "aria-keyshortcuts": key, onclick: () => this.settle(outcome) },
        symbol(outcome),
        say(label),
        h("kbd", { "aria-hidden": "true" }, key),
      );
    const choices = h("div.rulings", choice("pass", "accept", "O"), choice("fail", "reject", "X"));
    return h(
      "div.queue",
      h(
        "div.stack",
        h("article.card.stack", answerCard(item), choices, h("p.muted.small", say("queue.effect"))),
        this.lastRuling(),
      ),
      this.list(),
    );
  }

  list() {
    const from = Math.max(0, this.index - UP_NEXT);
    const entry = (item, offset) => {
      const index = from + offset;
      const current = index === this.index && "true";
      return h(
        "li",
        h(
          "button",
          { id: `waiting-${index}`, "aria-current": current, onclick: () => this.select(index) },
          h("span", { lang: "en" }, item.answer),
          status(item),
        ),
      );
    };
    return h(
      "aside.card",
      h(
        "p.row.spread",
        h("b.small", say("queue.waiting", { count: this.items.length })),
        h("span.keys.muted.small", h("kbd", "J"), " ", h("kbd", "K"), " ", say("queue.move")),
      ),
      h("ol", this.items.slice(from, this.index + UP_NEXT).map(entry)),
    );
  }

  lastRuling() {
    const last = this.settled.at(-1);
    return (
      last &&
      h(
        "p.row.spread.notice.small",
        h("span", say(`settled.${last.outcome}`, { answer: last.item.answer })),
        h(
          "button.button.compact.quiet",
          { id: "undo", "aria-keyshortcuts": "U", onclick: () => this.undo() },
          say("undo"),
          h("kbd", { "aria-hidden": "true" }, "U"),
        ),
      )
    );
  }
}
