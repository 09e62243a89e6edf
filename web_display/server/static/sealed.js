// The browser's end of the sealed channel, which ../channel.py describes. It carries a page's
// orders, its stream, and each picture that is marked data-sealed="URL".
"use strict";

const sealed = (() => {
  const PURPOSE = "sabacc sealed channel 1";
  const REQUEST_SIZE = 1024;
  const TIMEOUT_MS = 4000;
  const RETRY_MS = 1000;
  const { join, viewOf } = ciphers;
  const encode = (text) => new TextEncoder().encode(text);
  const decode = (bytes) => new TextDecoder().decode(bytes);
  const random = () => crypto.getRandomValues(new Uint8Array(32));
  const bytesOf = async (response) => new Uint8Array(await response.arrayBuffer());
  const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  let channel = null;

  function fromBase64(text) {
    const letters = atob(text);
    const bytes = new Uint8Array(letters.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
    return bytes;
  }

  // A browser with no web storage may still have a database. The first secret put there stays.
  function keptInDatabase(offered) {
    return new Promise((resolve, reject) => {
      const opening = indexedDB.open("sabacc");
      opening.onerror = reject;
      opening.onupgradeneeded = () => opening.result.createObjectStore("kept");
      opening.onsuccess = () => {
        const store = opening.result.transaction("kept", "readwrite").objectStore("kept");
        store.transaction.onabort = reject;
        store.get("secret").onsuccess = ({ target: { result } }) => {
          if (!result) store.put(offered, "secret");
          resolve(result || offered);
        };
      };
    });
  }

  // What the table knows this browser by. A cookie would cross the network in the clear.
  const secret = (async () => {
    const mine = kept.browser.get("secret") || Array.from(random(), (byte) => byte.toString(16).padStart(2, "0")).join("");
    return kept.browser.set("secret", mine) ? mine : keptInDatabase(mine).catch(() => mine);
  })();

  function post(url, body) {
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), TIMEOUT_MS);
    return fetch(url, { method: "POST", body, signal: timeout.signal });
  }

  async function openChannel() {
    const [scalar, opened] = [random(), Date.now()];
    const ours = ciphers.x25519(scalar);
    const response = await post("/sealed/hello", ours);
    if (!response.ok) throw response;
    const theirs = await bytesOf(response);
    const shared = ciphers.x25519(scalar, theirs);
    if (shared.every((byte) => !byte)) throw new Error("The table's key is no key.");
    const keys = ciphers.hkdf(shared, [], join(encode(PURPOSE), ours, theirs), 64);
    return { name: theirs, requestKey: keys.slice(0, 32), replyKey: keys.slice(32), opened, sent: 0 };
  }

  function nonce(number, index) {
    const bytes = new Uint8Array(12);
    viewOf(bytes).setUint32(0, number);
    viewOf(bytes).setUint32(8, index);
    return bytes;
  }

  // Gives the sealed request, and a function that opens each of its replies in turn.
  async function seal(method, path, body = "") {
    const keys = await (channel ||= openChannel());
    const head = { method, path, secret: await secret, age: (Date.now() - keys.opened) / 1000 };
    const text = encode(`${JSON.stringify(head)}\n${body}`);
    const padded = new Uint8Array(Math.ceil((4 + text.length) / REQUEST_SIZE) * REQUEST_SIZE);
    viewOf(padded).setUint32(0, text.length);
    padded.set(text, 4);
    const number = ++keys.sent;
    const first = nonce(number, 0);
    let replies = 0;

    async function open(box) {
      const reply = ciphers.decrypt(keys.replyKey, nonce(number, replies++), box);
      const packed = new Response(reply.subarray(4, 4 + viewOf(reply).getUint32(0)));
      const whole = await bytesOf(new Response(packed.body.pipeThrough(new DecompressionStream("deflate"))));
      const end = whole.indexOf(10);
      const [status, type] = decode(whole.subarray(0, end)).split(" ");
      return { status: Number(status), type, body: whole.subarray(end + 1) };
    }

    return { box: join(keys.name, first.subarray(0, 4), ciphers.encrypt(keys.requestKey, first, padded)), open };
  }

  // Gives the reply's status, type and body, or throws if there is no telling whether the table heard.
  async function ask(method, path, body, again = true) {
    try {
      const { box, open } = await seal(method, path, body);
      const response = await post("/sealed", box);
      if (!response.ok) throw response;
      return await open(await bytesOf(response));
    } catch (failure) {
      channel = null;
      // The table has forgotten the channel, as it does in a restart.
      if (failure.status === 410 && again) return ask(method, path, body, false);
      // It refuses an unknown name or an oversized request before it unseals anything.
      if ([403, 413].includes(failure.status)) return { status: failure.status, body: await bytesOf(failure) };
      throw failure;
    }
  }

  async function postJson(path, content) {
    const { status, body } = await ask("POST", path, JSON.stringify(content));
    const reply = JSON.parse(decode(body));
    return { ...reply, status, ok: status === 200 && reply.ok };
  }

  // As much of an EventSource as live.js uses.
  class Stream extends EventTarget {
    constructor(path) {
      super();
      this.follow(path).catch(() => this.fail());
    }

    async follow(path) {
      const { box, open } = await seal("GET", path);
      if (this.closed) return;
      let shown = Promise.resolve();
      this.source = new EventSource(`/sealed?box=${toBase64(box).replaceAll("+", "-").replaceAll("/", "_")}`);
      this.source.addEventListener("beat", () => this.dispatchEvent(new Event("beat")));
      this.source.onmessage = ({ data }) => {
        shown = shown.then(() => open(fromBase64(data))).then((frame) => this.show(frame), () => this.fail());
      };
      // The last frame before the end may say that the table is shutting down, so it goes first.
      this.source.onerror = () => {
        this.source.close();
        shown.then(() => this.fail());
      };
    }

    show({ body }) {
      const lines = decode(body).trimEnd().split("\n");
      if (!this.closed) this.onmessage({ data: lines.map((line) => line.slice("data: ".length)).join("\n") });
    }

    fail() {
      channel = null;
      if (!this.closed) this.onerror();
    }

    close() {
      this.closed = true;
      this.source?.close();
    }
  }

  const asked = new WeakMap();

  // A picture lost to a gap in the Wi-Fi is asked for again, for as long as the page wants it.
  async function load(image, path) {
    asked.set(image, path);
    image.removeAttribute("src");
    const wanted = () => image.isConnected && asked.get(image) === path;
    while (wanted()) {
      const reply = await ask("GET", path).catch(() => null);
      if (reply?.status === 200 && wanted()) {
        image.src = `data:${reply.type};base64,${toBase64(reply.body)}`;
        return;
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  document.addEventListener("live:update", () => {
    for (const image of document.querySelectorAll("img[data-sealed]")) {
      if (asked.get(image) !== image.dataset.sealed) load(image, image.dataset.sealed);
    }
  });
  if (window.DecompressionStream) document.getElementById("old-browser").remove();

  return { postJson, Stream };
})();
