// What a page remembers: `kept.tab` while its tab is open, and `kept.browser` for good.
// Some browsers make web storage null, and others throw when it is touched. There the page's
// entry in the history holds the values, which at least lasts through a reload.
"use strict";

const kept = (() => {
  const store = (storage) => ({
    get(key) {
      try {
        const value = window[storage].getItem(key);
        if (value !== null) return value;
      } catch {}
      return (history.state || {})[key];
    },
    // Returns whether web storage took the value.
    set(key, value) {
      try {
        window[storage].setItem(key, value);
        return true;
      } catch {
        history.replaceState({ ...history.state, [key]: String(value) }, "");
        return false;
      }
    },
  });
  return { tab: store("sessionStorage"), browser: store("localStorage") };
})();
