/** What the page uses that Safari gained only in 15.4 and 15.5. */

function supply(owner, name, value) {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true });
}

function at(place) {
  return this[place < 0 ? this.length + place : place];
}

supply(Object, "hasOwn", (object, key) => Object.prototype.hasOwnProperty.call(object, key));
supply(Array.prototype, "at", at);
supply(String.prototype, "at", at);
supply(Array.prototype, "findLast", function (test) {
  return [...this].reverse().find((item) => test(item));
});

// `styles/old-browsers.css` keeps taps off what has the attribute.
if (!("inert" in HTMLElement.prototype)) {
  Object.defineProperty(HTMLElement.prototype, "inert", {
    get() {
      return this.hasAttribute("inert");
    },
    set(isInert) {
      this.toggleAttribute("inert", isInert);
    },
  });
}
