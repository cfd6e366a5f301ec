// Results by learner, by question and by kind of fault.

import { h } from "../dom.js";
import { say } from "../language.js";
import { bar, kindName, tally } from "../marks.js";
import { learnerName } from "./answers.js";

const percent = ({ score }) => (score === null ? "–" : `${Math.round(score * 100)}%`);

const link = (tab, name, text, lang) =>
  h("a", { href: `#${new URLSearchParams({ tab, name })}`, lang }, text);

/** Each column is `[title, selector, cell]`. On a phone the titles move into the cells. */
function table(rows, columns, note) {
  if (!rows.length) return h("p.card.empty", say("no-answers"));
  const title = ([name, selector]) => h(selector.replace("td", "th"), { scope: "col" }, say(name));
  const line = (row) =>
    h(
      "tr",
      columns.map(([name, selector, cell], index) =>
        h(selector, index ? { "data-title": say(name) } : { scope: "row" }, cell(row)),
      ),
    );
  return [
    h("div.card.scroll", h("table", h("thead", h("tr", columns.map(title))), h("tbody", rows.map(line)))),
    h("p.muted.small", say(note)),
  ];
}

const SCORES = [
  ["first.score", "td", ({ first }) => h("div.score", h("b.number", percent(first)), bar(first))],
  ["first", "td", ({ first }) => tally(first)],
  ["retries", "td", ({ retries }) => tally(retries)],
];

export function totals({ learners, first, retries, queue }) {
  const tile = (title, figure, detail) =>
    h("div.card.tile", h("h2.label", say(title)), h("p.figure", figure), h("p.small", detail));
  const answers = say("total.answers", { count: first.total + retries.total });
  const disputed = say("total.disputed", { count: queue.filter((item) => item.disputed).length });
  return [
    tile("tab.learners", learners.length, h("span.muted", answers)),
    tile("first.score", percent(first), tally(first)),
    tile("retries.score", percent(retries), tally(retries)),
    tile("tab.queue", queue.length, h("span.muted", disputed)),
  ];
}

export function learners(results, remove) {
  const button = ({ learner }) =>
    h(
      "button.button.compact.quiet.fail",
      { "aria-label": say("delete.named", { name: learnerName(learner) }), onclick: () => remove(learner) },
      say("delete"),
    );
  const total = results.questions.filter((question) => question.id !== null).length;
  const columns = [
    ["learner", "th", ({ learner }) => link("learners", learner, learnerName(learner))],
    ...SCORES,
    ["solved", "td.number", ({ solved }) => `${solved} / ${total}`],
    ["delete", "td.number.action", button],
  ];
  return table(results.learners, columns, "note.scores");
}

export function questions(results) {
  const sentence = ({ id, input }) =>
    h(
      "div.numbered",
      id === null ? h("span.badge", say("removed")) : h("span.muted.small", id),
      link("questions", input, input, "ja"),
    );
  return table(results.questions, [["question", "th", sentence], ...SCORES], "note.scores");
}

export function faults(results) {
  if (!results.faults.length) return h("p.card.empty", say("no-faults"));
  const most = Math.max(...results.faults.map((fault) => fault.first));
  const first = (fault) => h("div.score", h("b.number", fault.first), bar({ fail: fault.first }, most));
  const columns = [
    ["fault", "th", ({ kind }) => link("faults", kind, kindName(kind))],
    ["first", "td.wide", first],
    ["retries", "td.number", ({ retries }) => retries],
    ["tab.learners", "td.number", ({ learners }) => learners],
  ];
  return table(results.faults, columns, "note.faults");
}
