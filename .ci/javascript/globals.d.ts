// What the pages use of htmx, idiomorph and the Navigation API.

declare const Idiomorph: {
  defaults: { callbacks: { beforeAttributeUpdated: (name: string, element: Element) => boolean } };
};

declare const htmx: { ajax: (verb: string, path: string, context: { source: Element }) => Promise<void> };

type HtmxEvent<Detail = object> = CustomEvent<{ elt: HTMLElement } & Detail>;

interface DocumentEventMap {
  "htmx:configRequest": HtmxEvent<{
    path: string;
    parameters: Record<string, string | undefined>;
    triggeringEvent?: Event;
  }>;
  "htmx:beforeSwap": HtmxEvent<{ xhr: XMLHttpRequest; serverResponse: string; shouldSwap: boolean; isError: boolean }>;
  "htmx:afterRequest": HtmxEvent<{ xhr: XMLHttpRequest; successful: boolean }>;
}

interface Window {
  navigation?: EventTarget;
}
