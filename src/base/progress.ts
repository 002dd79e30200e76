export interface Progress {
  readonly stage: string;
  readonly done: number;
  readonly total: number;
  /** Something to tell the user once, even without a progress bar: how long a first run will take. */
  readonly notice?: string;
}

/** How a caller watches and stops a run. */
export interface RunControl {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}
