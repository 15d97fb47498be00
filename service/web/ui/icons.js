/** Line icons, on a 24-unit grid, and the Chameleon. */

import { h } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6 6 18",
  home: "M3.5 11.5 12 4l8.5 7.5M6 10v10h4v-5h4v5h4V10",
  play: "M8 5v14l11-7Z",
  pause: "M8 5v14M16 5v14",
  help: "M8.5 8.5a3.5 3.5 0 1 1 5.3 3c-1.2.8-1.8 1.4-1.8 3M12 19v.1",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  friends:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7ZM2.5 20a6.5 5.5 0 0 1 13 0M16 4.5a3.5 3.5 0 0 1 0 6M18 15a5 5 0 0 1 3.5 5",
  player: "M12 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7ZM5.5 20a6.5 5.5 0 0 1 13 0Z",
  globe: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  cards: "M9 4h11v15H9ZM5.5 7 3 8l3 13 4-1",
  again: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5",
  film: "M3 5h18v14H3ZM10 9.5v5l4.5-2.5Z",
  copy: "M9 9h11v11H9ZM5 15H4V4h11v1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  bolt: "M13 3 5 14h6l-1 7 9-11h-6Z",
  pencil: "M4 20l1-5L16 4l4 4L9 19Z",
  voice: "M4 9.5h3.5L12 5.5v13l-4.5-4H4ZM15.5 9a4 4 0 0 1 0 6M18.5 6a8 8 0 0 1 0 12",
  silence: "M4 9.5h3.5L12 5.5v13l-4.5-4H4ZM16 9.5l5 5M21 9.5l-5 5",
  throw: "M3 20C4 9 10 5 20 9M16 3l5 6.5-7.5 2.5",
  plus: "M12 5v14M5 12h14",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7Z",
  tablet: "M5.5 3h13v18h-13ZM11 17.5h2",
  swap: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  tick: "M5 12.5l4.5 4.5L19 7",
  cup: "M7 4h10v6a5 5 0 0 1-10 0ZM7 6H3.5c0 3 1 4.5 3.5 5M17 6h3.5c0 3-1 4.5-3.5 5M12 15v5M8 20h8",
  chart: "M5 20v-7M12 20V4M19 20V9",
  bulb: "M9 17c0-3-3.5-4-3.5-8a6.5 6.5 0 0 1 13 0c0 4-3.5 5-3.5 8ZM10 21h4",
  target:
    "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18ZM12 7.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM12 12v.1",
  sprout: "M12 21v-9M12 15c-5 0-8-2-8-7 5 0 8 2 8 7ZM12 12c0-5 3-8 8-8 0 5-3 8-8 8Z",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1 1M18 18l1 1M5 19l1-1M18 6l1-1",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8Z",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon", `icon-${name}`);
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}

export const chameleon = () =>
  h("img.chameleon", { src: "web/art/chameleon.svg", alt: "", draggable: "false" });
