export const ofGame = (id, rest = "") => `games/${encodeURIComponent(id)}${rest}`;
