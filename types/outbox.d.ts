// The interfaces through which `static/js/outbox/` uses the browser. `screen/context.js` and
// `screen/actions.js` implement them, and `tests/js/fakes/` has fakes.

/** Everything that a `create…` function of the outbox can be given. Each picks what it needs. */
interface Dependencies {
  /** The URL of the table or group. It is part of the storage keys. */
  tableUrl: string;
  /** The id that stays when the links are replaced, and the title. A watcher gets no id. */
  table: { id: string; subject: string };
  storage: Storages;
  clock: Clock;
  page: Page;
  screen: Page["screen"];
  /** Returns a random id for a tap or a tab. */
  newId(): string;
  /** The messages that the status strip shows, such as that a tap was already recorded. */
  messages: StoredValue<string[]>;
  outbox: ReturnType<typeof import("../companion/static/js/outbox/outbox.js").createOutbox>;
  recentScreens: ReturnType<
    typeof import("../companion/static/js/outbox/recent-screens.js").createRecentScreens
  >;
  network: ReturnType<typeof import("../companion/static/js/outbox/network.js").createNetwork>;
  sender: ReturnType<typeof import("../companion/static/js/outbox/sender.js").createSender>;
  undoStack: ReturnType<typeof import("../companion/static/js/outbox/undo.js").createUndoStack>;
  /** Handles a tap that the user has just made. Most taps go into the outbox. */
  submitTap(tap: NewTap): void;
  /** Marks the screen as too new for anyone to have reacted to it. */
  markJustChanged(): void;
  /** Lists the buttons that can be tapped now. With `withTaps`, each has the tap that it makes. */
  listControls(withTaps: boolean): Controls;
  /** Shows why the server cannot be reached. Null means that the connection works. */
  showConnectionProblem(message: string | null): void;
  /** Whether the server runs inside this phone, so that nobody else can change the table. */
  isAlone: boolean;
  fetch(url: string, options: RequestInit): Promise<Response>;
  /** The CSRF header, which every POST needs. */
  csrfHeader: Record<string, string>;
}

interface KeyValueStore {
  length: number;
  key(index: number): string | null;
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/**
 * Web storage. These are functions because a browser that blocks storage throws as soon as
 * `localStorage` is read.
 */
interface Storages {
  /** `localStorage`, which all tabs share. */
  local(): KeyValueStore;
  /** `sessionStorage`, which belongs to one tab and survives a reload. */
  session(): KeyValueStore;
}

/** A value that is stored as JSON under one key. Setting an empty value removes the key. */
interface StoredValue<Value> {
  get(): Value;
  set(value: Value): void;
}

interface Clock {
  /** Milliseconds since 1970, for times that are stored. */
  now(): number;
  /** Milliseconds since the page was loaded. Setting the phone's clock does not affect this. */
  elapsed(): number;
  /** Calls `action` after a delay. Returns a function that cancels the call. */
  after(ms: number, action: () => void): () => void;
}

interface RequestOptions {
  /** How long to wait for the reply. */
  seconds: number;
  /** Aborts the request before its timeout. */
  signal: AbortSignal;
  headers?: Record<string, string>;
  /** The form to post. Without a body, the request is a GET. */
  body?: URLSearchParams;
}

/** The screen that is showing. An error has no URL and no version. */
interface ShownScreen {
  url: string | undefined;
  /** The version of the table that the screen shows, or 0. */
  version: number;
  /** The hand in play, or 0 if the screen does not name one. */
  hand: number;
  /** The version of the table's group, if the screen shows the group's debts. */
  groupVersion?: string;
}

/** Why a screen is being shown. */
interface SwapCause {
  /** Whether the screen came from a poll, and not in answer to something that this phone did. */
  fromPoll?: boolean;
  /** Whether the screen has changes that other phones made. */
  byOthers?: boolean;
}

/** What the outbox can do to the page. */
interface Page {
  screen(): ShownScreen;
  /** Puts a screen from the server on the page. */
  show(html: string, cause?: SwapCause): void;
  /** Fetches and shows another screen. Returns whether the screen arrived. */
  goTo(url: string): Promise<boolean>;
  /** Whether the server cannot be reached now. */
  isCutOff(): boolean;
  /** Shows a confirmation, which goes by itself. */
  showGoodNews(words: string): void;
  form(id: string): PageForm | null;
  forms(): PageForm[];
  /** Puts a draft's values back in its form, if the form is on the screen. */
  refill(draft: Draft): void;
  /** Brings back the draft that was last set aside, if its form is empty. */
  restoreAside(): void;
  /** Adds the values from a typed sentence to the result form, for the user to finish and save. */
  fillResult(began: TapStart, values: Fields): void;
}

/** What the outbox can do to one form. */
interface PageForm {
  /** The URL that the form posts to. */
  url: string | undefined;
  /** What the user knew on starting to fill in the form, or undefined if they have not started. */
  began(): TapStart | undefined;
  values(): FormValues;
  clear(): void;
  /** Saves the form's draft, so that the form can be used to edit an earlier tap. */
  setAside(): void;
  /** Scrolls the form into view, and sets its `version` field. */
  reveal(version: string): void;
  closeDialog(): void;
}

/** A change of screen that is about to happen. */
interface ScreenChange {
  /** Whether the user will see the next screen as an update of this one. */
  isSameScreen: boolean;
  /** The URL of the next screen, without its query. */
  path: string | undefined;
  /** Whether the next screen holds changes that other phones made. */
  byOthers?: boolean;
  /** Whether the change is that a question comes or goes. */
  isQuestion?: boolean;
}

/** A submit button, as it was just before the screen changed. */
interface ButtonSnapshot {
  /** The button's element. It is only compared with other elements. */
  element: object;
  box: { left: number; right: number; top: number; bottom: number };
  /** What pressing the button submits: its form, name and value, and the form's hidden values. */
  meaning: string;
  /** The tap that the button would have made, or null if its form bypasses the outbox. */
  tap: NewTap | null;
}

/** The submit buttons that could be tapped just before the screen changed. */
interface Controls {
  buttons: ButtonSnapshot[];
  /** The open dialog's element. It is only compared with other elements. */
  dialog: object | null;
  /** How far the user had scrolled, in pixels. */
  scrolled: number;
}

/** The submit button on which a click has landed. */
interface ClickedButton extends Pick<ButtonSnapshot, "element" | "meaning"> {
  /** The button's form, name and value, which stay the same when the screen is redrawn. */
  id: string;
  /** Whether two taps in a row on the button are two entries. */
  repeats: boolean;
  /** Whether the button is on a pad of the play screen, where the user taps on without looking. */
  onPad: boolean;
  /** The ids of all the buttons that could be tapped. The set is empty while a dialog is open. */
  reachableIds: Set<string>;
}

/** A click anywhere on the page. */
interface Click extends Pick<Controls, "dialog" | "scrolled"> {
  x: number;
  y: number;
  /** Whether the click came from a finger or a mouse, and not from the keyboard. */
  byFinger: boolean;
  button: ClickedButton | null;
  /** Whether a question is showing. */
  onQuestion: boolean;
  /** Whether the click is on the status strip, which guards against double taps by itself. */
  onStatus: boolean;
  /** Whether the click is on a link or a button that may load another screen. */
  mayNavigate: boolean;
}

/** The last click that reached a submit button. Its times are those of `Clock.elapsed`. */
interface LastPress extends ClickedButton {
  x: number;
  y: number;
  at: number;
  /** When the screen was first redrawn after the click. */
  redrawnAt?: number;
  /** When the click brought up something that the user must look at, such as a question. */
  interruptedAt?: number;
}

/**
 * A screen that changed within the last second. `version` and `hand` are missing if a different
 * screen replaced it.
 */
interface PastScreen {
  version?: number;
  /** The hand that the user took to be in play. */
  hand?: number;
  /** Whether the screen changed without the user's doing. */
  byOthers: boolean;
  /** The screen's buttons, if the user may still be aiming at one of them. */
  controls: Controls | null;
  /** When the screen changed, by `Clock.elapsed`. */
  until: number;
}

/** The keypad of a result, and the tiles that it fills in. */
interface Keypad {
  tiles: KeypadTile[];
  marks: KeypadMark[];
  /** The points in a whole hand, or 0 if the numbers need not add up. */
  pool: number;
  /** The points of the one card that someone must have taken. */
  queen: number;
  /** Whether a moon comes off its shooter's total, where the shooter has no choice. */
  moonSubtracts: boolean;
  /** The prompt, such as "{}’s points?". A player's name replaces the `{}`. */
  question: string;
  /** Whether the keys are digits, so that a number takes several of them. */
  byDigit: boolean;
  /** Whether the numbers are those of a hand that is saved already. */
  isCorrection: boolean;
  /** Whether whoever shoots the moon chooses how it is scored. */
  offersChoice: boolean;
  /** The option that the last number key chose besides its number, such as to subtract a moon. */
  choice: string;
  /** The player whose tile the next number goes into. */
  selectedPlayer: string | undefined;
  /** The last number key that was pressed, unless a tile or Clear has been tapped since. */
  lastKey: NumberKey | undefined;
  /**
   * Whether a whole result is being typed over, so that each number moves on by one seat. With
   * digits, whether the selected tile's number has been begun.
   */
  isRetyping: boolean;
  /** Whether the scorer has changed anything since the form was drawn. */
  isBegun: boolean;
  /** The hand that the numbers were entered for, if another hand is in play now. Otherwise 0. */
  earlierHand: number;
}

interface KeypadTile {
  /** The player's number at the table. */
  player: string;
  /** The player's name, shortened. */
  name: string;
  /** The value of the tile's field: a number, "out", or an empty string. */
  value: string;
}

/** A key that gives something, such as the jack of diamonds, to the selected player. */
interface KeypadMark {
  /** The name of the form field that holds the mark's taker. */
  name: string;
  says: string;
  points: number;
  /** The player who has the mark, or an empty string. */
  taker: string;
}

interface NumberKey {
  value: string;
  /** The option that the key chooses besides its number, such as to subtract a moon. */
  choice: string;
  /** Whether only one player can have this value, as with "out". */
  isOnly: boolean;
  /** When the key was pressed, in milliseconds. */
  at: number;
}
