// Runs in a phone before the app: its owner's eyes and fingers, and a diary of its taps.

(() => {
  const text = (selector) =>
    [...document.querySelectorAll(selector)]
      .find((e) => e.checkVisibility())
      ?.textContent.replaceAll("\xa0", " ")
      .trim() ?? "";
  const stored = (name) =>
    JSON.parse(localStorage[`${name}:${document.getElementById("app").dataset.table}`] ?? "[]");
  const outbox = () => stored("outbox");
  const note = (line) =>
    (localStorage.diary = `${localStorage.diary ?? ""}${JSON.stringify(line)}\n`);

  for (const name of ["setItem", "removeItem"]) {
    const store = Storage.prototype[name];
    Storage.prototype[name] = function (key, value) {
      if (key.startsWith("told:") && value) note({ told: JSON.parse(value).at(-1) });
      if (!key.startsWith("outbox:")) return store.call(this, key, value);
      const before = outbox().map(({ id }) => id);
      store.call(this, key, value);
      const after = outbox().map(({ id }) => id);
      for (const id of after) if (!before.includes(id)) note({ made: id });
      for (const id of before) {
        if (!after.includes(id)) {
          queueMicrotask(() =>
            note({
              gone: id,
              problem: text(".problem"),
            }),
          );
        }
      }
    };
  }

  const buttonsOf = (form) =>
    [...form.elements].filter((b) => b.type === "submit" && !b.hidden && !b.disabled);

  addEventListener("click", ({ target }) => (window.probe.hit = target.outerHTML.slice(0, 80)), {
    capture: true,
  });

  window.probe = {
    note,
    /** A pause, and then what the owner sees, with the places of the controls. */
    look() {
      window.wifi.study();
      const diary = (localStorage.diary ?? "")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line));
      delete localStorage.diary;
      const controls = [
        ...([...document.querySelectorAll("dialog[open]")].at(-1) ?? document).querySelectorAll(
          "button, a",
        ),
      ]
        .filter(
          (control) =>
            control.checkVisibility({ visibilityProperty: true }) &&
            !control.closest("details:not([open]), [inert]"),
        )
        .map((control) => ({
          form: control.closest("#unsent")?.id ?? control.form?.id ?? "",
          value:
            control.dataset.opens ??
            control.dataset.mode ??
            control.getAttribute("value") ??
            control.name ??
            "",
          name: control.name,
          text: control.textContent.trim(),
          submits: control.type === "submit",
          pending: control.matches(".pending"),
          hidden: Object.fromEntries(
            [...(control.form?.querySelectorAll("[type=hidden]") ?? [])].map((f) => [
              f.name,
              f.value,
            ]),
          ),
          index: (window.probe.seen ??= []).push(control) - 1,
        }));
      const card = document.querySelector(".ahead .next [role=img], .ahead .next[role=img]");
      const tiles = [...document.querySelectorAll(".tile input")];
      return {
        diary,
        controls,
        outbox: outbox(),
        version: Number(document.getElementById("screen").dataset.version ?? 0),
        ownVersion: Math.max(0, ...stored("own").map(({ version }) => version ?? 0)),
        url: location.pathname,
        heading: text(".heading") || text("h1"),
        question: document.querySelector("#question[open]")?.innerHTML ?? "",
        about: text("#question > header > p"),
        told: text("#told"),
        prompt: text(".for-cards .prompt"),
        nextCard: card?.getAttribute("aria-label") ?? "",
        tiles: tiles.map((tile) => [Number(tile.dataset.player), tile.value]),
        marks: text(".tile .marks"),
        hit: window.probe.hit,
        busy: Boolean(document.querySelector(".htmx-request")),
        closed: document.getElementById("screen").inert,
      };
    },
    /** Where a control is, if nothing covers it. */
    aim(index) {
      const control = window.probe.seen[index];
      if (!control.closest(".panel")) control.scrollIntoView({ block: "center" });
      const { x, y, width, height } = control.getBoundingClientRect();
      const point = [x + width / 2, y + height / 2];
      return control.contains(document.elementFromPoint(...point)) ? point : null;
    },
    follow(url) {
      const link = Object.assign(document.createElement("a"), { href: url });
      document.getElementById("screen").append(link);
      htmx.process(link);
      link.click();
    },
    /** The forms that record something and are in sight, or a fold away. */
    forms: () =>
      [...document.querySelectorAll("form[data-tap]:not(#undo, dialog *)")]
        .filter((form) => !form.querySelector(".prompt")?.textContent.startsWith("These are for"))
        .filter((form) => form.closest("details") || form.checkVisibility())
        .map((form) => ({
          id: form.id,
          do: form.elements.do.value,
          action: form.getAttribute("action"),
          buttons: buttonsOf(form).map(({ name, value }) => [name, value || name]),
          fields: [...form.elements]
            .filter((f) => f.matches("select, textarea, input:not([type=hidden])"))
            .map((field) => [
              field.name,
              field.dataset.player ? "tile" : field.type,
              [
                ...(field.options ??
                  (field.checked === undefined || field.type === "text" || field.type === "number"
                    ? []
                    : form.querySelectorAll(`[name="${field.name}"]`))),
              ].map(({ value }) => value),
            ]),
        }))
        .filter(({ buttons }) => buttons.length),
    /** Fills a form in, and gives what one of its buttons would then send. */
    prepare(id, values, [name, value]) {
      const form = document.getElementById(id);
      form.closest("details")?.setAttribute("open", "");
      window.probe.fill(id, values);
      const button = buttonsOf(form).find(
        (button) => button.name === name && (button.value || name) === value,
      );
      const fields = new FormData(form, button);
      fields.delete("csrf_token");
      // The page fills in the phone's date only as the form is sent.
      if (fields.has("today")) fields.set("today", new Date().toLocaleDateString("sv"));
      return [...fields];
    },
    /** Sends a tap again from its form, unless its hand, its button or a player has gone. */
    resend(tap) {
      const form = document.getElementById(tap.form);
      const players = tap.values.filter(([name]) => /^p\d+$/.test(name));
      const isSameHand = form?.elements.about?.value === new Map(tap.fields).get("about");
      const isWhole = form && isSameHand && players.every(([name]) => form.elements[name]);
      const button = isWhole && buttonsOf(form).find(({ value }) => value === (tap.button ?? ""));
      if (button) button.click();
      return Boolean(button);
    },
    press: (selectors) =>
      selectors.every((selector) => {
        const control = document.querySelector(selector);
        control?.click();
        return control;
      }),
    fill: (form, values) =>
      Object.entries(values).every(([name, value]) => {
        const field = document.getElementById(form)?.elements[name];
        document.getElementById(form)?.closest("details")?.setAttribute("open", "");
        const choices = field instanceof RadioNodeList ? [...field] : [];
        for (const choice of choices) choice.checked = choice.value === String(value);
        if (field && !choices.length) field.value = value;
        return (choices[0] ?? field)?.dispatchEvent(new Event("input", { bubbles: true }));
      }),
  };
})();
