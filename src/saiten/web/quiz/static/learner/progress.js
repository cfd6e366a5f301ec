// One learner's work on one deck, kept in the browser.
//
// It is filed by sentence, so that it still fits when the teacher reorders the deck. An entry has:
//   draft    what is typed in the box
//   sending  the id of an attempt that the server has not yet acknowledged
//   first    the id and outcome of the first attempt
//   last     the latest marked attempt, with its answer
//   open     "retry" or "review" while the box is shown again for a marked question

import { load, save } from "../storage.js";

/** To a learner, a grader that broke is one more thing that the teacher will check. */
export const shown = (outcome) => (outcome === "error" ? "unsure" : outcome);

export class Progress {
  constructor(title, learner, questions) {
    this.learner = learner;
    this.questions = questions;
    this.prefix = JSON.stringify([title, learner]);
  }

  of(question) {
    return load(this.prefix + question.input, {});
  }

  update(question, changes) {
    save(this.prefix + question.input, { ...this.of(question), ...changes });
  }

  /** The sentence on screen (null for the list), and those being reviewed, if any. */
  get place() {
    return load(this.prefix, { input: this.questions[0].input, review: null });
  }

  set place(place) {
    save(this.prefix, place);
  }

  /** Counts the outcomes of the `first` or the `last` attempts. */
  counts(which) {
    const counts = { pass: 0, fail: 0, unsure: 0 };
    for (const question of this.questions) {
      const attempt = this.of(question)[which];
      if (attempt) counts[shown(attempt.outcome)] += 1;
    }
    return counts;
  }

  unanswered() {
    return this.questions.filter((question) => !this.of(question).last);
  }

  missed() {
    return this.questions.filter((question) => {
      const { first, last } = this.of(question);
      return first?.outcome === "fail" || last?.outcome === "fail";
    });
  }
}
