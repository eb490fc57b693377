// A tap, and the other plain values that the outbox stores, sends and receives. Phones keep taps in
// localStorage from one release to the next, so a stored field may be added but never renamed.
// `tests/browser/test_stored_taps.py` checks that.

/** A form's fields as they are posted: a name and a value each. */
type Fields = [name: string, value: string][];

/** The values of a form's visible fields. A checkbox or a radio button has the key `name=value`. */
type FormValues = [key: string, value: string | boolean][];

/** A change to each player's total, by the player's number. */
type Gains = Record<string, number>;

/** What the user knew when they started a tap. */
interface TapStart {
  /** The version of the table that the user had seen. */
  seen: number;
  /** When the user started, in milliseconds since 1970. */
  at: number;
  /** The number of the hand that the user took to be in play, or 0 if that is not known. */
  hand: number;
}

/** The values entered in a form, in a shape that can be put back into the form. */
interface Draft {
  /** The id of the form. */
  form: string;
  /** The values of the form's visible fields. */
  values: FormValues;
  /** What the user knew on starting to fill in the form, or on tapping if it has no fields. */
  began: TapStart;
}

/** One submission of a form, before it is added to the outbox. */
interface NewTap extends Draft {
  /** The URL that the form posts to, which is also the URL of its screen. */
  url: string;
  /** The value of the button that was pressed, if one was. */
  button?: string;
  /** The fields to post, without the CSRF token. Those named `answer-…` answer questions. */
  fields: Fields;
  /** A description for the user, such as "Hand 2: Ann 15, Ben 6". */
  says: string;
  /** Whether the user filled in any fields, which they can edit if the tap is held. */
  typed: boolean;
  /** For Undo and Redo, the hand that will be in play afterwards. It is 0 if that is not known. */
  leadsTo: number;
  /** Whether the tap ends the hand, as a result does. */
  ends: boolean;
  /** Whether the form is emptied for the next entry at once, without waiting for the server. */
  clears: boolean;
  /** Whether the same tap twice in a row is two entries, as when one player lays two cards. */
  repeats: boolean;
  /** Whether the card pad cannot go on until the server says whose turn comes next. */
  stalls: boolean;
  /** What the tap adds to the totals, if the phone can tell. It is only for display. */
  gains?: Gains | null;
  /** What looks wrong with a result, if anything does. */
  doubt?: string;
}

/** A tap in the outbox. */
interface Tap extends NewTap {
  /** A random id, by which the server records the tap only once however often it is sent. */
  id: string;
  /** When the tap was added to the outbox, in milliseconds since 1970. */
  at: number;
  /** The id of the browser tab in which the tap was made. */
  tab: string;
  /** The id of the tap's table or group, by which the tap is found after its link is replaced. */
  table?: string;
  /** The title of the table or group. */
  subject?: string;
  /** Whether the outbox was empty when the tap was added. */
  alone: boolean;
  /** Whether a request went unanswered, so that the server may have the tap or may yet get it. */
  unanswered?: boolean;
  /** Set if the server has not taken the tap. It and all later taps then wait for the user to decide. */
  held?: Hold | null;
  /** Whether the tap was refused when its form could not show why. The server then asks. */
  waited?: boolean;
  /** Whether the server has asked about the tap. It then saves the tap only with an answer. */
  asked?: boolean;
  /** When the user last edited the tap, answered its question or sent it again. */
  redone?: number | null;
  /** Whether the user has discarded the tap. It is then sent only to have the server cancel it. */
  discard?: boolean;
  /** The version of the table that has the tap, once it is recorded and has left the outbox. */
  version?: number;
}

/** Why the server has not taken a tap, and what the user is doing about it. */
interface Hold {
  /** The screen with the server's question. It is empty if the server could not even ask one. */
  question: string;
  /** The reason, if there is no question. */
  why: string;
  /** The version of the table at which the question was asked. */
  at: number;
  /** When the tap was first held, in milliseconds since 1970. */
  since: number;
  /** Whether the user has put the question off. */
  later?: boolean;
  /** The id of the form in which the user is changing the tap, or null. */
  open: string | null;
}

interface HeldTap extends Tap {
  held: Hold;
}

/** A tap that the first release stored. Only the first in an outbox has a `version`. */
interface FirstReleaseTap extends Pick<Tap, "id" | "at" | "url" | "form" | "says" | "fields"> {
  version: string | null;
}

/** The outcome of an earlier tap of this phone. The server needs it to judge later taps. */
interface OwnOutcome {
  /** When the tap was made. */
  made: number;
  /** The id of the browser tab in which the tap was made. */
  tab: string;
  /** The version of the table that has the tap, if the tap was recorded. */
  version?: number;
  /** The version of the correction that the tap became, if it was an undo that came late. */
  corrected?: number;
  /** The hand that the tap would have led to, if it was held and then discarded. */
  hand?: number;
  /** When the tap was discarded. */
  at?: number;
}

/** The server's answer to a tap or a poll. `outbox/network.js` reads it from the headers. */
interface Reply {
  /** The HTTP status. */
  status: number;
  /** The screen in the response's body, or an empty string. */
  html: string;
  /** The version of the table that the screen shows, or 0. */
  version: number;
  /**
   * The outcome of the tap: recorded, already, refused, asked or dropped. Null means that the
   * tap must be sent again.
   */
  outcome: string | null;
  /** The version that has the tap, or the version at which its question was asked, or 0. */
  tapVersion: number;
  /** A message for the user. */
  message: string;
  /** Values for the result form, from a sentence that gave some of them. */
  fill: Fields;
  /** The URL of the screen to show next, or null to stay on this screen. */
  goTo: string | null;
}
