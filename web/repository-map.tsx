import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { FileHit } from "../src/localize/result.ts";
import { count } from "../src/text/count.ts";
import { printable } from "../src/text/printable.ts";
import { ask, type Scope } from "./api.ts";
import { figure, shade } from "./strength.ts";
import { layOut, type Tile } from "./treemap.ts";
import { useAnswer } from "./use-answer.ts";

interface Props {
  readonly scope?: Scope;
  readonly ranked?: readonly FileHit[];
  readonly selected?: string;
  readonly onPick: (path: string) => void;
}

/** A picture of the list of files, which is also its equivalent for the keyboard and for screen readers. */
export function RepositoryMap({ scope, ranked, selected, onPick }: Props) {
  const { value, error } = useAnswer((signal) => ask("files", scope ?? {}, signal), [scope]);
  const [zoom, setZoom] = useState({ scope, folder: "" });
  const folder = zoom.scope === scope ? zoom.folder : "";
  const [size, setSize] = useState<[number, number]>([0, 0]);
  const area = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSize([entry!.contentRect.width, entry!.contentRect.height]));
    observer.observe(area.current!);
    return () => observer.disconnect();
  }, []);

  const drawn = useMemo(() => {
    const hits = new Map(ranked?.map((hit) => [hit.path, hit]));
    const tiles = value ? layOut(value.files, folder, size, new Set(hits.keys())) : [];
    return tiles.map((tile) => drawTile(tile, hits.get(tile.path), ranked, tile.path === selected));
  }, [value, folder, size, ranked, selected]);

  function pick(event: MouseEvent) {
    const path = (event.target as HTMLElement).dataset.path;
    if (path?.endsWith("/")) setZoom({ scope, folder: path });
    else if (path) onPick(path);
  }

  return (
    <section class="panel map">
      <header>
        <h2>Repository</h2>
        <span class="hint clipped">{printable(folder) || (value && count(value.files.length, "file"))}</span>
        {folder ? (
          <button type="button" class="quiet" onClick={() => setZoom({ scope, folder: "" })}>
            Show all
          </button>
        ) : (
          ranked && (
            <span class="legend hint">
              unlikely <i /> likely
            </span>
          )
        )}
      </header>
      {error && (
        <p role="alert" class="notice error">
          {error.message}
        </p>
      )}
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the list of files offers the same to the keyboard */}
      <div class="tiles" ref={area} role="img" aria-label="Map of the files, shaded by suspicion" onClick={pick}>
        {drawn}
      </div>
    </section>
  );
}

function drawTile(
  { name, path, kind, hasHeading, box }: Tile,
  hit: FileHit | undefined,
  ranked: readonly FileHit[] = [],
  isSelected: boolean,
) {
  const heat = hit ? shade(hit, ranked) : 0;
  const isUpright = kind !== "folder" && box.width < 50 && box.height > box.width;
  const [along, across] = isUpright ? [box.height, box.width] : [box.width, box.height];
  const isNamed = kind === "folder" ? hasHeading : along > 40 && across > 14;
  const style = Object.entries(box).map(([side, pixels]) => [side, `${pixels}px`]);
  return (
    <div
      key={path}
      class={`tile ${kind} ${isUpright ? "upright" : ""} ${heat > 0.7 ? "hot" : hit ? "warm" : ""} ${isSelected ? "selected" : ""}`}
      style={{ ...Object.fromEntries(style), "--heat": `${Math.round(100 * heat)}%` }}
      title={hit ? `${path} · ${figure(hit)}` : path}
      data-path={path}
    >
      {isNamed && printable(name)}
    </div>
  );
}
