// The HTTP API and the web page of `wherefix serve`.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { Hono } from "hono";
import { getMimeType } from "hono/utils/mime";
import type { Settings } from "../options/options.ts";
import type { About } from "./about.ts";
import { Admission } from "./admission.ts";
import { answerFailure, refuse } from "./failure.ts";
import { confinePage, requireLoopbackHost, requireOwnOrigin, requireToken } from "./guards.ts";
import { describeApi } from "./openapi.ts";
import { OPERATIONS, type OperationName } from "./operations.ts";
import type { QueryPool } from "./query-pool.ts";

interface Parts {
  readonly pool: QueryPool;
  readonly about: About;
  readonly settings: Settings;
  readonly token?: string;
}

export function createApp({ pool, about, settings, token }: Parts): Hono {
  const app = new Hono();
  app.use(confinePage, requireOwnOrigin, (context, next) => {
    context.header("cache-control", "no-store");
    return next();
  });
  // The page's own files hold nothing of the repository, and a browser has to load them to ask for the token.
  if (token) app.use("/api/*", requireToken(token));
  else app.use(requireLoopbackHost);

  const pageFolder = dirname(createRequire(import.meta.url).resolve("#page/index.html"));
  for (const name of readdirSync(pageFolder)) {
    const text = readFileSync(join(pageFolder, name), "utf8");
    const headers = { "content-type": getMimeType(name) ?? "text/plain; charset=utf-8" };
    app.get(name === "index.html" ? "/" : `/${name}`, (context) => context.body(text, 200, headers));
  }
  app.get("/api/openapi.json", (context) => context.json(describeApi(settings, token !== undefined)));
  app.get("/api/repository", (context) => context.json(about));

  const admission = new Admission();
  for (const name of Object.keys(OPERATIONS) as OperationName[]) {
    app.post(`/api/${name}`, (context) =>
      admission.admit(context, async (body) => {
        const json = await pool.answer(name, body, context.req.raw.signal);
        return context.body(json, 200, { "content-type": "application/json" });
      }),
    );
    app.all(`/api/${name}`, (context) => {
      context.header("allow", "POST");
      return refuse(context, "wrong-method", `/api/${name} takes POST only. Send a JSON body.`);
    });
  }

  app.notFound((context) => refuse(context, "not-found", "There is no such route. See /api/openapi.json."));
  return app.onError(answerFailure);
}
