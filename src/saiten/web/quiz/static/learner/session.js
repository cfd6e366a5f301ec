// One learner working through the deck: where they are, and what each control does.

import { announce, byId, composing, fill, keepingFocus } from "../dom.js";
import { say } from "../language.js";
import { bar } from "../marks.js";
import { Courier } from "./courier.js";
import { drawOverview } from "./overview.js";
import { drawQuestion, spoken } from "./question.js";

export class Session {
  constructor(progress) {
    this.progress = progress;
    this.active = true;
    this.courier = new Courier(progress, (question, marked) => this.changed(question, marked));
    // Held here as well as saved, so that a second tab cannot move this one.
    this.place = progress.place;
    this.bind();
  }

  get question() {
    return this.progress.questions.find(({ input }) => input === this.place.input);
  }

  /** The questions that Previous and Next walk through. */
  get route() {
    const { review } = this.place;
    return this.progress.questions.filter(({ input }) => !review || review.includes(input));
  }

  bind() {
    const box = byId("answer");
    box.oninput = () => {
      this.progress.update(this.question, { draft: box.value, sending: null });
      if (this.courier.problems.delete(this.question)) this.draw();
    };
    box.onkeydown = (event) => {
      if (event.key !== "Enter" || event.shiftKey || composing(event)) return;
      event.preventDefault();
      if (!event.repeat) this.submit();
    };
    byId("answer-form").onsubmit = (event) => {
      event.preventDefault();
      this.submit();
    };
    // Enter, held a moment too long, must not press the button that takes the focus.
    byId("actions").onkeydown = (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    };
    byId("retry").onclick = () => {
      this.progress.update(this.question, { open: "retry" });
      this.show();
    };
    byId("dispute").onclick = () => this.courier.dispute(this.question);
    byId("next").onclick = byId("forward").onclick = () => this.step(1);
    byId("back").onclick = () => this.step(-1);
    byId("list").onclick = () => this.go(null);
  }

  submit() {
    const draft = byId("answer").value;
    if (draft.trim()) {
      this.progress.update(this.question, { draft });
      this.courier.send(this.question);
    } else {
      this.courier.problems.set(this.question, "blank");
      this.show();
    }
  }

  step(by) {
    this.go(this.route[this.route.indexOf(this.question) + by], this.place.review);
  }

  go(question, review = null) {
    this.place = this.progress.place = { input: question?.input, review: question && review };
    this.show();
    window.scrollTo(0, 0);
  }

  review(questions) {
    for (const question of questions) {
      const { draft, last, sending } = this.progress.of(question);
      // What was typed since the last mark is still wanted.
      if (!sending) {
        this.progress.update(question, { open: "review", draft: draft === last.answer ? "" : draft });
      }
    }
    this.go(questions[0], questions.map(({ input }) => input));
  }

  changed(question, marked) {
    if (!this.active || (this.question && question !== this.question)) return;
    const { last, open } = this.progress.of(question);
    if (marked && this.question && !open) {
      this.show();
      announce(spoken(last));
    } else {
      keepingFocus(() => this.draw());
    }
  }

  /** Draws, and puts the focus on what the learner will want next. */
  show() {
    this.draw();
    let target = byId("overview-title");
    if (this.question) {
      target = byId("actions").hidden ? byId("answer") : byId("actions").querySelector(".primary");
    }
    target.focus({ preventScroll: true });
  }

  draw() {
    const { question, route, progress, courier } = this;
    byId("work").hidden = !question;
    byId("overview").hidden = Boolean(question);
    if (!question) {
      drawOverview(progress, { open: (to) => this.go(to), review: (all) => this.review(all) });
      return;
    }
    const [number, total] = [route.indexOf(question) + 1, progress.questions.length];
    const position = this.place.review ? "position.review" : "position";
    byId("position").textContent = say(position, { number, total: route.length });
    byId("answered").textContent = say("answered", { count: total - progress.unanswered().length });
    fill(byId("meter"), bar(progress.counts("last"), total));
    byId("back").disabled = number === 1;
    byId("next").textContent = say(number === route.length ? "finish" : "next");
    drawQuestion(question, progress.of(question), {
      sending: courier.inFlight.has(question),
      problem: courier.problems.get(question),
    });
  }
}
