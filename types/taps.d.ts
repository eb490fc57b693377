// A tap, and the other plain values that the outbox stores, sends and receives. Phones keep taps in
// localStorage from one release to the next, so a field may be added but never renamed.

/** A form's fields as they are posted: a name and a value each. */
type Fields = [name: string, value: string][];

/** What a form's visible fields show. A checkbox or a radio button has the key `name=value`. */
type FormValues = [key: string, value: string | boolean][];

/** What a tap's owner knew when they began it. */
interface Began {
  /** The version of the table that they had seen. */
  seen: number;
  /** When they began, in milliseconds since 1970. */
  at: number;
  /** The number of the hand that they took to be in play, or 0 if that is not known. */
  hand: number;
}

/** What was entered in a form, in a shape that can be put back into it. */
interface Draft {
  /** The id of the form. */
  form: string;
  /** What the form's visible fields showed. */
  values: FormValues;
  /**
   * What the owner knew on beginning to fill the form in, or on tapping if there was nothing to
   * fill.
   */
  began: Began;
}

/** One submission of a form, before it has a place in the outbox. */
interface NewTap extends Draft {
  /** The address that the form posts to, which is also that of its screen. */
  url: string;
  /** The value of the button that was pressed, if one was. */
  button?: string;
  /** What is posted, without the CSRF token. */
  fields: Fields;
  /** The tap in words for its owner, such as "Hand 2: Ann 15, Ben 6". */
  says: string;
  /** Whether the owner filled something in, which they could then edit if the tap is held. */
  typed: boolean;
  /** For Undo and Redo, the hand that will be in play afterwards. It is 0 if that is not known. */
  leadsTo: number;
  /** Whether the tap ends the hand, as a result does. */
  ends: boolean;
  /**
   * Whether its form is emptied at once, ready for the next entry, and not only when it is
   * answered.
   */
  clears: boolean;
  /** Whether the same tap twice running is two entries, as when one player lays two cards. */
  repeats: boolean;
  /** Whether the card pad cannot go on until the server says whose turn comes next. */
  stalls: boolean;
}

/** A tap in the outbox. */
interface Tap extends NewTap {
  /** A random id, by which the server records the tap only once however often it is sent. */
  id: string;
  /** When it was put in the outbox, in milliseconds since 1970. */
  at: number;
  /** The id of the browser tab in which it was made. */
  tab: string;
  /** Whether the outbox had nothing else in it then. */
  alone: boolean;
  /**
   * Whether a request for it has had no answer, so that the server may have it or may yet get it.
   */
  unanswered?: boolean;
  /** Why the server turned it back, if it did. It then waits for its owner, with all behind it. */
  held?: Hold | null;
  /** The version at which it was held, once its owner has chosen to record it anyway. */
  anyway?: number | null;
  /** When its owner last edited it, answered its question or sent it again. */
  redone?: number | null;
  /**
   * Whether its owner has discarded it, and it is being sent only to see that it does not stand.
   */
  discard?: boolean;
  /** The version of the table that has it, once it is recorded and has left the outbox. */
  version?: number;
}

/** Why a tap was turned back, and what its owner is doing about that. */
interface Hold {
  /** The reason, in words for its owner. */
  why: string;
  /** Whether the server has a question about it. */
  asked: boolean;
  /** Whether it clashes with what another phone did. */
  clashes: boolean;
  /** What recording it anyway would do, in words. It is empty if that cannot be done. */
  anyway: string;
  /** The version of the table at which it was held. */
  at: number;
  /** When it was held, in milliseconds since 1970. */
  since: number;
  /** The id of the form in which its owner is editing or answering it, if they are. */
  open: string | null;
}

interface HeldTap extends Tap {
  held: Hold;
}

/** A tap that the first release stored. Only the first in an outbox has a `version`. */
interface FirstReleaseTap extends Pick<Tap, "id" | "at" | "url" | "form" | "says" | "fields"> {
  version: string | null;
}

/** What became of an earlier tap of this phone, which the server needs to judge the later ones. */
interface OwnOutcome {
  /** When the tap was made. */
  made: number;
  /** The id of the browser tab in which it was made. */
  tab: string;
  /** The version that has it, if it was recorded. */
  version?: number;
  /** The hand that it would have led to, if it was held and then discarded. */
  hand?: number;
  /** When it was discarded. */
  at?: number;
}

/** The server's answer to a tap or a poll. `companion/web/protocol.py` writes its headers. */
interface Reply {
  /** The HTTP status. */
  status: number;
  /** The screen that came with it, or nothing. */
  html: string;
  /** The version of the table that the screen shows, or 0. */
  version: number;
  /**
   * What became of the tap: recorded, already, held, refused, asked or dropped. Null means "try
   * again".
   */
  outcome: string | null;
  /** The version that has the tap, or at which it was held, or 0. */
  tapVersion: number;
  /** What recording a held tap anyway would do, in words. */
  anyway: string;
  /** Words for the tap's owner. */
  words: string;
  /** Values for the result form, from a sentence that gave some of them. */
  fill: Fields;
  /** The address of the screen that should come next, if it is another. */
  goTo: string | null;
}
