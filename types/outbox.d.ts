// What the modules of `static/js/outbox/` are given in place of a browser. `browser.js` and
// `sending.js` give them the real things, and `tests/js/` gives them fakes.

/** Each module's `create…` function takes the parts that it needs, under these names. */
interface Parts {
  /** The address of the table or group, which is part of its storage keys. */
  table: string;
  storage: Storages;
  clock: Clock;
  page: Page;
  screen: Page["screen"];
  /** Gives an id that no other tap or tab has. */
  newId(): string;
  /** What the owner has yet to be told: that a tap was in already, say. */
  told: Kept<string[]>;
  outbox: ReturnType<typeof import("../companion/static/js/outbox/outbox.js").createOutbox>;
  moment: ReturnType<typeof import("../companion/static/js/outbox/recent-screens.js").createMoment>;
  network: ReturnType<typeof import("../companion/static/js/outbox/network.js").createNetwork>;
  sender: ReturnType<typeof import("../companion/static/js/outbox/sender.js").createSender>;
  undoing: ReturnType<typeof import("../companion/static/js/outbox/undo.js").createUndoing>;
  /** Acts on a tap that its owner has just made. */
  makeTap(tap: NewTap): void;
  /** Marks the screen as too new for anyone to have reacted to it. */
  unsettle(): void;
  /** Lists the buttons that a finger can reach now, with the tap of each if `canTap`. */
  controlsNow(canTap: boolean): Controls;
  /** Shows why the phone is out of touch, or with null that it is not. */
  outOfTouch(words: string | null): void;
  /** Whether the server runs inside this phone, so that nobody else can change the table. */
  isAlone: boolean;
  fetch(url: string, options: RequestInit): Promise<Response>;
  /** The header that lets a request write. */
  csrfHeader: Record<string, string>;
}

interface KeyValueStore {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/**
 * These are functions because a browser that refuses storage throws when it is only asked for it.
 */
interface Storages {
  /** Shared by all tabs, and kept. */
  local(): KeyValueStore;
  /** This tab's own. It survives a reload. */
  session(): KeyValueStore;
}

/** One stored value. */
interface Kept<Value> {
  get(): Value;
  set(value: Value): void;
}

interface Clock {
  /** Milliseconds since 1970, for times that are stored. */
  now(): number;
  /** Milliseconds since the page was loaded, which never jump. */
  elapsed(): number;
  /** Calls `action` later. Gives a function that cancels the call. */
  after(ms: number, action: () => void): () => void;
}

interface RequestOptions {
  /** How long to wait for the reply. */
  seconds: number;
  /** Gives up sooner. */
  signal: AbortSignal;
  headers?: Record<string, string>;
  /** What to post. Without it the request is a GET. */
  body?: URLSearchParams;
}

/** What the screen on show says about itself. A question has no address and no version. */
interface ShownScreen {
  url: string | undefined;
  /** The version of the table that it shows, or 0. */
  version: number;
  /** The hand in play, or 0 if the screen does not name one. */
  hand: number;
}

/** Why a screen is being shown. */
interface Cause {
  /** Whether it came from a poll, and not in answer to something that this phone did. */
  update?: boolean;
  /** Whether it holds changes that other phones made. */
  byOthers?: boolean;
}

interface Page {
  screen(): ShownScreen;
  /** Puts a screen from the server on the page. */
  show(html: string, cause?: Cause): void;
  /** Fetches and shows another screen. Gives whether it came. */
  goTo(url: string): Promise<boolean>;
  form(id: string): PageForm | null;
  forms(): PageForm[];
  /** Puts a draft's values back in its form, if that is on the screen. */
  refill(draft: Draft): void;
  /** Brings back the draft that was last set aside, if its form is free. */
  restoreAside(): void;
  /** Adds what a sentence said to the result form, for the owner to finish and save. */
  fillResult(began: Began, values: Fields): void;
  /** Keeps a result that has raised a question, so that a reload puts it back in its form. */
  keepUntilAnswered(draft: Draft): void;
  /** Forgets the result that was kept until its question was answered. */
  forgetAsked(): void;
}

interface PageForm {
  /** The address that it posts to. */
  url: string | undefined;
  /** What its owner knew on beginning to fill it in, if they have begun. */
  began(): Began | undefined;
  values(): FormValues;
  clear(): void;
  /** Saves what it holds, to make room for an earlier tap. */
  setAside(): void;
  /** Brings it into view, as a form of the version that its values come from. */
  reveal(version: string): void;
  closeDialog(): void;
  remove(): void;
}

/** How one screen is about to give way to the next. */
interface ScreenChange {
  /** Whether the owner takes it to be the same screen still. */
  stays: boolean;
  /** The address of the next screen, without its query. */
  path: string | undefined;
  /** Whether the next screen holds changes that other phones made. */
  byOthers?: boolean;
  /** Whether the next screen is a question. */
  asks?: boolean;
}

/** A submit button as it was at one moment. */
interface SeenButton {
  /** The button itself, only to tell whether another is the same one. */
  element: object;
  box: { left: number; right: number; top: number; bottom: number };
  /** Its form, name and value, and the values of the form's hidden fields. */
  meaning: string;
  /** The tap that pressing it would have been, if that is kept in the outbox. */
  tap: NewTap | null;
}

/** The submit buttons that a finger could reach at one moment. */
interface Controls {
  buttons: SeenButton[];
  /** The dialog that was open, only to tell whether another is the same one. */
  dialog: object | null;
  /** How far the owner had scrolled, in pixels. */
  scrolled: number;
}

/** The submit button on which a click has landed. */
interface ClickedButton extends Pick<SeenButton, "element" | "meaning"> {
  /** Its form, name and value, which stay the same when the screen is drawn again. */
  place: string;
  /** Whether it is made to be tapped twice running. */
  repeats: boolean;
  /** Whether it is on a pad of the play screen, where a scorer goes on without looking. */
  onPad: boolean;
  /** The places of all the buttons in reach. There are none while a dialog is open. */
  placesInReach: Set<string>;
}

/** A click anywhere on the page. */
interface Click extends Pick<Controls, "dialog" | "scrolled"> {
  x: number;
  y: number;
  /** Whether it came from a finger or a mouse, and not from the keyboard. */
  byFinger: boolean;
  button: ClickedButton | null;
  /** Whether it is on the strip of unsent and held taps, which has its own rule for double taps. */
  onStatus: boolean;
  /** Whether it is on a link or a button that may bring another screen. */
  mayLeave: boolean;
}

/** The last click that reached a submit button. Its times are those of `Clock.elapsed`. */
interface LastPress extends ClickedButton {
  x: number;
  y: number;
  at: number;
  /** When the screen was first drawn again after it. */
  redrawnAt?: number;
  /** When it brought up something that its owner has to look at before going on. */
  answeredAt?: number;
}

/**
 * A screen that has just changed. Its `version` and `hand` are missing if another screen replaced
 * it.
 */
interface PastScreen {
  version?: number;
  /** The hand that its owner took to be in play. */
  hand?: number;
  /** Whether it changed through no act of its owner. */
  byOthers: boolean;
  /** Its buttons, if a finger may still be on its way to one of them. */
  controls: Controls | null;
  /** When it changed, by `Clock.elapsed`. */
  until: number;
}

/** The keypad of a result, and the tiles that it fills in. */
interface Keypad {
  tiles: KeypadTile[];
  marks: KeypadMark[];
  /** The points in a whole hand, or 0 if the numbers need not add up. */
  pool: number;
  /** What the keys answer. A name takes the place of `{}`. */
  question: string;
  /** What the last number key also chose, such as to subtract a moon. */
  choice: string;
  /** The player whose tile was last picked or moved on to. */
  litPlayer: string | undefined;
  /** Whether the scorer has marked the queen, and so is counting hearts and not points. */
  countsHearts: boolean;
  /** Whether the scorer has changed anything since the form was drawn. */
  isBegun: boolean;
  /** The hand that the numbers were begun for, if another is in play now. Otherwise it is 0. */
  leftOverFrom: number;
}

interface KeypadTile {
  /** The player's number at the table. */
  player: string;
  /** The player's name, shortened. */
  name: string;
  /** What its field holds: a number, "out", or nothing. */
  value: string;
}

/** A key that gives something, such as the queen of spades, to the lit tile's player. */
interface KeypadMark {
  /** The name of the field that holds its taker. */
  name: string;
  says: string;
  /** How many of its taker's points it accounts for. It is 0 if it is counted apart. */
  adds: number;
  /** The player who has it, or nothing. */
  taker: string;
}

interface NumberKey {
  value: string;
  /** What it also chooses, such as to subtract a moon. */
  choice: string;
  /** Whether just one player can have it. */
  isOnly: boolean;
}
