import * as z from "zod/mini";
import type { Pooling } from "../../options/options.ts";
import type { ModelFiles } from "../hub/model-files.ts";

/** How a model's authors mean it to be used, from the files that sentence-transformers saves. */
export interface EncoderConfig {
  /** `custom` is a way that only the model's own graph can follow. Absent if the files do not say. */
  readonly pooling: Pooling | "custom" | undefined;
  readonly length: number | undefined;
  readonly lowerCase: boolean;
  readonly queryPrefix: string;
  readonly documentPrefix: string;
}

/** By the name in a newer configuration, and by the flag in an older one. */
const POOLING_MODES: Readonly<Record<string, Pooling>> = {
  cls: "cls",
  mean: "mean",
  max: "max",
  lasttoken: "last",
  pooling_mode_cls_token: "cls",
  pooling_mode_mean_tokens: "mean",
  pooling_mode_mean_sqrt_len_tokens: "mean",
  pooling_mode_max_tokens: "max",
  pooling_mode_lasttoken: "last",
};

const moduleList = z.array(z.object({ path: z.string(), type: z.string() }));
const transformer = z.object({ max_seq_length: z.nullish(z.int()), do_lower_case: z.nullish(z.boolean()) });
const prompting = z.object({
  prompts: z.nullish(z.record(z.string(), z.nullable(z.string()))),
  default_prompt_name: z.nullish(z.string()),
});

export async function readRecipe(files: ModelFiles): Promise<EncoderConfig> {
  const config = await files.json("sentence_bert_config.json", transformer);
  const { prompts, default_prompt_name } = (await files.json("config_sentence_transformers.json", prompting)) ?? {};
  const prompt = (...names: string[]) =>
    [...names, default_prompt_name ?? ""].map((name) => prompts?.[name]).find(Boolean) ?? "";
  return {
    pooling: await poolingOf(files),
    length: config?.max_seq_length ?? undefined,
    lowerCase: config?.do_lower_case ?? false,
    queryPrefix: prompt("query"),
    documentPrefix: prompt("document", "passage", "corpus"),
  };
}

async function poolingOf(files: ModelFiles): Promise<EncoderConfig["pooling"]> {
  const modules = (await files.json("modules.json", moduleList)) ?? [];
  if (modules.some(({ type }) => !/\.(Transformer|Pooling|Normalize)$/.test(type))) return "custom";
  const folder = modules.find(({ type }) => type.endsWith(".Pooling"))?.path ?? "1_Pooling";
  const config = await files.json(`${folder}/config.json`, z.record(z.string(), z.unknown()));
  if (!config) return undefined;
  const flags = Object.keys(config).filter((key) => key.startsWith("pooling_mode_") && config[key]);
  const modes = config.pooling_mode ? [config.pooling_mode].flat() : flags;
  return (modes.length === 1 && POOLING_MODES[String(modes[0])]) || "custom";
}
