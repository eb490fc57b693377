// What is asked of every screen. Each check gives its faults in words. axe is loaded beside it.

(() => {
  const LEAST_CONTROL_PX = 43.9;
  const CONTRAST = "color-contrast";
  const NO_PAINT = "rgba(0, 0, 0, 0) none 1";

  const inWords = (violations) =>
    violations.map(
      ({ id, nodes }) => `${id}: ${nodes.slice(0, 2).map(({ html }) => html.slice(0, 120))}`,
    );

  function behind(element) {
    if (!element) return "";
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const paint = `${backgroundColor} ${backgroundImage} ${opacity}`;
    return (paint === NO_PAINT ? "" : paint) + behind(element.parentElement);
  }

  /** What a text's contrast comes from: its kind, its type, and what lies behind it. */
  function lookOf(element) {
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    const kind = `${element.tagName} ${element.getAttribute("class")}`;
    return [kind, color, fontSize, fontWeight, behind(element)].join(" ");
  }

  const hasText = (element) =>
    element.matches("input, select, textarea") ||
    [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());

  const controlsIn = (scope) =>
    [...scope.querySelectorAll("a, button, input, select, textarea, summary")].filter((control) =>
      control.checkVisibility({ visibilityProperty: true }),
    );

  /** The amounts whose sign is on one line, and whose first digit is on the next. */
  function partedSigns() {
    const [texts, found] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
    while (texts.nextNode()) {
      for (const { 0: amount, index } of texts.currentNode.data.matchAll(/[+−]\S{0,4}?\d/g)) {
        const range = document.createRange();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + amount.length);
        const lines = new Set([...range.getClientRects()].map(({ top }) => Math.round(top)));
        if (lines.size > 1) found.push(`parted: ${texts.currentNode.parentElement.outerHTML}`);
      }
    }
    return found;
  }

  window.audit = {
    /** Contrast is checked apart, since it takes longer than all the other rules together. */
    async allButContrast() {
      const options = { resultTypes: ["violations"], rules: { [CONTRAST]: { enabled: false } } };
      return inWords((await window.axe.run(options)).violations);
    },

    async contrastOfEveryText() {
      const options = { resultTypes: ["violations"], runOnly: [CONTRAST] };
      return inWords((await window.axe.run(options)).violations);
    },

    /** Checks one text of each look that is not among the `known`, and gives the looks that pass. */
    async contrastOfNewLooks(known) {
      const shown = [...document.body.querySelectorAll("*")].filter(
        (element) => hasText(element) && element.checkVisibility(),
      );
      // The longest of each look is kept, since axe will not judge a text of one character.
      shown.sort((a, b) => a.textContent.length - b.textContent.length);
      const byLook = new Map(shown.map((element) => [lookOf(element), element]));
      for (const look of known) byLook.delete(look);
      const texts = [...byLook.values()];
      if (!texts.length) return { faults: [], passed: [] };
      const options = { runOnly: [CONTRAST], selectors: false, elementRef: true };
      const { violations, passes } = await window.axe.run(texts, options);
      const passed = passes.flatMap(({ nodes }) => nodes.map(({ element }) => lookOf(element)));
      return { faults: inWords(violations), passed };
    },

    /** The controls that a finger cannot reach, because something else lies on their middle. */
    covered() {
      const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
      // The two choices after a moon are meant to lie on the numbers.
      const controls = controlsIn(scope).filter((control) => !control.closest(".choosing"));
      return controls.flatMap((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        const top = document.elementFromPoint(x + width / 2, y + height / 2);
        const isReached = !top || (control.closest("label") ?? control).contains(top);
        return isReached ? [] : [`${top.outerHTML.slice(0, 60)} covers ${control.outerHTML}`];
      });
    },

    /** Small controls, parted signs and sideways scrolling, with text at this percentage of its size. */
    misfits(textSize) {
      const page = document.documentElement;
      page.style.fontSize = `${textSize}%`;
      const small = controlsIn(document)
        .filter((control) => !control.closest(".pad, .rounds"))
        .map((control) => [control.outerHTML.slice(0, 90), control.getBoundingClientRect()])
        .filter(([, box]) => Math.min(box.width, box.height) < LEAST_CONTROL_PX)
        .map(([html, box]) => `${box.width} x ${box.height}: ${html}`);
      const excess = page.scrollWidth - page.clientWidth;
      const parted = partedSigns().slice(0, 2);
      page.style.fontSize = "";
      return [...small.slice(0, 2), ...parted, ...(excess ? [`${excess} px too wide`] : [])];
    },
  };
})();
