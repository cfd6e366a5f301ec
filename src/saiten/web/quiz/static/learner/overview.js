// The list of every question with its mark, and the way into a review.

import { byId, fill, h } from "../dom.js";
import { say } from "../language.js";
import { symbol, tally } from "../marks.js";
import { shown } from "./progress.js";

/** `open(question)` shows one question; `review(questions)` asks those again. */
export function drawOverview(progress, { open, review }) {
  const [missed, left] = [progress.missed(), progress.unanswered()];
  const tile = (which) =>
    h("div.card.tile", h("h3.label", say(`overview.${which}`)), tally(progress.counts(which)));
  const button = (id, primary, text, onclick) =>
    h(primary ? "button.button.primary" : "button.button", { id, onclick }, text);

  fill(
    byId("overview"),
    h("h2", { id: "overview-title", tabindex: -1 }, say(left.length ? "overview" : "finished")),
    h("div.tiles", tile("first"), tile("last")),
    h(
      "div.choices",
      left.length > 0 &&
        button("continue", true, say("continue", { count: left.length }), () => open(left[0])),
      missed.length > 0 &&
        button("review", !left.length, say("review", { count: missed.length }), () => review(missed)),
    ),
    h(
      "ol.card.questions",
      progress.questions.map((question, index) => item(question, index, progress.of(question), open)),
    ),
  );
}

function item(question, index, { last }, open) {
  const outcome = last && shown(last.outcome);
  return h(
    "li",
    h(
      "button",
      { id: `question-${index}`, onclick: () => open(question) },
      h("span.muted.small", index + 1),
      h(
        "span",
        h("span", { lang: "ja" }, question.input),
        last && h("span.muted.small", { lang: "en" }, last.answer),
      ),
      last ? symbol(outcome, say(`verdict.${outcome}`)) : h("span.visually-hidden", say("unanswered")),
    ),
  );
}
