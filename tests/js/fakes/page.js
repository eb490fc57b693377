// A page with no DOM. A screen is a plain object, and its "HTML" is that object as JSON.

export const TABLE = "/t/key";

const PLAY_FORMS = ["pad", "result", "type", "undo"];

/** The play screen. `more` may give it another `url`, other `forms` or a `problem`. */
export const play = (version, hand = 1, more = {}) => ({
  url: TABLE,
  version,
  hand,
  forms: PLAY_FORMS,
  ...more,
});

/** A screen with an error has no address or version. */
export const ERROR = { version: 0, hand: 0, forms: [] };

export class Page {
  /** The draft of each form, by the form's id. */
  drafts = new Map();
  /** Why each screen was shown. */
  causes = [];
  /** The addresses that were asked for with `goTo`. */
  asked = [];
  /** The screens that `goTo` can fetch, by URL. Any other URL fails. */
  reachable = new Map();
  onLeaving = () => {};
  #aside = [];

  constructor(shown) {
    this.shown = shown;
  }

  screen = () => {
    const { url, version, hand, groupVersion } = this.shown;
    return { url, version, hand, groupVersion };
  };

  show = (html, cause = {}) => {
    const next = JSON.parse(html);
    this.onLeaving({ isSameScreen: true, byOthers: cause.byOthers });
    this.shown = next;
    this.causes.push(cause);
  };

  isCutOff = () => false;

  goodNews = [];
  showGoodNews = (words) => this.goodNews.push(words);

  goTo = async (url) => {
    this.asked.push(url);
    this.shown = this.reachable.get(url) ?? this.shown;
    return this.reachable.has(url);
  };

  form = (id) => (this.shown.forms.includes(id) ? this.#form(id) : null);
  forms = () => this.shown.forms.map(this.form);

  #form(id) {
    return {
      url: this.shown.url ?? TABLE,
      began: () => this.drafts.get(id)?.began,
      values: () => this.drafts.get(id)?.values ?? [],
      clear: () => this.drafts.delete(id),
      setAside: () => this.#aside.push(this.drafts.get(id)),
      reveal: (version) => (this.revealed = { id, version }),
      closeDialog: () => (this.closedDialogOf = id),
    };
  }

  refill = ({ form, values, began }) => this.drafts.set(form, { form, values, began });

  restoreAside = () => {
    if (this.#aside.length && !this.drafts.has(this.#aside.at(-1).form)) {
      this.refill(this.#aside.pop());
    }
  };

  fillResult = (began, values) => this.refill({ form: "result", values, began });

  /** The values of a form's fields. */
  valuesIn = (id) => this.drafts.get(id)?.values.map(([, value]) => value) ?? [];
}
