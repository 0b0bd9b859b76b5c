// Calls to the server.

export const API = "/api/v1";

export class Problem extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

async function call(path, options) {
  let response, body;
  try {
    response = await fetch(API + path, options);
    body = await response.text();
  } catch {
    throw new Problem("unreachable", "the server does not answer");
  }
  if (response.status >= 500) throw new Problem("failed", body);
  const answer = JSON.parse(body);
  if (!response.ok) throw new Problem(answer.code, answer.error);
  return answer;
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
