// Runs before the modules, and in any browser, so it keeps to the JavaScript of 2009. It chooses
// the words that need no socket, and tells a browser that is too old.
// deno-lint-ignore-file no-var no-inner-declarations

(function () {
  /** The gateway makes words.js. @type {Record<string, Record<string, string>>} */
  var words = Object(window).kinapaWords;
  var known = (navigator.languages || [navigator.language || ""])
    .map(function (tag) {
      return tag.split("-")[0].toLowerCase();
    })
    .filter(function (code) {
      return code in words;
    });
  var language = document.documentElement.lang = known[0] || "en";

  // Chromium 94 brought the first of these, and Safari 16 and Firefox 110 the second.
  var recent = "scheduler" in window || ("CSS" in window && CSS.supports("container-type", "size"));
  if (!recent) {
    var notice = document.createElement("p");
    notice.style.cssText = "margin: 2em; font: 2em sans-serif; color: #000; background: #fff";
    notice.textContent = words[language].too_old;
    document.documentElement.setAttribute("data-too-old", "");
    document.body.insertBefore(notice, document.body.firstChild);
  }
})();
