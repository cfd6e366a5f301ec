// Carries answers to the server and rulings back, over a connection that may come and go.

import { ApiError, call, get } from "../api.js";
import { language } from "../language.js";

const IDS_PER_CALL = 100;
const PROBLEMS = { 0: "offline", 404: "gone", 429: "busy", 503: "busy" };

// randomUUID exists only on https and localhost, and a classroom has neither.
const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

const awaitsRuling = (last) =>
  last && !last.ruled && (last.disputed || ["unsure", "error"].includes(last.outcome));

export class Courier {
  /** `changed(question, marked)` is called whenever there is something new to show. */
  constructor(progress, changed) {
    this.progress = progress;
    this.changed = changed;
    this.inFlight = new Set();
    this.problems = new Map();
  }

  /** Sends the draft. Its id is saved first, so that sending it twice records it once. */
  async send(question) {
    if (this.inFlight.has(question)) return;
    const { draft: answer, sending } = this.progress.of(question);
    const attempt = sending ?? newId();
    this.progress.update(question, { sending: attempt });
    this.inFlight.add(question);
    this.changed(question);
    const reply = await this.request(question, "/api/answers", {
      question: question.id,
      input: question.input,
      learner: this.progress.learner,
      lang: language(),
      answer,
      attempt,
    });
    this.inFlight.delete(question);
    if (reply) {
      const first = this.progress.of(question).first ?? { attempt, outcome: reply.outcome };
      const last = { ...reply, answer };
      this.progress.update(question, { first, last, sending: null, open: null });
    } else if (!["offline", "busy"].includes(this.problems.get(question))) {
      this.progress.update(question, { sending: null });
    }
    this.changed(question, Boolean(reply));
  }

  async dispute(question) {
    const { attempt } = this.progress.of(question).last;
    const reply = await this.request(question, `/api/answers/${attempt}/dispute`);
    if (reply) this.absorb(question, new Map([[attempt, reply]]));
    else this.problems.set(question, "failed");
    this.changed(question, Boolean(reply));
  }

  /** Sends what is waiting, and fetches the marks that await a ruling, or `all` of them. */
  async catchUp(all = false) {
    const { progress } = this;
    for (const question of progress.questions) {
      if (progress.of(question).sending) this.send(question);
    }
    const stale = progress.questions.filter((question) => {
      const { first, last } = progress.of(question);
      return last && (all || awaitsRuling(last) || awaitsRuling(first));
    });
    const ids = stale.flatMap((question) => {
      const { first, last } = progress.of(question);
      return [first.attempt, last.attempt];
    });
    const replies = new Map(ids.map((id) => [id, null]));
    try {
      for (let at = 0; at < ids.length; at += IDS_PER_CALL) {
        const query = ids.slice(at, at + IDS_PER_CALL).map((id) => ["attempt", id]);
        for (const reply of await get("/api/answers", query)) replies.set(reply.attempt, reply);
      }
    } catch (error) {
      if (error instanceof ApiError) return; // The next round asks again.
      throw error;
    }
    for (const question of stale) {
      const before = progress.of(question);
      this.absorb(question, replies);
      const after = progress.of(question);
      if (JSON.stringify(after) !== JSON.stringify(before)) {
        this.changed(question, after.last?.ruled && !before.last.ruled);
      }
    }
  }

  /** A reply of null means that the teacher has deleted the attempt. */
  absorb(question, replies) {
    const { first, last } = this.progress.of(question);
    if (!last) return;
    if (replies.get(last.attempt) === null) {
      this.progress.update(question, { first: null, last: null, open: null });
      return;
    }
    const { outcome, ruled, disputed } = replies.get(first.attempt) ?? first;
    this.progress.update(question, {
      first: { ...first, outcome, ruled, disputed },
      last: { ...last, ...replies.get(last.attempt) },
    });
  }

  async request(question, path, body) {
    try {
      const reply = await call("POST", path, body);
      this.problems.delete(question);
      return reply;
    } catch (error) {
      this.problems.set(question, PROBLEMS[error.status] ?? "failed");
      return null;
    }
  }
}
