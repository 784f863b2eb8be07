// Requests to the server, and whether it answers.

import { announce } from "./events.js";

const TIMEOUT_MS = 5000;
const GLANCE_MS = 1500;

/** It may answer and still take no taps, as with a full disk. */
export const connection = { isUp: true, answers: true, trouble: "" };

/** @type {(isUp: boolean, trouble?: string) => void} */
function noteConnection(isUp, trouble = "") {
  if (isUp === connection.isUp && trouble === connection.trouble) return;
  Object.assign(connection, { isUp, answers: isUp || trouble !== "", trouble });
  announce("changed");
}

/** Status 0 is no answer. @type {(address: string, body: unknown, timeout: number) => Promise<XMLHttpRequest>} */
function request(address, body, timeout) {
  return new Promise((resolve) => {
    const sent = new XMLHttpRequest();
    const csrf = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
    sent.open(body ? "POST" : "GET", address);
    sent.timeout = timeout;
    sent.responseType = "json";
    sent.setRequestHeader("Accept", "application/json");
    if (body) sent.setRequestHeader("Content-Type", "application/json");
    if (csrf) sent.setRequestHeader("X-CSRFToken", csrf[1]);
    sent.onloadend = () => resolve(sent);
    sent.send(body ? JSON.stringify(body) : null);
  });
}

/** Only the server's own "no" is a refusal. No answer, a full disk or a wifi's portal give neither.
 * @type {(address: string, body: unknown) => Promise<{answer?: Values, refusal?: Refusal}>} */
export async function post(address, body) {
  const xhr = await request(address, body, TIMEOUT_MS);
  const { status, response } = xhr;
  const isOurs = Boolean(response) && (status === 200 || Boolean(response.code));
  if (isOurs && response.code === "csrf") await refetch("/tablet/"); // which sets the cookie
  if (!isOurs || status >= 500 || response.code === "csrf") {
    noteConnection(false, isOurs ? response.message : "");
    return {};
  }
  noteConnection(true);
  announce("replied", { xhr }); // its Date sets the countdown's time
  return status === 200 ? { answer: response } : { refusal: { ...response, isShutOut: [403, 404].includes(status) } };
}

/** @type {(timeout: number) => Promise<boolean>} */
export const serverAnswers = async (timeout) => (await request("/healthz", null, timeout)).status > 0;

/** Whether another page would open. The wifi may have gone since the last request. */
export async function canLeave() {
  if (!connection.answers) return false;
  if (await serverAnswers(GLANCE_MS)) return true;
  noteConnection(false);
  return false;
}

/** Puts a page in the browser's cache, in place of what that has.
 * @type {(address: string, headers?: Record<string, string>) => Promise<boolean>} */
export function refetch(address, headers = {}) {
  return fetch(address, { cache: "reload", credentials: "same-origin", headers })
    .then((reply) => reply.text().then(() => reply.ok && !reply.redirected))
    .catch(() => false);
}

window.addEventListener("offline", () => noteConnection(false));
