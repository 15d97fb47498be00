import type { components } from "./openapi.js";

export type { components, operations, paths } from "./openapi.js";

/** Every schema of `openapi.yaml`, by name. */
export type Schemas = components["schemas"];
export type Game = Schemas["Game"];
/** A Game as one of its players sees it. */
export type SeatedGame = Game & { you: Schemas["You"] };
/** Check `type` to learn what `data` holds. Skip the types that you do not know. */
export type GameEvent = Schemas["KnownEvent"];

export interface Options {
  /** Signs in as a new guest, or as the one whom `recoverySecret` leads to. */
  name?: string;
  /** 32 to 200 random characters. With no `name`, it must lead to a guest. */
  recoverySecret?: string;
  /** A player's token. Never a portal's key. */
  token?: string;
  /** Gets a new token from your portal, when the server refuses the last. A guest needs none. */
  renew?: () => string | Promise<string>;
  /** With "ask", a ready check waits for `table.ready()`. A rematch always does. */
  ready?: "auto" | "ask";
  /** How long a request is retried: 30 s by default. Moves and streams never give up. */
  patienceMs?: number;
  /** Hears when the server keeps the client waiting, and null when it no longer does. */
  onTrouble?: (trouble: "lost" | "slow" | null) => void;
}

/** Signs in. `address` is the service's, such as `http://127.0.0.1:8000`. */
export function connect(address: string | URL, options: Options): Promise<Rami>;

export interface Rami {
  /** As they were at the sign-in. */
  readonly player: Schemas["Player"];
  readonly token: string;
  /** Keep it to come back as the same guest. It is as secret as a password. */
  readonly recoverySecret: string | null;

  createGame(setup: Schemas["NewGame"]): Promise<Table>;
  /** Takes a seat by invite code. */
  join(code: string): Promise<Table>;
  /** Takes a seat at a public table. */
  joinPublic(gameId: string): Promise<Table>;
  quickPlay(wish: Schemas["QuickPlay"]): Promise<Table>;
  /** Any game that the player may see. A spectator's `you` is null. */
  open(gameId: string): Promise<Table<Game>>;
  /** Each table at which the player has a seat, and then each new one, such as a tournament's. */
  tables(): AsyncIterable<Table>;
  /** A game's events from the first to `ended`, on a stream of their own. */
  events(gameId: string): AsyncIterable<GameEvent>;

  /** Any other route, such as `request("GET", "players/me/stats")`. Answers the body. */
  request<Answer = unknown>(method: Method, path: string, options?: Request): Promise<Answer>;
  /** The server's time, in milliseconds since 1970. */
  now(): number;
  /** Ends every loop, stream and request. The player keeps their seats. */
  close(): void;
}

type Method = "GET" | "POST" | "PATCH" | "DELETE";

interface Request {
  query?: Record<string, string | number | boolean | null | undefined>;
  body?: object;
  /** A type other than JSON, such as `text/csv`. The answer is then a Blob. */
  accept?: string;
  patienceMs?: number;
}

/**
 * Looping over a table gives the Game, and then each newer one until it has ended. The loop throws
 * `not_seated` if the player loses their seat before the deal.
 *
 * A move answers the latest Game. It is made on `game` or not at all: if the turn ran out first,
 * it is dropped with no error. One that breaks the rules throws a Problem.
 */
export interface Table<View extends Game = SeatedGame> extends AsyncIterable<View> {
  readonly id: string;
  /** The Game that the loop or a move gave last. */
  readonly game: View;
  /** For each ready check: the entropy sent, and the state of the log that was seen before. */
  readonly receipts: readonly { version: number; hash: string; entropy: string }[];

  /** One of `you.can_draw`. */
  draw(pile: string): Promise<View>;
  /** One of `you.can_discard`. */
  discard(card: string): Promise<View>;
  /** Discards and calls Rami, under `declare: "manual"`. */
  rami(card: string): Promise<View>;
  /** The hint is then in `you.hint`. */
  hint(): Promise<View>;
  resign(): Promise<View>;

  /** Agrees to the deal, with fresh entropy, if the table is waiting for that. */
  ready(): Promise<View>;
  /** Gives the open seats to bots. */
  start(fillWith?: Schemas["StartRequest"]["fill_with"]): Promise<View>;
  /** Gives up a seat before the deal, which ends the loop. */
  leave(): Promise<void>;
  /** Asks for a rematch, or accepts it. */
  rematch(): Promise<Table>;

  /** Left in the turn or the ready check, by the server's clock. Null if there is no limit. */
  secondsLeft(): number | null;
}

export class Problem extends Error {
  private constructor();
  /** One of the API's codes, `offline` if no answer came, or `closed` after `close()`. */
  readonly code: string;
  /** The HTTP status, or 0 if there was no answer. */
  readonly status: number;
  /** Whether the very same request may well succeed later. */
  readonly passing: boolean;
  readonly retryAfterMs: number;
  /** Finds the request in the server's log. */
  readonly requestId: string | null;
  /** With `invalid_request`: messages by field. */
  readonly errors: NonNullable<Schemas["Problem"]["errors"]>;
  /** With `not_rami`: the cards that do not follow. */
  readonly cards: NonNullable<Schemas["Problem"]["cards"]>;
  /** With `not_found`: the invite code is a tournament's. */
  readonly tournament: boolean;
}

export {};
