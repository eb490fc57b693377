// The parts of htmx and idiomorph that the scripts use, and the scripts' own events and types.

declare const htmx: {
  ajax(
    method: "GET",
    url: string,
    context: { source: Element; target: Element; push?: string; replace?: string },
  ): Promise<void>;
  swap(
    target: Element,
    html: string,
    how: { swapStyle: string },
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
  /** Something has gone well, and is to be confirmed for a moment. */
  goodnews: CustomEvent<string>;
  /** The screen is about to be redrawn or replaced. */
  screenleaving: CustomEvent<ScreenChange>;
  /** Another screen has been requested, and this screen takes no more taps. */
  screenclosing: Event;
  /** A screen has been drawn. */
  screenshown: Event;
  /** A screen with a different URL has been drawn. */
  urlchanged: Event;
  /** The status strip is about to change its size. */
  statusmoving: Event;
  /** The status strip has been drawn. */
  statuschanged: Event;
  /** A script has filled or emptied a form. */
  refilled: Event;
  /** A form of the play screen has been filled in, so the pad of this name is to be shown. */
  padwanted: CustomEvent<string>;
  /** A question is about to come, go or change. The detail says whether that is unexpected. */
  questionmoving: CustomEvent<boolean>;
  "htmx:beforeSwap": CustomEvent<{ requestConfig: { elt: Element }; swapOverride?: string }>;
  "htmx:configRequest": CustomEvent<{ headers: Record<string, string>; formData: FormData }>;
}

/** A class of elements, such as `HTMLFormElement`. */
type ElementClass<Kind extends Element> = abstract new () => Kind;

/** An element that holds one of a form's values. */
type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** The totals on a screen's tiles, and how to write other totals in the same way. */
interface Totals {
  /** Each player's total, by the player's number. */
  totals: number[];
  target: number | null;
  unit: MoneyUnit | null;
  /** Whether a total above zero is written with a plus. */
  isSigned: boolean;
}

/** What the play screen says of the hands to come, for showing them with no connection. */
interface LookAhead extends Totals {
  /** The number of the hand with which both of these cycles begin. */
  first: number;
  /** How many hands the match has, if that is set. */
  limit: number | null;
  /** The words after each hand's number in its heading. */
  notes: string[];
  /** The line under each hand's heading. */
  dealers: string[];
}

/** What one coin is worth, where totals are shown in money. */
interface MoneyUnit {
  worth: string;
  currency: string;
  /** Whether less than a pound is written as pence. */
  inPence: boolean;
}

/** A button that submits a form. */
interface SubmitButton extends HTMLButtonElement {
  form: HTMLFormElement;
}
