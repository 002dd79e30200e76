import * as z from "zod/mini";
import { WherefixError } from "../../base/errors.ts";
import { EndpointError, post, routeOf } from "../endpoint.ts";
import { type Encoder, type EncoderSettings, LONGEST_BY_DEFAULT } from "./encoder.ts";
import { normalize } from "./pooling.ts";
import { cardOf, licenceWarnings } from "./published.ts";

/** The smallest default limit among the common servers. */
const BATCH = 32;
/** The server's tokenizer is unknown, so texts are cut by characters. */
const CHARACTERS_PER_TOKEN = 4;
const SHORTEST_CUT = 200;

const answer = z.object({
  data: z.array(z.object({ index: z.optional(z.int()), embedding: z.array(z.number()).check(z.minLength(1)) })),
});

/** An encoder behind an OpenAI-compatible embeddings endpoint. */
export function remoteEncoder(url: string, settings: EncoderSettings): Encoder {
  const { encoder: model = "", encoderLength = LONGEST_BY_DEFAULT, documentPrefix = "" } = settings;
  const queryPrefix = settings.queryPrefix ?? cardOf(model).queryPrefix ?? "";
  const endpoint = { url, keyVariable: "WHEREFIX_ENCODER_KEY", timeoutSeconds: 300 };
  const address = routeOf(endpoint, "embeddings");

  /** What the server finds too long is sent again: a batch in halves, a single text cut shorter. */
  async function request(input: readonly string[], signal?: AbortSignal): Promise<Float32Array[]> {
    try {
      const body = { model, input, encoding_format: "float" };
      const { data } = await post(endpoint, "embeddings", { body, answer, signal });
      if (data.length !== input.length) {
        const message = `${address.host} gave ${data.length} vectors for ${input.length} texts. Check --encoder-url.`;
        throw new WherefixError("network-failed", message);
      }
      data.sort((a, b) => (a.index ?? 0) - (b.index ?? 0));
      return data.map(({ embedding }) => normalize(Float32Array.from(embedding)));
    } catch (error) {
      if (!(error instanceof EndpointError && error.isTooLong)) throw error;
      const half = input.length >> 1;
      if (half > 0)
        return [...(await request(input.slice(0, half), signal)), ...(await request(input.slice(half), signal))];
      if (input[0]!.length <= SHORTEST_CUT) throw error;
      return request([input[0]!.slice(0, Math.floor(input[0]!.length * 0.7))], signal);
    }
  }

  return {
    name: model,
    warnings: licenceWarnings(model),
    id: JSON.stringify([address.href, model, encoderLength, documentPrefix]),
    async embed(texts, side, signal) {
      const prefix = side === "query" ? queryPrefix : documentPrefix;
      const inputs = texts.map((text) => (prefix + text).slice(0, encoderLength * CHARACTERS_PER_TOKEN));
      const vectors: Float32Array[] = [];
      for (let i = 0; i < inputs.length; i += BATCH)
        vectors.push(...(await request(inputs.slice(i, i + BATCH), signal)));
      return vectors;
    },
  };
}
