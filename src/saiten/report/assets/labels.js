// Labelling a random sample by keyboard, in the viewer.

function startLabels(section) {
  const [status, card] = ["[role=status]", ".card"].map((selector) => section.querySelector(selector));
  const buttons = Object.fromEntries([...section.querySelectorAll("button")].map((b) => [b.dataset.key, b]));
  let state = null;
  let busy = false;

  async function send(body) {
    if (busy) return;
    busy = true;
    try {
      const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
      const response = await fetch(section.dataset.address, body && post);
      if (!response.ok) throw new Error(response.statusText);
      state = await response.json();
      show();
    } catch {
      status.textContent = "That was not saved. Is saiten view still running?";
    } finally {
      busy = false;
    }
  }

  function show() {
    const next = state.next;
    status.textContent = `${state.done} of ${state.total} labelled`;
    buttons.y.disabled = buttons.n.disabled = !next;
    buttons.u.disabled = !state.done;
    card.replaceChildren(next ? facts([
      ["Question", next.input],
      ["Context", next.context && element("div", "quote", next.context)],
      ["References", next.references.join("\n")],
      ["Answer", element("div", "quote", next.answer.text, callsText(next.answer.tool_calls))],
      ["Better than", next.answer.rival],
    ]) : element("p", "empty", "Every answer has a label."));
  }

  buttons.y.addEventListener("click", () => send({ place: state.done, label: true }));
  buttons.n.addEventListener("click", () => send({ place: state.done, label: false }));
  buttons.u.addEventListener("click", () => send({ place: state.done - 1, label: null }));
  document.addEventListener("keydown", (event) => {
    if (!event.repeat && !event.ctrlKey && !event.metaKey && !event.altKey) buttons[event.key.toLowerCase()]?.click();
  });
  send();
}

document.querySelectorAll("#labels").forEach(startLabels);
