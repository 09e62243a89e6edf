// The host's code is this page's address with the PIN after a #, which a browser never sends.
"use strict";

(async () => {
  const pin = new URLSearchParams(location.hash.slice(1)).get("pin");
  if (!pin) return;
  // Out of the address bar at once, or a shared link would give it away.
  history.replaceState(history.state, "", location.pathname);
  const reply = await sealed.postJson("/dealer/sign-in", { pin }).catch(() => null);
  if (reply?.ok) location.replace("/seat");
})();
