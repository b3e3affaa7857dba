// A program on the generated TypeScript client: node program.js API_URL APP_KEY

import assert from "node:assert/strict";
import createClient from "openapi-fetch";
import type { components, paths } from "./heroboard.js";

const [baseUrl, key] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${key}` } });
const params = { path: { app: "snake", name: "typescript" } };

const made = await api.PUT("/apps/{app}/boards/{name}", { params, body: { order: "high", keep: "sum" } });
assert(made.data, made.error?.error.message);
for (const [name, score] of [["Ann", 3], ["Bo", 4], ["Ann", 2]] as const) {
  const body = { player: { id: name, name }, score, metadata: { level: 7 } };
  assert.equal((await api.POST("/apps/{app}/boards/{name}/scores", { params, body })).data?.metadata?.level, 7);
}

const path = { id: made.data.id };
const { data } = await api.GET("/boards/{id}/records", { params: { path, query: { period: "all", limit: 10 } } });
assert.deepEqual(data?.records.map(({ players, score }) => [players[0].name, score]), [["Ann", 5], ["Bo", 4]]);
assert.equal(data?.verified satisfies boolean | undefined, false);
const file = await api.GET("/exports/boards/{id}.csv", { params: { path }, parseAs: "text" });
assert.match(file.data ?? "", /\r\n1,Ann,5,/);

const results = await api.GET("/matches", { params: { query: { game: "mines" } } });
assert.deepEqual(results.data?.matches.map(({ reason }) => reason), ["completed"]);
const missing = await api.GET("/matches/{id}", { params: { path: { id: "0" } } });
assert.equal(missing.error?.error.code, "match_not_found");

// An answer may hold a word from a later server, and a request may not hold a wrong one.
"from_the_future" satisfies components["schemas"]["MatchResult"]["reason"];
// @ts-expect-error
"highest" satisfies components["schemas"]["NewAppBoard"]["order"];
