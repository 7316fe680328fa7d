/** Calls to the studio's server. A refusal becomes an error whose message is fit to show. */
import { element } from "./dom";
import { beginWait } from "./waiting";

/** The request reached no studio, so it is worth sending again. */
export class Unanswered extends Error {}

export function request(path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  return send(path, body, signal).finally(beginWait());
}

/** For news, which may be long in coming although the studio is idle. */
export async function listen<Answer>(path: string): Promise<Answer> {
  return (await send(path)).json();
}

async function send(path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  const sent =
    body instanceof Blob
      ? { body }
      : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const options = body === undefined ? { signal } : { method: "POST", signal, ...sent };
  const response = await fetch(`/api/${path}`, options).catch((error) => {
    throw signal?.aborted
      ? error
      : new Unanswered("The studio does not answer. Is it still running?");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.detail ?? `The studio failed (${response.status}).`);
}

export async function call<Answer>(
  path: string,
  body?: unknown,
  signal?: AbortSignal,
): Promise<Answer> {
  return (await request(path, body, signal)).json();
}

/** Save a reply as a file, under the name that the server gives it. Gives the reply's headers. */
export async function download(path: string, body?: unknown): Promise<Headers> {
  const response = await request(path, body);
  const [, name] = (response.headers.get("Content-Disposition") ?? "").split("UTF-8''");
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return response.headers;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
