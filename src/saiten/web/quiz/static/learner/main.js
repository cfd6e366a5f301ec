// The learner's page: loads the deck, asks for a nickname, and starts a session.

import { get } from "../api.js";
import { byId, composing } from "../dom.js";
import { offerLanguages, say } from "../language.js";
import { load, save } from "../storage.js";
import { Progress } from "./progress.js";
import { Session } from "./session.js";

const CATCH_UP_MS = 3000;
let session;

function start(quiz, questions, learner) {
  save("learner", learner);
  byId("welcome").hidden = true;
  byId("learner").hidden = false;
  byId("learner-name").textContent = learner;
  session = new Session(new Progress(quiz.title, learner, questions));
  session.show();
  session.courier.catchUp(true);
}

function askNickname() {
  if (session) session.active = false;
  byId("work").hidden = byId("overview").hidden = byId("learner").hidden = true;
  byId("welcome").hidden = false;
  byId("nickname").value = load("learner", "");
  byId("nickname").focus();
}

/** Guests get a name too, or their retries could not be told from first attempts. */
const guestName = () => `guest-${Math.random().toString(36).slice(2, 7)}`;

async function main() {
  let quiz, questions;
  try {
    [quiz, questions] = await Promise.all([get("/api/quiz"), get("/api/questions")]);
  } catch {
    offerLanguages(null, () => {});
    byId("unreachable").hidden = false;
    setTimeout(main, CATCH_UP_MS);
    return;
  }
  const describe = () => {
    byId("deck-size").textContent = say("welcome.size", { count: questions.length });
    if (session?.active) session.draw();
  };
  offerLanguages(quiz.lang, describe);
  describe();
  byId("unreachable").hidden = true;
  document.title = byId("title").textContent = quiz.title;
  byId("answer").maxLength = quiz.max_answer;
  byId("nickname").maxLength = quiz.max_learner;

  byId("learner").onclick = askNickname;
  byId("nickname").onkeydown = (event) => {
    if (event.key === "Enter" && composing(event)) event.preventDefault();
  };
  byId("welcome").onsubmit = (event) => {
    event.preventDefault();
    start(quiz, questions, byId("nickname").value.trim() || guestName());
  };
  const catchUp = (all) => document.hidden || session?.courier.catchUp(all);
  setInterval(() => catchUp(false), CATCH_UP_MS);
  window.ononline = document.onvisibilitychange = () => catchUp(true);

  const learner = load("learner");
  if (learner) start(quiz, questions, learner);
  else askNickname();
}

main();
