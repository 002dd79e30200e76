import * as z from "zod/mini";
import manifest from "../../package.json" with { type: "json" };
import publishedResult from "../../schema/result.schema.json" with { type: "json" };
import type { Settings } from "../options/options.ts";
import { aboutSchema } from "./about.ts";
import { OPERATIONS } from "./operations.ts";

const failure = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

const embedded = <T extends object>(schema: T) => ({ ...schema, $schema: undefined });
const schemaOf = (schema: z.ZodMiniType) => embedded(z.toJSONSchema(schema, { io: "input" }));
const named = (name: string) => ({ $ref: `#/components/schemas/${name}` });
const json = (schema: object) => ({ content: { "application/json": { schema } } });

const responses = (schema: object) => ({
  200: { description: "The answer.", ...json(schema) },
  "4XX": {
    description: "Bad input, a wrong token, a foreign Host or Origin, or too large.",
    ...json(named("Failure")),
  },
  "5XX": { description: "The queue is full (503, with Retry-After), or the query failed.", ...json(named("Failure")) },
});

/** A request's schema, with this server's flags as the defaults. */
function requestSchema(request: z.ZodMiniType, settings: Settings) {
  const schema = schemaOf(request);
  for (const [name, value] of Object.entries(settings)) {
    const property = schema.properties?.[name];
    if (typeof property === "object") property.default = value;
  }
  return schema;
}

export function describeApi(settings: Settings, needsToken: boolean) {
  const operations = Object.entries(OPERATIONS).map(([name, { summary, request, response }]) => {
    const requestBody = { required: true, ...json(requestSchema(request, settings)) };
    const answer = name === "localize" ? named("Result") : schemaOf(response);
    return [`/api/${name}`, { post: { operationId: name, summary, requestBody, responses: responses(answer) } }];
  });
  const about = { operationId: "repository", summary: "Describe the repository that is served" };
  return {
    openapi: "3.1.0",
    info: { title: "wherefix", version: manifest.version, description: `${manifest.description}.` },
    servers: [{ url: "/" }],
    security: needsToken ? [{ token: [] }] : [],
    paths: {
      ...Object.fromEntries(operations),
      "/api/repository": { get: { ...about, responses: responses(schemaOf(aboutSchema)) } },
    },
    components: {
      schemas: { Result: embedded(publishedResult), Failure: schemaOf(failure) },
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
    },
  };
}
