// Runs before the page's own scripts. It notes what the page is sent and shows, and can play.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const probe = globalThis.probe = { seen: [], sent: [], sockets: [], violations: [], overflows: [], taps: [] };

  addEventListener("securitypolicyviolation", (event) => {
    probe.violations.push(`${event.violatedDirective} ${event.blockedURI}`);
  });

  globalThis.WebSocket = class extends WebSocket {
    constructor(...parts) {
      super(...parts);
      probe.sockets.push(this);
      this.addEventListener("message", (event) => probe.seen.push(["frame", event.data]));
    }
    send(message) {
      probe.sent.push(message);
      super.send(message);
    }
  };

  probe.cards = () => [...new Set(all("[data-card]").map((card) => card.dataset.card))].sort();
  probe.moves = () => all("[data-move]").map((thing) => thing.dataset.move);

  let shown = "";
  new MutationObserver(() => {
    const cards = JSON.stringify(probe.cards());
    if (cards !== shown) probe.seen.push(["cards", shown = cards]);
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-card"] });

  function noteOverflow() {
    const { scrollWidth, scrollHeight } = document.documentElement;
    if (scrollWidth > innerWidth || scrollHeight > innerHeight) {
      probe.overflows.push(`the page is ${scrollWidth} by ${scrollHeight}`);
    }
    // A page that hides its overflow does not scroll either, so look at where the buttons are.
    for (const thing of all("[data-move], [data-raise]")) {
      const box = thing.getBoundingClientRect();
      const x = box.left + box.width / 2, y = box.top + box.height / 2;
      const moving = document.getAnimations().some((a) => a.effect.target?.contains(thing));
      if (!moving && (x < 0 || y < 0 || x > innerWidth || y > innerHeight)) {
        probe.overflows.push(`${thing.cloneNode().outerHTML} is at ${x}, ${y}`);
      }
    }
  }

  // Honest answers and random moves, by the page's marks alone.
  probe.play = () => {
    let answered = false;
    probe.player = setInterval(() => {
      const { screen, count } = document.body.dataset;
      if (screen !== "game") return;
      noteOverflow();
      if (count) {
        const button = all("[data-raise]:not(:disabled)").at(-1);
        const held = probe.cards().some((card) => parseInt(card) === Number(count));
        if (!answered && !held && button?.getAttribute("aria-pressed") === "false") button.click();
      } else {
        const things = all("[data-move]");
        const thing = things[Math.floor(Math.random() * things.length)];
        if (thing) probe.taps.push(thing.dataset.move);
        thing?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      }
      answered = Boolean(count);
    }, 70); // which stays under the gateway's limit on messages
  };
})();
