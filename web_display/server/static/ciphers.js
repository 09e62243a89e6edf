// X25519 (RFC 7748), HKDF-SHA256 (RFC 5869) and ChaCha20-Poly1305 (RFC 8439), on Uint8Arrays.
// A page on plain HTTP has no crypto.subtle. BigInt takes no constant time, which is bearable
// because each key serves one channel and the private one is used only twice.
"use strict";

const ciphers = (() => {
  const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const rotate = (word, left) => (word << left) | (word >>> (32 - left));
  const fromLittle = (bytes) => bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  const toLittle = (number, length) => Uint8Array.from({ length }, (_, at) => Number((number >> BigInt(8 * at)) & 255n));

  function join(...parts) {
    const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
    let at = 0;
    for (const part of parts) {
      whole.set(part, at);
      at += part.length;
    }
    return whole;
  }

  const P = 2n ** 255n - 19n;

  function inverse(number) {
    let result = 1n;
    for (let power = P - 2n; power; power >>= 1n, number = (number * number) % P) {
      if (power & 1n) result = (result * number) % P;
    }
    return result;
  }

  // Without a point, this gives the scalar's public key.
  function x25519(scalar, point = [9]) {
    const k = (fromLittle(scalar) & (2n ** 254n - 8n)) | (2n ** 254n);
    const u = fromLittle(point) % 2n ** 255n;
    // The Montgomery ladder keeps two multiples of the point, one apart, each as [x, z].
    const ladder = [[1n, 0n], [u, 1n]];
    for (let bit = 254n; bit >= 0n; bit--) {
      const doubled = Number((k >> bit) & 1n);
      const [[x2, z2], [x3, z3]] = [ladder[doubled], ladder[1 - doubled]];
      const [aa, bb] = [(x2 + z2) ** 2n % P, (x2 - z2) ** 2n % P];
      const [da, cb] = [((x3 - z3) * (x2 + z2)) % P, ((x3 + z3) * (x2 - z2)) % P];
      ladder[doubled] = [(aa * bb) % P, ((aa - bb) * (aa + 121665n * (aa - bb))) % P];
      ladder[1 - doubled] = [(da + cb) ** 2n % P, (u * (da - cb) ** 2n) % P];
    }
    const [x, z] = ladder[0];
    return toLittle((((x * inverse(z)) % P) + P) % P, 32);
  }

  // SHA-256's constants are the first 32 bits after the point in the roots of the first primes.
  const PRIMES = [];
  for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);
  const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
  const START = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));

  function sha256(message) {
    const right = (word, by) => rotate(word, 32 - by);
    const padded = viewOf(join(message, [0x80], new Uint8Array(((55 - message.length) & 63) + 8)));
    padded.setBigUint64(padded.byteLength - 8, BigInt(message.length * 8));
    let state = START;
    for (let block = 0; block < padded.byteLength; block += 64) {
      const w = Int32Array.from({ length: 64 }, (_, t) => (t < 16 ? padded.getInt32(block + 4 * t) : 0));
      let [a, b, c, d, e, f, g, h] = state;
      for (let t = 0; t < 64; t++) {
        if (t >= 16) {
          const [x, y] = [w[t - 15], w[t - 2]];
          w[t] = w[t - 16] + (right(x, 7) ^ right(x, 18) ^ (x >>> 3)) + w[t - 7] + (right(y, 17) ^ right(y, 19) ^ (y >>> 10));
        }
        const t1 = h + (right(e, 6) ^ right(e, 11) ^ right(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[t] + w[t];
        const t2 = (right(a, 2) ^ right(a, 13) ^ right(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        [a, b, c, d, e, f, g, h] = [(t1 + t2) | 0, a, b, c, (d + t1) | 0, e, f, g];
      }
      state = [a, b, c, d, e, f, g, h].map((word, at) => (word + state[at]) | 0);
    }
    return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
  }

  function hmac(key, message) {
    const block = new Uint8Array(64);
    block.set(key.length > 64 ? sha256(key) : key);
    const masked = (mask) => block.map((byte) => byte ^ mask);
    return sha256(join(masked(0x5c), sha256(join(masked(0x36), message))));
  }

  function hkdf(secret, salt, info, length) {
    const key = hmac(salt, secret);
    const blocks = [[]];
    for (let n = 1; (n - 1) * 32 < length; n++) blocks.push(hmac(key, join(blocks[n - 1], info, [n])));
    return join(...blocks).slice(0, length);
  }

  function quarterRound(x, a, b, c, d) {
    x[d] = rotate(x[d] ^ (x[a] += x[b]), 16);
    x[b] = rotate(x[b] ^ (x[c] += x[d]), 12);
    x[d] = rotate(x[d] ^ (x[a] += x[b]), 8);
    x[b] = rotate(x[b] ^ (x[c] += x[d]), 7);
  }

  function chacha20(key, nonce, counter, data) {
    const seed = viewOf(join(new TextEncoder().encode("expand 32-byte k"), key, [counter, 0, 0, 0], nonce));
    const state = Int32Array.from({ length: 16 }, (_, at) => seed.getInt32(4 * at, true));
    const x = new Int32Array(16);
    const result = new Uint8Array(data.length);
    for (let block = 0; block < data.length; block += 64, state[12]++) {
      x.set(state);
      for (let round = 0; round < 10; round++) {
        for (let n = 0; n < 4; n++) quarterRound(x, n, 4 + n, 8 + n, 12 + n);
        for (let n = 0; n < 4; n++) quarterRound(x, n, 4 + ((n + 1) & 3), 8 + ((n + 2) & 3), 12 + ((n + 3) & 3));
      }
      for (let at = 0; at < 64 && block + at < data.length; at++) {
        result[block + at] = data[block + at] ^ ((x[at >> 2] + state[at >> 2]) >>> (8 * (at & 3)));
      }
    }
    return result;
  }

  // Poly1305 of the associated data and the ciphertext, each filled out to whole blocks.
  function tag(key, nonce, associated, ciphertext) {
    const once = chacha20(key, nonce, 0, new Uint8Array(32));
    const r = fromLittle(once.subarray(0, 16)) & 0x0ffffffc0ffffffc0ffffffc0fffffffn;
    const parts = [associated, ciphertext];
    const filled = parts.flatMap((part) => [part, new Uint8Array(-part.length & 15)]);
    const blocks = viewOf(join(...filled, ...parts.map((part) => toLittle(BigInt(part.length), 8))));
    const [top, prime] = [2n ** 128n, 2n ** 130n - 5n];
    let sum = 0n;
    for (let at = 0; at < blocks.byteLength; at += 16) {
      sum = ((sum + top + (blocks.getBigUint64(at + 8, true) << 64n) + blocks.getBigUint64(at, true)) * r) % prime;
    }
    return toLittle(sum + fromLittle(once.subarray(16)), 16);
  }

  function encrypt(key, nonce, text, associated = []) {
    const ciphertext = chacha20(key, nonce, 1, text);
    return join(ciphertext, tag(key, nonce, associated, ciphertext));
  }

  function decrypt(key, nonce, box, associated = []) {
    const [ciphertext, given] = [box.subarray(0, -16), box.subarray(-16)];
    const wrong = tag(key, nonce, associated, ciphertext).reduce((bits, byte, at) => bits | (byte ^ given[at]), 0);
    if (wrong || given.length < 16) throw new Error("The message was altered.");
    return chacha20(key, nonce, 1, ciphertext);
  }

  return { join, viewOf, x25519, hkdf, encrypt, decrypt };
})();
