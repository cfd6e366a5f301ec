// An answer as the teacher sees it, with the buttons that rule on it.

import { h } from "../dom.js";
import { say } from "../language.js";
import { feedback, markedAnswer, markedSource, symbol } from "../marks.js";

const NAMES_SHOWN = 6;

export const same = (a, b) => a.input === b.input && a.answer === b.answer;

export const learnerName = (name) => name || say("anonymous");

function authors({ learners }) {
  const rest = learners.length - NAMES_SHOWN;
  const names = learners.slice(0, NAMES_SHOWN).map(learnerName).join(say("separator"));
  return rest > 0 ? `${names} ${say("others", { count: rest })}` : names;
}

export function status({ outcome, ruled, disputed }) {
  let name = `count.${outcome}`;
  if (ruled) name = `status.ruled.${outcome}`;
  else if (disputed) name = "status.disputed";
  return h(`span.badge.${outcome}`, symbol(outcome), say(name));
}

/** The answer in full, for the queue. */
export function answerCard(item) {
  const part = (title, content) => h("div", h("h3.label", say(title)), content);
  return [
    h("p.row.spread", status(item), h("span.muted.small", authors(item))),
    h("h2.sentence", { lang: "ja" }, markedSource(item.input, item.findings)),
    part("answer", h("p.given", { lang: "en" }, markedAnswer(item.answer, item.findings))),
    feedback(item),
    item.references.length > 0 && h("div.models", part("references", references(item))),
  ];
}

export const references = (item) =>
  h("ul.references", { lang: "en" }, item.references.map((text) => h("li", text)));

/** Answers in brief. `rule(item, outcome)` takes null to withdraw a ruling. */
export function answerList(items, rule, { withSentence = true } = {}) {
  if (!items.length) return h("p.card.empty", say("no-answers"));
  const row = (item, index) => {
    const button = (outcome, label) =>
      h(
        outcome ? `button.button.compact.quiet.${outcome}` : "button.button.compact.quiet",
        {
          id: `rule-${index}-${label}`,
          "aria-describedby": `answer-${index}`,
          onclick: () => rule(item, outcome),
        },
        outcome && symbol(outcome),
        say(label),
      );
    return h(
      "li",
      h(
        "div.stack",
        h("p.row", status(item), h("span.muted.small", authors(item))),
        withSentence && h("p", { lang: "ja" }, markedSource(item.input, item.findings)),
        h("p.given", { id: `answer-${index}`, lang: "en" }, markedAnswer(item.answer, item.findings)),
        feedback(item),
      ),
      h(
        "div.row",
        item.outcome !== "pass" && button("pass", "accept"),
        (item.outcome !== "fail" || (item.disputed && !item.ruled)) && button("fail", "reject"),
        item.ruled && button(null, "withdraw"),
      ),
    );
  };
  return h("ul.card.answers", items.map(row));
}
