// Runs before the page's own scripts, and gives it a clock and a network that a test controls.
(() => {
  const fake = globalThis.fake = { now: 0, socket: null, reachable: true, hidden: false, events: [] };
  const timers = new Map();
  let serial = 0;

  // It creeps on as it is read, since the page ends its wait for a count in a loop.
  performance.now = () => fake.now += 0.01;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => fake.now });
  Object.defineProperty(document, "hidden", { get: () => fake.hidden });

  const setTimer = (action, wait = 0, every = false) => {
    timers.set(++serial, { at: fake.now + wait, action, wait, every });
    return serial;
  };
  globalThis.setTimeout = (action, wait) => setTimer(action, wait);
  globalThis.setInterval = (action, wait) => setTimer(action, wait, true);
  globalThis.requestAnimationFrame = (action) => setTimer(action, 1);
  globalThis.clearTimeout = (id) => timers.delete(id);

  globalThis.WebSocket = class {
    static CONNECTING = 0;
    static OPEN = 1;
    readyState = 0;
    constructor() {
      fake.socket = this;
      fake.events.push(["connect"]);
    }
    send(text) {
      fake.events.push(["send", text]);
    }
    close() {
      this.readyState = 3;
      if (fake.socket === this) fake.events.push(["close"]);
    }
  };

  const realFetch = fetch;
  globalThis.fetch = (url, how) => {
    if (url !== "icon.svg") return realFetch(url, how);
    if (fake.reachable) return Promise.resolve(true);
    return new Promise((_, reject) => how.signal.addEventListener("abort", reject));
  };

  /** Runs the timers up to a time, in milliseconds. A hidden tab's timers stand still. */
  fake.runUntil = async (end) => {
    while (!fake.hidden) {
      const [id, timer] = [...timers].sort((a, b) => a[1].at - b[1].at)[0] ?? [];
      if (!timer || timer.at > end) break;
      fake.now = Math.max(fake.now, timer.at);
      if (timer.every) timer.at = fake.now + timer.wait;
      else timers.delete(id);
      timer.action();
      for (let turn = 0; turn < 4; turn++) await null; // The page's promises go on from there.
    }
    fake.now = Math.max(fake.now, end);
  };

  fake.hear = (message) => {
    const socket = fake.socket;
    if (message === "open") {
      socket.readyState = WebSocket.OPEN;
      socket.onopen?.();
    } else if (message === "close") {
      socket.readyState = 3;
      socket.onclose?.();
    } else {
      socket.onmessage?.({ data: JSON.stringify(message) });
    }
  };

  /** Shows a description as if it were now the server's time `at`, and gives it time to settle. */
  fake.show = async (description, at) => {
    const ping = { type: "ping", at, heard: [] };
    for (const message of [{ type: "clock" }, ping]) fake.hear(message);
    fake.hear({ type: "show", changed: description, shift: 0 });
    await fake.runUntil(fake.now + 50);
  };

  fake.wait = async (seconds) => {
    for (let left = seconds; left > 0; left -= 1) {
      fake.hear({ type: "alive" });
      await fake.runUntil(fake.now + 1000 * Math.min(1, left));
    }
  };

  fake.takeEvents = () => fake.events.splice(0);
})();
