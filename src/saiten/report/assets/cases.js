// The searchable list of answers. Only one page of it is ever in the document.

const PAGE = 50;

function isMiss(trial) {
  return Boolean(trial.expects) && trial.score !== null && trial.outcome !== trial.expects;
}

function answerOf(trial) {
  const quotes = (trial.findings ?? []).map((finding) => finding.answer_text);
  return marked([trial.answer, callsText(trial.calls)].filter(Boolean).join("\n"), quotes, "wrong");
}

function inputOf(trial, item) {
  return marked(item.input, (trial.findings ?? []).map((finding) => finding.source_text));
}

function editOf(trial) {
  const tags = { same: "span", removed: "del", added: "ins" };
  return (trial.pieces ?? []).map(([role, text]) => element(tags[role], "", text));
}

function exchangeOf(exchange, texts) {
  const turns = [...exchange.messages.map(([role, n]) => [role, texts[n]]), ["reply", exchange.reply]];
  const problem = exchange.problem ? ` (not usable: ${exchange.problem})` : "";
  const blocks = turns.flatMap(([role, text]) => [element("p", "label", role), element("pre", "quote", text)]);
  return element("details", "", element("summary", "", `Exchange with ${exchange.model}${problem}`), blocks);
}

function detailsOf(trial, item, texts) {
  const pairs = (object = {}) => Object.entries(object).filter(([, value]) => value !== "").map((pair) => pair.join(": "));
  const findings = (trial.findings ?? []).map((finding) =>
    element("p", "", element("span", "badge", finding.kind), " ", finding.message,
      finding.correction && !finding.message.includes(finding.correction) && ` → ${finding.correction}`));
  const repeated = trial.findings?.some((finding) => trial.explanation?.includes(finding.message));
  const context = trial.retrieved ?? item.context;
  return facts([
    ["Question", inputOf(trial, item)],
    ["Context", context && element("div", "quote", context)],
    ["References", item.references?.join("\n")],
    ["Answer", answerOf(trial)],
    ["Rival", trial.rival],
    ["Should", trial.expects],
    ["Label", !trial.expects && item.label !== null && (item.label ? "right" : "wrong")],
    ["Score", trial.score === null ? "none" : String(Number(trial.score.toFixed(3)))],
    ["Value", "value" in trial && JSON.stringify(trial.value)],
    ["Reason", !repeated && trial.explanation],
    ["Findings", findings],
    ["Figures", pairs(trial.metrics).join(", ")],
    ["Tags", pairs(item.tags).join(", ")],
    ["Judge", (trial.exchanges ?? []).map((exchange) => exchangeOf(exchange, texts))],
  ]);
}

function rowOf(trial, data) {
  const item = data.cases[trial.case];
  const answer = trial.pieces ? editOf(trial) : answerOf(trial);
  const names = [item.id, trial.kind, trial.model, trial.grader, trial.repeat && `try ${trial.repeat + 1}`];
  const row = element("details", "trial", element("summary", "",
    element("span", `badge ${trial.outcome}`, element("span", `symbol ${trial.outcome}`), trial.outcome),
    element("span", "",
      element("span", "brief muted small", inputOf(trial, item)),
      element("span", "brief", answer.length ? answer : element("i", "muted", "no text")),
      trial.outcome !== "pass" && element("span", "brief muted small", trial.explanation)),
    element("span", "muted small", isMiss(trial) && element("span", "badge fail", "missed"), " ", names.filter(Boolean).join(" · "))));
  row.addEventListener("toggle", () => row.append(detailsOf(trial, item, data.texts)), { once: true });
  return row;
}

function startCases(section) {
  const data = JSON.parse(section.querySelector("script").textContent);
  const [form, status, list, more] = ["form", "[role=status]", ".trials", ":scope > button"].map((s) => section.querySelector(s));
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  const filters = {
    outcome: ["Any outcome", (trial) => [trial.outcome, isMiss(trial) && "missed"]],
    model: ["Any model", (trial) => [trial.model]],
    grader: ["Any grader", (trial) => [trial.grader]],
    kind: ["Any mutation", (trial) => [trial.kind]],
    finding: ["Any finding", (trial) => (trial.findings ?? []).map((finding) => finding.kind)],
  };
  for (const [name, [title, valuesOf]] of Object.entries(filters)) {
    const values = [...new Set(data.trials.flatMap(valuesOf))].filter(Boolean).sort();
    const select = element("select", "field", new Option(title, ""), values.map((value) => new Option(value, value)));
    form.append(Object.assign(select, { name, ariaLabel: name, hidden: values.length < (name === "finding" ? 1 : 2) }));
  }

  const words = new Map();
  function wordsOf(trial) {
    if (!words.has(trial)) {
      const item = data.cases[trial.case];
      const parts = [item.id, item.input, item.references, Object.values(item.tags ?? {}), trial.answer,
        callsText(trial.calls), trial.explanation, trial.findings?.map((finding) => finding.message)];
      words.set(trial, fold(parts.flat().join("\n")));
    }
    return words.get(trial);
  }

  let found = [];
  function showMore() {
    const shown = list.querySelectorAll(".trial").length;
    list.append(...found.slice(shown, shown + PAGE).map((trial) => rowOf(trial, data)));
    more.hidden = shown + PAGE >= found.length;
  }

  function refresh() {
    const terms = fold(form.query.value).split(/\s+/).filter(Boolean);
    const chosen = Object.entries(filters).map(([name, [, valuesOf]]) => [form[name].value, valuesOf]);
    found = data.trials.filter((trial) =>
      chosen.every(([value, valuesOf]) => !value || valuesOf(trial).includes(value)) &&
      terms.every((term) => wordsOf(trial).includes(term)));
    const count = (number) => number.toLocaleString("en");
    const cut = data.total > data.trials.length ? ` listed. The run has ${count(data.total)}: export it for the rest.` : "";
    status.textContent = `${count(found.length)} of ${count(data.trials.length)} verdicts${cut}`;
    list.replaceChildren(...(found.length ? [] : [element("p", "empty", "Nothing matches.")]));
    showMore();
  }

  form.addEventListener("input", refresh);
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", showMore);
  for (const cell of document.querySelectorAll(".heat button")) {
    cell.addEventListener("click", () => {
      form.reset();
      for (const [name, value] of Object.entries(cell.dataset)) form[name].value = value;
      refresh();
      section.scrollIntoView();
      list.querySelector("summary")?.focus({ preventScroll: true });
    });
  }
  if (data.trials.some(isMiss)) form.outcome.value = "missed";
  refresh();
}

document.querySelectorAll("#cases").forEach(startCases);
