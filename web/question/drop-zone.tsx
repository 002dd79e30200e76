import { useState } from "preact/hooks";
import { useEvent } from "../use-event.ts";

const carriesFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes("Files");

/** The whole window takes files, since the browser would leave the page for one that is dropped anywhere else. */
export function DropZone({ onFiles }: { onFiles: (files: File[]) => void }) {
  const [isOver, setOver] = useState(false);
  useEvent("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    setOver(true);
  });
  useEvent("dragleave", ({ relatedTarget }) => relatedTarget || setOver(false));
  useEvent("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    setOver(false);
    onFiles([...event.dataTransfer!.files]);
  });
  return isOver && <div class="drop-zone">Drop a report, a log or a coverage file</div>;
}
