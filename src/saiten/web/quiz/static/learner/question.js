// One question: the sentence, the box, and the mark once there is one.

import { alertWith, byId, fill, h } from "../dom.js";
import { say } from "../language.js";
import { feedback, markedAnswer, markedSource, symbol } from "../marks.js";
import { shown } from "./progress.js";

const REFERENCES_SHOWN = 3;

export function drawQuestion(question, { draft = "", last, open }, { sending, problem }) {
  const marked = Boolean(last) && !open;
  // A retry keeps its hints; a review starts from nothing.
  const hints = last && open !== "review" ? last : null;
  fill(byId("sentence"), markedSource(question.input, hints?.findings ?? []));

  const box = byId("answer");
  // Writing the same value back would break off a composition.
  if (box.value !== draft) box.value = draft;
  box.readOnly = sending;
  box.placeholder = say("placeholder");
  byId("answer-form").hidden = marked;
  byId("submit").setAttribute("aria-disabled", sending);
  byId("submit").textContent = say(sending ? "marking" : "submit");
  fill(byId("hints"), open === "retry" && feedback(last));
  alertWith(byId("problem"), problem ? say(`problem.${problem}`) : "");

  byId("result").hidden = byId("actions").hidden = !marked;
  byId("forward").hidden = marked;
  fill(byId("result"), marked && result(last));
  if (!marked) return;
  const wrong = last.outcome === "fail";
  byId("retry").classList.toggle("primary", wrong);
  byId("next").classList.toggle("primary", !wrong);
  byId("dispute").hidden = !wrong || last.disputed || last.ruled;
}

/** What a screen reader says when a mark arrives. */
export function spoken(last) {
  const faults = last.findings.map((finding) => finding.message);
  return [say(`verdict.${shown(last.outcome)}`), remark(last), ...faults].join(" ");
}

function remark({ outcome, ruled, disputed }) {
  if (ruled) return say(`ruled.${outcome}`);
  return disputed ? say("disputed") : say(`remark.${shown(outcome)}`);
}

function result(last) {
  const outcome = shown(last.outcome);
  return [
    h(
      `div.verdict.${outcome}`,
      symbol(outcome),
      h("div", h("h3", say(`verdict.${outcome}`)), h("p.small", remark(last))),
    ),
    h(
      "div",
      h("h3.label", say("your-answer")),
      h("p.given", { lang: "en" }, markedAnswer(last.answer, last.findings)),
    ),
    feedback(last),
    last.references.length > 0 && references(last.references),
  ];
}

function references(all) {
  const list = (texts) => h("ul.references", { lang: "en" }, texts.map((text) => h("li", text)));
  const rest = all.slice(REFERENCES_SHOWN);
  return h(
    "div.models",
    h("h3.label", say("references")),
    list(all.slice(0, REFERENCES_SHOWN)),
    rest.length > 0 &&
      h("details", h("summary.small.muted", say("more", { count: rest.length })), list(rest)),
  );
}
