// Calls to the quiz's JSON API.

const PATIENCE_MS = 120_000;

/** `status` is the HTTP status, or 0 where no reply came. */
export class ApiError extends Error {
  constructor(status) {
    super(`The request failed with status ${status}.`);
    this.status = status;
  }
}

export async function call(method, path, body) {
  let response;
  try {
    response = await fetch(path, {
      method,
      headers: body ? { "Content-Type": "application/json" } : {},
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout?.(PATIENCE_MS),
    });
    if (response.ok) return response.status === 204 ? null : await response.json();
  } catch {
    throw new ApiError(0);
  }
  throw new ApiError(response.status);
}

export const get = (path, query) =>
  call("GET", query ? `${path}?${new URLSearchParams(query)}` : path);
