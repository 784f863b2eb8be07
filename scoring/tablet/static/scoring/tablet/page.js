// The scoreboard's page: what the server wrote in it, the values that are painted, and what its buttons do.

import { painterOf } from "./paint.js";

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{edition: string, runtime: string, files: string[], games: string[], pages: Values, scorekeeper: Values}} */
export const settings = JSON.parse(String(byId("settings").textContent));

export const texts = /** @type {Record<string, string>} */ (byId("texts").dataset);

/** @type {(text: string, count: number) => string} */
export const counted = (text, count) => text.replace("{count}", String(count));

/** Each part adds its own. @type {Values} */
export const values = {};

/** By the name in `data-does` or `data-submits`. @type {Record<string, (element: any) => unknown>} */
export const actions = {};

const painter = painterOf(document.body);
export const paint = () => painter([values]);
