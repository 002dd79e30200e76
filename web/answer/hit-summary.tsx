import { type Hit, isUnit, labelParts, openingLine } from "../../src/format/hit.ts";
import { Wrapping } from "../wrapping.tsx";
import { fullPath } from "./answer.ts";
import { figure, strength } from "./strength.ts";

export function HitName({ hit }: { hit: Hit }) {
  const { kind, name } = isUnit(hit) ? labelParts(hit) : { kind: "", name: hit.path.split("/").at(-1)! };
  return (
    <>
      {kind && <span class="kind">{kind} </span>}
      <Wrapping text={name} />
    </>
  );
}

/** The cells of a hit's row in a list. */
export function HitSummary({ hits, position }: { hits: readonly Hit[]; position: number }) {
  const hit = hits[position]!;
  const path = fullPath(hit);
  const address = isUnit(hit) ? `${path}:${openingLine(hit)}` : path.slice(0, path.lastIndexOf("/") + 1) || "./";
  return (
    <>
      <span class="rank">{position + 1}</span>
      <span class="name">
        <HitName hit={hit} />
      </span>
      <span class="figure">
        {figure(hit)}
        <Bar share={strength(hit, hits)} isGrey={hit.confidence === null} />
      </span>
      <span class="address">
        <Wrapping text={address} />
      </span>
    </>
  );
}

export function Bar({ share, isGrey }: { share: number; isGrey?: boolean }) {
  return (
    <span class={isGrey ? "bar grey" : "bar"}>
      <span style={{ width: `${100 * share}%` }} />
    </span>
  );
}
