// The console: its tabs, and the rules form.
"use strict";

(() => {
  const main = document.querySelector("main");
  const EDITED = "data-own-edited";

  // The stream writes the saved rules into the fields' attributes, which are their defaults.
  const partsOf = (setting) => [...setting.querySelectorAll("input, option")];
  const stateOf = (part) =>
    part.matches("option") ? ["selected", "defaultSelected"]
    : part.type === "number" ? ["value", "defaultValue"]
    : ["checked", "defaultChecked"];

  function differs(part) {
    const [shown, saved] = stateOf(part);
    return part[shown] !== part[saved];
  }

  function restore(part) {
    const [shown, saved] = stateOf(part);
    part[shown] = part[saved];
  }

  // A browser stops following the default of a field that was ever touched, so this does it.
  function followSaved(setting) {
    if (!setting.hasAttribute(EDITED)) partsOf(setting).filter(differs).forEach(restore);
    setting.toggleAttribute(EDITED, partsOf(setting).some(differs));
  }

  // A game settles some rules for itself. They keep their values, for the next game.
  function hideOverruled(form, overruled) {
    for (const field of form.querySelectorAll("input")) field.closest(".setting").hidden = overruled.includes(field.name);
    for (const panel of form.querySelectorAll(".panel")) panel.hidden = !panel.querySelector(".setting:not([hidden])");
  }

  // A bad value that is out of sight could not be put right, and would stop the form from saving.
  function dropHiddenMistakes(form) {
    for (const setting of form.querySelectorAll(".setting[hidden]")) {
      if (!setting.querySelector(":invalid")) continue;
      partsOf(setting).forEach(restore);
      setting.removeAttribute(EDITED);
    }
  }

  function showLength(form, overruled) {
    const { ends_by, target_score, hands, win_by } = form.elements;
    const by = overruled.includes("win_by") ? "credits" : win_by.value;
    for (const label of form.querySelectorAll("[data-by]")) label.hidden = label.dataset.by !== by;
    document.getElementById("usual-length").hidden = by === "score" || ends_by.value === "hands";
    for (const field of [target_score, hands]) {
      const setting = field.closest(".setting");
      setting.hidden = field.name !== ends_by.value || (field === target_score && by !== "score");
      if (setting.hidden) setting.removeAttribute(EDITED);
      followSaved(setting);
    }
    hands.disabled = ends_by.value !== "hands";
  }

  function warnOfAnte({ ante, credits, stakes }) {
    const warning = document.getElementById("high-ante");
    const least = Math.min(credits.valueAsNumber, warning.dataset.poorest || Infinity);
    warning.hidden = !(stakes.value === "credits" && ante.valueAsNumber >= least);
    warning.querySelector("span").textContent = least;
  }

  function showRules() {
    const form = document.getElementById("rules-form");
    if (!form) return;
    form.querySelectorAll(".setting").forEach(followSaved);
    for (const line of form.querySelectorAll("[data-variant]")) {
      line.hidden = line.dataset.variant !== form.elements.variant.value;
    }
    const overruled = form.querySelector("[data-overrules]:not([hidden])").dataset.overrules.split(" ");
    hideOverruled(form, overruled);
    showLength(form, overruled);
    dropHiddenMistakes(form);
    warnOfAnte(form.elements);
    main.toggleAttribute("data-unsaved", form.querySelector(`[${EDITED}]`) !== null);
  }

  function openTab(tab) {
    main.dataset.tab = tab;
    kept.tab.set("tab", tab);
  }

  openTab(kept.tab.get("tab") || "play");
  main.addEventListener("click", ({ target }) => {
    // A field that is refused has to be in sight to say why.
    if (target.id === "save-rules") openTab("rules");
    if (!target.dataset.open) return;
    openTab(target.dataset.open);
    scrollTo(0, 0);
  });
  main.addEventListener("input", ({ target }) => {
    target.closest("#rules-form .setting")?.setAttribute(EDITED, "");
    showRules();
  });
  main.addEventListener("reset", ({ target }) => {
    for (const setting of target.querySelectorAll(".setting")) setting.removeAttribute(EDITED);
    showRules();
  });
  document.addEventListener("live:update", showRules);
  showRules();
})();
