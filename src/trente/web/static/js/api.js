// Calls to the server.

export const API = "/api/v1";

export class Problem extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

async function call(path, options, parse = JSON.parse) {
  let response, body;
  try {
    response = await fetch(API + path, options);
    body = await response.text();
  } catch {
    throw new Problem("unreachable", "the server does not answer");
  }
  if (response.status >= 500) throw new Problem("failed", body);
  if (response.ok) return parse(body);
  const { code, error } = JSON.parse(body);
  throw new Problem(code, error);
}

export const get = (path) => call(path);

export const post = (path, body) =>
  call(path, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });

export const upload = (path, query, file) =>
  call(`${path}?${new URLSearchParams(query)}`, {
    method: "POST",
    headers: { "content-type": "application/octet-stream" },
    body: file,
  });

export const tablePath = (id) => `/tables/${encodeURIComponent(id)}`;
export const tableLink = (id) => `#/table/${encodeURIComponent(id)}`;
export const downloadLink = (id) => `${API}${tablePath(id)}/saved-game`;
export const savedGame = (id) => call(`${tablePath(id)}/saved-game`, {}, (text) => new File([text], `${id}.jsonl`));

/** Wrap `load` so that an answer overtaken by a later call is dropped. */
export function latestOnly(load, show, fail) {
  let calls = 0;
  return async (...asked) => {
    const mine = ++calls;
    try {
      const answer = await load(...asked);
      if (mine === calls) show(answer);
    } catch (problem) {
      if (mine === calls) fail(problem);
    }
  };
}
