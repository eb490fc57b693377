// What the page's scripts use of the vendored libraries, and the events by which they talk.

declare const htmx: {
  ajax(
    method: "GET",
    url: string,
    context: { source: Element; target: Element; push?: string; replace?: string },
  ): Promise<void>;
  swap(
    target: Element,
    html: string,
    how: { swapStyle: string; swapDelay: number; settleDelay: number },
    options: { contextElement: Element },
  ): void;
  defineExtension(
    name: string,
    extension: { handleSwap(style: string, target: Element, fragment: ParentNode): boolean },
  ): void;
  process(root: Element): void;
  trigger(target: Element, name: string): void;
};

declare const Idiomorph: {
  morph(
    old: Element,
    next: Element,
    options: {
      callbacks: {
        beforeNodeRemoved(node: Node): boolean;
        beforeAttributeUpdated(name: string, element: Element): boolean;
      };
    },
  ): void;
};

interface HTMLElementEventMap {
  /** The screen is about to be drawn again, or to give way to another. */
  screenleaving: CustomEvent<ScreenChange>;
  /** The screen takes no more taps, because another has been asked for. */
  screenclosing: Event;
  /** A screen has been drawn. */
  screenshown: Event;
  /** The screen that has been drawn has another address than the one before. */
  screenchanged: Event;
  /** The strip of unsent and held taps is about to change its size. */
  statusmoving: Event;
  /** That strip has been drawn. */
  statuschanged: Event;
  /** A script has filled or emptied a form. */
  refilled: Event;
  /** A sentence has filled in some of the result form. */
  resultfilled: Event;
  "htmx:beforeSwap": CustomEvent<{ requestConfig: { elt: Element }; swapOverride?: string }>;
  "htmx:configRequest": CustomEvent<{ headers: Record<string, string>; formData: FormData }>;
}

/** A class of elements, such as `HTMLFormElement`. */
type ElementClass<Kind extends Element> = abstract new () => Kind;

/** An element that holds one of a form's values. */
type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** A draft of a result, as it is kept for a reload. */
interface KeptDraft extends Draft {
  /** Whether it has been sent and raised a question, so that the answer ends it. */
  isAsked?: boolean;
}

/** A button that submits a form. */
interface SubmitButton extends HTMLButtonElement {
  form: HTMLFormElement;
}
