// Preferences, kept in the browser. Where storage is refused they last until the page is left.

const kept = new Map();

export function recall(name, otherwise) {
  if (kept.has(name)) return kept.get(name);
  try {
    return JSON.parse(localStorage.getItem(`trente.${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`trente.${name}`, JSON.stringify(value));
  } catch {
    kept.set(name, value);
  }
}
