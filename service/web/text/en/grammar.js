export const count = (n, thing) => `${n} ${thing}${n === 1 ? "" : "s"}`;
export const list = (items) => new Intl.ListFormat("en-GB").format(items);
