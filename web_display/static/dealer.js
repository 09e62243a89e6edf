// The console: its tabs, and the description of the variant being chosen.
"use strict";

(() => {
  const main = document.querySelector("main");

  function describeVariant() {
    const chosen = document.querySelector("select[name=variant]")?.value;
    for (const line of document.querySelectorAll("[data-variant]")) {
      line.toggleAttribute("data-own-chosen", line.dataset.variant === chosen);
    }
  }

  main.dataset.tab = sessionStorage.tab || "play";
  main.addEventListener("click", ({ target }) => {
    if (!target.dataset.open) return;
    main.dataset.tab = sessionStorage.tab = target.dataset.open;
    scrollTo(0, 0);
  });
  main.addEventListener("change", describeVariant);
  document.addEventListener("live:update", describeVariant);
  describeVariant();
})();
