/** Wins a game with `openapi-fetch`, on types that `openapi-typescript` made of the spec. */

import createClient from "openapi-fetch";
import type { paths } from "./openapi.js";

declare const process: { env: { RAMI: string; DEAL: string } };

const baseUrl = process.env.RAMI;
const guest = await createClient<paths>({ baseUrl }).POST("/v1/players", { body: { name: "Léa" } });
const headers = { Authorization: `Bearer ${guest.data?.token}` };
const api = createClient<paths>({ baseUrl, headers });

const deals = [JSON.parse(process.env.DEAL)];
const made = await api.POST("/v1/games", { body: { level: 1, bots: ["easy"], deals } });
const params = { path: { game_id: made.data!.id } };
const early = await api.POST("/v1/games/{game_id}/discard", { params, body: { card: "9" } });
await api.POST("/v1/games/{game_id}/draw", { params, body: { pile: "stock" } });
const ended = await api.POST("/v1/games/{game_id}/discard", { params, body: { card: "9" } });
const events = await api.GET("/v1/games/{game_id}/events", { params });
console.log(early.error?.code, ended.data?.result?.reason, events.data?.items.at(-1)?.type);
