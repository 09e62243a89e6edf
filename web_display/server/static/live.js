// Keeps the element marked data-stream="URL" showing the HTML that the stream last sent.
// Nodes are changed in place, so focus, typed text, open sections and animations carry on.
"use strict";

const live = (() => {
  const SILENCE_MS = 12000; // two heartbeats missed
  const GRACE_MS = 1500; // a quick reconnection is not worth a warning
  const root = document.querySelector("[data-stream]");
  const Source = typeof sealed === "undefined" ? EventSource : sealed.Stream;
  let source, silence, grace, retry;
  let failures = 0;

  const keyOf = (node) => (node.nodeType === Node.ELEMENT_NODE && node.getAttribute("id")) || "";
  const isPagesOwn = (node, name) =>
    name === "open" || name.startsWith("data-own") || (name === "src" && node.hasAttribute("data-sealed"));

  function morphNode(node, wanted) {
    if (node.nodeType !== Node.ELEMENT_NODE) {
      if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
      return;
    }
    for (const name of node.getAttributeNames()) {
      if (!wanted.hasAttribute(name) && !isPagesOwn(node, name)) node.removeAttribute(name);
    }
    for (const { name, value } of wanted.attributes) {
      if (node.getAttribute(name) !== value && !isPagesOwn(node, name)) node.setAttribute(name, value);
    }
    morphChildren(node, wanted);
  }

  function morphChildren(parent, wanted) {
    const spare = [...parent.childNodes];
    const pairs = [...wanted.childNodes].map((child) => {
      const at = spare.findIndex((old) => old.nodeName === child.nodeName && keyOf(old) === keyOf(child));
      return [at < 0 ? null : spare.splice(at, 1)[0], child];
    });
    // Moving an element loses its focus and restarts its animation, so only text gives way.
    spare.forEach((node) => node.remove());
    let cursor = parent.firstChild;
    for (const [old, child] of pairs) {
      while (old && old.nodeType === Node.ELEMENT_NODE && cursor !== old && cursor.nodeType !== Node.ELEMENT_NODE) {
        cursor = cursor.nextSibling;
        cursor.previousSibling.remove();
      }
      if (old && old === cursor) cursor = cursor.nextSibling;
      else parent.insertBefore(old || child, cursor);
      if (old) morphNode(old, child);
    }
  }

  function morph(element, html) {
    const template = document.createElement("template");
    template.innerHTML = html;
    morphChildren(element, template.content);
  }

  function markStale(stale) {
    document.documentElement.classList.toggle("stale", stale);
  }

  function expectWord() {
    clearTimeout(silence);
    silence = setTimeout(() => {
      markStale(true);
      connect();
    }, SILENCE_MS);
  }

  function doubt() {
    grace = grace || setTimeout(() => markStale(true), GRACE_MS);
  }

  function heard() {
    failures = 0;
    clearTimeout(grace);
    grace = null;
    markStale(false);
    expectWord();
  }

  function connect() {
    if (!root) return;
    clearTimeout(retry);
    if (source) source.close();
    source = new Source(root.dataset.stream);
    expectWord();
    source.addEventListener("beat", heard);
    source.onmessage = (event) => {
      heard();
      morph(root, event.data);
      document.dispatchEvent(new CustomEvent("live:update"));
    };
    // The browser gives up for good after a 503, so all retrying is done here.
    source.onerror = () => {
      source.close();
      doubt();
      retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 3000) * (1 + Math.random() / 2));
    };
  }

  if (root) {
    connect();
    // A phone that slept may hold a dead connection, and a tab out of sight needs none:
    // a browser has only six for the whole table.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) {
        source.close();
        clearTimeout(retry);
        clearTimeout(silence);
      } else {
        doubt();
        connect();
      }
    });
    window.addEventListener("online", connect);
  }
  return { morph, connect };
})();
