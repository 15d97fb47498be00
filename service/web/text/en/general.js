export default {
  home: "Home",
  back: "Back",
  close: "Close",
  copy: "Copy",
  copied: "Copied!",
  copyByHand: "It is selected: copy it from there.",
  retry: "Try again",
  oops: "Oops!",
};
