// How the parts tell each other of things. "changed" means that anything stored or known may be different.

/** @type {(name: string, detail?: any) => void} */
export function announce(name, detail) {
  document.dispatchEvent(new CustomEvent(`tablet:${name}`, { detail }));
}

/** @type {(name: string, listener: (detail: any) => unknown) => void} */
export function on(name, listener) {
  document.addEventListener(`tablet:${name}`, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}
