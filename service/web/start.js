/**
 * Starts the page in any browser as new as Safari 15.0, and says so plainly in an older one. It is
 * written in the JavaScript of 2009, so that the oldest of them can read it.
 */

(function () {
  function load(path, type) {
    var script = document.createElement("script");
    script.src = "web/" + path;
    script.type = type;
    // They run in the order in which they were asked for.
    script.async = false;
    document.head.appendChild(script);
  }

  // `aspect-ratio` came with Safari 15, Chrome 88 and Firefox 89.
  if (!(window.CSS && CSS.supports("aspect-ratio", "1"))) {
    document.querySelector(".loading").hidden = true;
    document.getElementById("too-old").hidden = false;
    return;
  }
  if (!document.createElement("dialog").showModal) {
    load("vendor/dialog-polyfill/dialog-polyfill-0.5.6.js", "text/javascript");
  }
  load("polyfills.js", "module");
  load("app.js", "module");
})();
