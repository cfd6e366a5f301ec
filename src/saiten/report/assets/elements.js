// Builds the page's elements. Strings become text nodes, so nothing in them is ever markup.

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

// A list of names and values, without the names that have nothing to show.
function facts(pairs) {
  const shown = pairs.filter(([, value]) => (Array.isArray(value) ? value.length : value));
  const terms = shown.flatMap(([name, value]) => [element("dt", "label", name), element("dd", "", value)]);
  return element("dl", "facts", terms);
}

function callsText(calls = []) {
  return calls.map((call) => `${call.name}(${JSON.stringify(call.arguments)})`).join("\n");
}

// The text with the first occurrence of each quote marked.
function marked(text = "", quotes, className) {
  const spans = quotes.filter(Boolean).map((quote) => [text.indexOf(quote), quote.length]);
  const parts = [];
  let done = 0;
  for (const [start, length] of spans.sort((a, b) => a[0] - b[0])) {
    if (start < done) continue;
    parts.push(text.slice(done, start), element("mark", className, text.slice(start, start + length)));
    done = start + length;
  }
  return [...parts, text.slice(done)].filter(Boolean);
}
