// The teacher's page: keeps the results fresh, and shows the tab that the address names.

import { ApiError, call, get } from "../api.js";
import { alertWith, announce, byId, fill, h, keepingFocus } from "../dom.js";
import { language, offerLanguages, say } from "../language.js";
import { kindName } from "../marks.js";
import { answerList, learnerName, references } from "./answers.js";
import { confirmDeletion, invite } from "./dialogs.js";
import { Queue } from "./queue.js";
import * as tables from "./tables.js";

const REFRESH_MS = 3000;
const TABS = ["queue", "learners", "questions", "faults", "rulings"];
const FILTERS = { learners: "learner", questions: "input", faults: "fault" };

const queue = new Queue(rule, draw);
let shown = null;
let latestRequest = 0;

/** `name` is the learner, sentence or kind of fault whose answers are open, or null. */
function place() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const tab = TABS.includes(fields.get("tab")) ? fields.get("tab") : "queue";
  return { tab, name: tab in FILTERS ? fields.get("name") : null };
}

/** Runs requests, says so on the page if they fail, and resolves to whether they worked. */
async function trying(requests) {
  try {
    await requests();
    alertWith(byId("trouble"), "");
    return true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    alertWith(byId("trouble"), say(`trouble.${error.status}`, {}, say("problem.failed")));
    return false;
  }
}

function refresh() {
  const request = ++latestRequest;
  const { tab, name } = place();
  return trying(async () => {
    const [results, answers] = await Promise.all([
      get("/api/teacher/results"),
      tab === "rulings"
        ? get("/api/teacher/rulings")
        : name !== null && get("/api/teacher/answers", { [FILTERS[tab]]: name }),
    ]);
    const fresh = { tab, name, results, answers };
    if (request !== latestRequest || JSON.stringify(fresh) === JSON.stringify(shown)) return;
    shown = fresh;
    queue.update(results.queue);
    draw();
  });
}

async function rule({ input, answer }, outcome) {
  const saved = await trying(() => call("PUT", "/api/teacher/rulings", { input, answer, outcome }));
  if (saved) {
    await refresh();
    const next = shown.tab === "queue" && queue.items[queue.index];
    const said = say(`settled.${outcome ?? "undone"}`, { answer });
    announce(next ? `${said} ${say("queue.next", next)}` : said);
  }
  return saved;
}

async function remove(learner) {
  if (!(await confirmDeletion(learnerName(learner)))) return;
  const path = `/api/teacher/learners?${new URLSearchParams({ learner })}`;
  if (await trying(() => call("DELETE", path))) await refresh();
}

function detail({ tab, name, results, answers }) {
  const question = tab === "questions" && results.questions.find(({ input }) => input === name);
  const title = { learners: learnerName, questions: String, faults: kindName }[tab](name);
  return [
    h("a.small.back", { href: `#tab=${tab}` }, `‹ ${say(`tab.${tab}`)}`),
    h("div", h("h2.sentence", { lang: question && "ja" }, title), question && references(question)),
    answerList(answers, rule, { withSentence: !question }),
  ];
}

function rulings({ answers }) {
  const file = h("a.button.compact", { href: "/api/teacher/rulings.jsonl", download: "" }, say("export.rulings"));
  if (!answers.length) return h("p.card.empty", say("no-rulings"));
  return [h("div.row.spread", h("p.muted.small", say("note.rulings")), file), answerList(answers, rule)];
}

function view() {
  if (shown.name !== null) return detail(shown);
  if (shown.tab === "queue") return queue.view();
  return shown.tab === "rulings" ? rulings(shown) : tables[shown.tab](shown.results, remove);
}

function draw() {
  byId("export").search = `lang=${language()}`;
  if (!shown) return;
  const waiting = shown.results.queue.length;
  const tab = (name) =>
    h(
      "a",
      { id: `tab-${name}`, href: `#tab=${name}`, "aria-current": name === shown.tab && "page" },
      say(`tab.${name}`),
      name === "queue" && waiting > 0 && h("span.badge.unsure", waiting),
    );
  keepingFocus(() => {
    fill(byId("totals"), tables.totals(shown.results));
    fill(byId("tabs"), TABS.map(tab));
    fill(byId("view"), view());
  });
}

// This page is often on a projector, so the token leaves the address bar. A cookie holds it.
history.replaceState(null, "", location.pathname + location.hash);

const quiz = await get("/api/quiz").catch(() => ({ title: "saiten" }));
document.title = byId("title").textContent = quiz.title;
offerLanguages(quiz.lang, draw);
byId("invite").onclick = () => invite(shown?.results.addresses ?? []);
window.onhashchange = refresh;
document.onkeydown = (event) => {
  if (shown?.tab === "queue" && !byId("dialog").open) queue.onKey(event);
};
for (;;) {
  if (!document.hidden || !shown) await refresh();
  await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
}
