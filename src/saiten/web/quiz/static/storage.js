// Values that outlast a reload. Where the browser forbids storage they last as long as the page.

const unsaved = new Map();

export function load(key, fallback) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`saiten:${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function save(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(`saiten:${key}`, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}
