/** Stands between the SDK and the real `fetch`, to note its requests and to spoil some. */

const real = fetch;
const faults = [];

export const requests = [];

globalThis.fetch = (url, request) => {
  const { pathname } = new URL(url);
  requests.push({ pathname, ...request, at: performance.now() });
  const fault = faults.find(({ ending, times }) => times > 0 && pathname.endsWith(ending));
  if (!fault) return real(url, request);
  fault.times--;
  return fault.spoil(() => real(url, request), request);
};

/** `spoil(send, request)` answers in place of the server, for paths that end in this way. */
export function interfere(ending, spoil, times = 1) {
  const fault = { ending, spoil, times };
  faults.push(fault);
  return fault;
}

export function mend() {
  faults.length = requests.length = 0;
}

export const sentTo = (ending) => requests.filter(({ pathname }) => pathname.endsWith(ending));

export async function loseTheAnswer(send) {
  await (await send()).text();
  throw new TypeError("fetch failed");
}

export const refuse = (status, code, seconds) => async () =>
  Response.json({ code }, { status, headers: { "Retry-After": seconds } });
