/** The SDK against a real server, whose address is in RAMI. */

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, Problem } from "rami-client";
import { interfere, loseTheAnswer, mend, refuse, sentTo } from "./network.js";

const { RAMI } = process.env;

/** Seat 0 wins by drawing 5 from the stock and discarding 9. */
const deal = {
  hands: [
    ["4", "6", "9"],
    ["8", "12", "C"],
  ],
  face_up: "15",
  stock: ["5", "1", "2", "3", "7", "10", "11", "13", "14"],
};
const WITH_A_FRIEND = { level: 1, deals: [deal], options: { bot_delay_ms: 0 } };
const WITH_A_BOT = { ...WITH_A_FRIEND, bots: ["easy"] };

const clients = [];

async function guest(options = { name: "Léa" }, address = RAMI) {
  const rami = await connect(address, options);
  clients.push(rami);
  return rami;
}

afterEach(() => {
  clients.splice(0).forEach((rami) => rami.close());
  mend();
});

async function until(table, condition) {
  for await (const game of table) if (condition(game)) return game;
  assert.fail("The loop ended first");
}

async function all(loop) {
  const items = [];
  for await (const item of loop) items.push(item);
  return items;
}

const isDealt = ({ status }) => status === "playing";

async function dealt(rami) {
  const table = await rami.createGame(WITH_A_BOT);
  await until(table, isDealt);
  return table;
}

async function friends(setup = WITH_A_FRIEND, options = {}) {
  const [lea, tom] = [await guest(), await guest({ name: "Tom", ...options })];
  const hers = await lea.createGame(setup);
  return { lea, tom, hers, his: await tom.join(hers.game.invite_code) };
}

async function win(table) {
  await until(table, isDealt);
  await table.draw("stock");
  return table.discard("9");
}

const eventsOf = async (rami, { id }) => (await rami.request("GET", `games/${id}/events`)).items;

test("a guest is made once though the answer is lost, and comes back by their secret", async () => {
  let first;
  interfere("/players", async (send) => {
    first = await (await send()).json();
    throw new TypeError("fetch failed");
  });
  const lea = await guest();
  const back = await guest({ recoverySecret: lea.recoverySecret });

  assert.equal(lea.player.id, first.id);
  assert.equal(back.player.id, lea.player.id);
});

test("an address and a token work as they are pasted", async () => {
  const lea = await guest();
  const same = await guest({ token: ` ${lea.token}\n` }, `${RAMI}/ `);

  assert.equal((await same.request("GET", "/v1/players/me")).id, lea.player.id);
});

test("a sign-in that cannot work says why", async () => {
  await assert.rejects(connect("localhost:8000", { name: "Léa" }), /must begin with http/);
  await assert.rejects(connect(RAMI, {}), /give a name/);
  await assert.rejects(connect(RAMI, { token: "é" }), { code: "unauthenticated", status: 401 });
  await assert.rejects(connect(RAMI, { name: "" }), ({ errors }) => "name" in errors);
  interfere("/players", async () => new Response("<h1>Sign in to the school's wifi</h1>"));
  await assert.rejects(connect(RAMI, { name: "Léa", patienceMs: 0 }), { code: "offline" });
});

test("requests that are refused the same token share one renewal", async () => {
  const lea = await guest();
  await lea.request("DELETE", "players/me/tokens");
  const answers = await Promise.all([1, 2, 3].map(() => lea.request("GET", "players/me")));

  assert.deepEqual(new Set(answers.map(({ id }) => id)), new Set([lea.player.id]));
  assert.equal(sentTo("/v1/tokens").length, 1);
});

test("an erased guest is not brought back", async () => {
  const lea = await guest();
  await lea.request("DELETE", "players/me");

  await assert.rejects(lea.createGame(WITH_A_BOT), { code: "unauthenticated" });
});

test("a loop throws when its token is revoked and cannot be renewed", async () => {
  const lea = await guest();
  const table = await dealt(await guest({ token: lea.token }));
  await lea.request("DELETE", "players/me/tokens");

  await assert.rejects(all(table), { code: "unauthenticated" });
});

test("a 429 is waited out, unless it would outlast the patience", async () => {
  const lea = await guest();
  interfere("/stats", refuse(429, "rate_limited", 1));
  await lea.request("GET", "players/me/stats");
  const [first, second] = sentTo("/stats");
  assert.ok(second.at - first.at >= 1000);

  interfere("/stats", refuse(429, "rate_limited", 3600));
  await assert.rejects(lea.request("GET", "players/me/stats"), { retryAfterMs: 3_600_000 });
});

test("a table whose answer is lost is made once", async () => {
  const lea = await guest();
  interfere("/games", loseTheAnswer);
  const { id } = await lea.createGame(WITH_A_FRIEND);
  const { items } = await lea.request("GET", "games", { query: { player_id: "me" } });

  assert.deepEqual(
    items.map((game) => game.id),
    [id],
  );
});

test("a move that the stream shows is over, though no answer ever comes", async () => {
  const table = await dealt(await guest());
  interfere("/draw", loseTheAnswer, Infinity);

  assert.deepEqual((await table.draw("stock")).you.hand, ["4", "5", "6", "9"]);
});

test("an answer that comes after the stream has gone further does not take the table back", async () => {
  const { hers, his } = await friends();
  await Promise.all([until(hers, isDealt), until(his, isDealt)]);
  await hers.draw("stock");
  interfere("/discard", async (send) => {
    const answer = await send();
    await until(his, ({ you }) => you.can_draw.length);
    await his.draw("stock");
    await until(hers, ({ turn }) => turn.seat === 1 && turn.phase === "discard");
    return answer;
  });

  assert.equal((await hers.discard("4")).version, his.game.version);
});

test("a move against the rules throws, and one that was overtaken is dropped", async () => {
  const lea = await guest();
  const table = await dealt(lea);
  await assert.rejects(table.discard("9"), (problem) => {
    assert.ok(problem instanceof Problem && problem.requestId);
    return problem.code === "wrong_phase";
  });

  const onAnotherDevice = await lea.request("POST", `games/${table.id}/draw`, {
    body: { pile: "discard" },
  });
  assert.deepEqual(await table.draw("stock"), onAnotherDevice);
});

test("both players' entropy is in the log, after the state that they saw", async () => {
  const { lea, hers, his } = await friends({ level: 1 });
  await until(hers, isDealt);
  const events = await eventsOf(lea, hers);

  for (const [seat, { receipts }] of [hers, his].entries()) {
    const [{ version, hash, entropy }] = receipts;
    const readied = events.find(({ type, data }) => type === "readied" && data.seat === seat);
    assert.deepEqual([readied.data.entropy, events[version - 1].hash], [entropy, hash]);
    assert.ok(readied.version > version);
  }
});

test("a player who is to be asked is not ready until they say so, and may leave", async () => {
  const { tom, hers, his } = await friends(WITH_A_FRIEND, { ready: "ask" });
  await until(his, ({ seats }) => seats[0].ready);
  assert.deepEqual([his.game.status, his.receipts], ["waiting", []]);

  const loop = all(his);
  await his.leave();
  await loop;
  const again = await tom.join(hers.game.invite_code);
  await again.ready();
  await until(hers, isDealt);
  assert.equal(new Set(hers.receipts.map(({ entropy }) => entropy)).size, 2);
});

test("a loop throws when the seat is given up elsewhere", async () => {
  const { tom, his } = await friends({ level: 1, players: 3 });
  await tom.request("POST", `games/${his.id}/leave`);

  await assert.rejects(all(his), { code: "not_seated" });
});

test("a rematch comes to the other player as a new table, and waits for their yes", async () => {
  const { tom, hers, his } = await friends();
  const tables = tom.tables()[Symbol.asyncIterator]();
  assert.equal((await tables.next()).value, his);
  await win(hers);
  const [herNext, { value: hisNext }] = [await hers.rematch(), await tables.next()];

  await until(hisNext, ({ seats }) => seats.some(({ ready }) => ready));
  assert.deepEqual([hisNext.id, hisNext.receipts], [herNext.id, []]);
  await hisNext.ready();
  await until(herNext, isDealt);
});

test("twelve games share one stream", async () => {
  const lea = await guest();
  const tables = await Promise.all(Array.from({ length: 12 }, () => dealt(lea)));
  const ended = await Promise.all(tables.map(win));

  assert.ok(ended.every(({ result }) => result.winner === 0));
  const streams = sentTo("/stream");
  assert.ok(streams.length < 6 && streams.every(({ pathname }) => pathname.includes("/me/")));
});

test("a game that ended while the stream was down still ends its loop", async () => {
  const lea = await guest();
  const outage = interfere("/stream", refuse(503, "unavailable", 0), Infinity);
  const table = await dealt(lea);
  await lea.request("POST", `games/${table.id}/resign`);
  outage.times = 0;

  assert.equal((await all(table)).at(-1).result.reason, "forfeit");
});

test("a stream that comes byte by byte is read whole, even while a listener is busy", async () => {
  const lea = await guest({ name: "Léa\u{1F98E}" });
  const outage = interfere("/stream", refuse(503, "unavailable", 0), Infinity);
  const [ended, live] = [await dealt(lea), await dealt(lea)];
  await lea.request("POST", `games/${ended.id}/resign`);
  let received = "";
  const byteByByte = new TransformStream({
    transform(bytes, stream) {
      received += Buffer.from(bytes);
      bytes.forEach((byte) => stream.enqueue(Uint8Array.of(byte)));
    },
  });
  interfere("/stream", async (send) => new Response((await send()).body.pipeThrough(byteByByte)));
  // The listener of `synced` waits for this answer.
  interfere(ended.id, async (send) => {
    const { hash } = await lea.request("POST", `games/${live.id}/draw`, {
      body: { pile: "stock" },
    });
    while (!received.includes(hash)) await sleep(10);
    return send();
  });
  outage.times = 0;

  const { seats } = await until(live, ({ you }) => you.drawn);
  assert.equal(seats[0].name, "Léa\u{1F98E}");
});

test("a table goes back when the server has lost its last move", async () => {
  const lea = await guest();
  const outage = interfere("/stream", refuse(503, "unavailable", 0), Infinity);
  const table = await dealt(lea);
  const kept = table.game;
  interfere("/draw", async () =>
    Response.json({ ...kept, version: kept.version + 1, hash: "lost" }),
  );
  await table.draw("stock");
  assert.equal(table.game.hash, "lost");
  outage.times = 0;

  await until(table, ({ hash }) => hash === kept.hash);
  assert.equal((await win(table)).result.winner, 0);
});

test("a spectator's loop and the loop of events both go to the end", async () => {
  const { lea, hers } = await friends({ level: 1, options: { visibility: "public" } });
  const noe = await guest({ name: "Noé" });
  const [games, events] = [all(await noe.open(hers.id)), all(noe.events(hers.id))];
  await until(hers, isDealt);
  await hers.resign();

  const { you, status } = (await games).at(-1);
  assert.deepEqual([you, status], [null, "ended"]);
  const hashes = (log) => log.map(({ hash }) => hash);
  assert.deepEqual(hashes(await events), hashes(await eventsOf(lea, hers)));
});

test("a countdown follows the server's clock, and not the device's", async ({ mock }) => {
  mock.method(Date, "now", () => 0);
  const lea = await guest();
  const table = await lea.createGame({ ...WITH_A_BOT, options: { turn_seconds: 1000 } });
  await until(table, isDealt);

  assert.ok(table.secondsLeft() > 900 && table.secondsLeft() < 1060);
  await table.resign();
  assert.equal(table.secondsLeft(), null);
});

test("closing ends every loop, and a move that is waiting for the server", async () => {
  const lea = await guest();
  const table = await dealt(lea);
  const loops = [table, lea.tables(), lea.events(table.id)].map(all);
  interfere("/draw", refuse(503, "unavailable", 3600));
  const move = table.draw("stock");
  while (!sentTo(`${table.id}/stream`).length) await sleep(10);
  lea.close();

  await assert.rejects(move, { code: "closed" });
  await Promise.all(loops);
  await assert.rejects(lea.request("GET", "levels"), { code: "closed" });
});
