import type { RunControl } from "../../base/progress.ts";
import { stampOfFiles } from "../../base/stamp.ts";
import { ENCODER_OPTIONS } from "../../options/options.ts";
import type { Encoder, EncoderSettings } from "./encoder.ts";

let last: { readonly key: string; readonly encoder: Encoder } | undefined;

/** The encoder that the settings name. The last one stays loaded, until the files in its folder change. */
export async function loadEncoder(settings: EncoderSettings, control: RunControl): Promise<Encoder> {
  const { encoder, encoderUrl } = settings;
  const key = JSON.stringify([ENCODER_OPTIONS.map((name) => settings[name]), encoder && stampOfFiles([encoder])]);
  if (last?.key === key) return last.encoder;
  const loaded = encoderUrl
    ? (await import("./remote.ts")).remoteEncoder(encoderUrl, settings)
    : await (await import("./local.ts")).localEncoder(settings, control);
  last = { key, encoder: loaded };
  return loaded;
}
