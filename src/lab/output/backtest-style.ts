export const BACKTEST_STYLE = `
:root { color-scheme: light dark; --ink: #1c2128; --soft: #57606b; --line: #dde1e6; --wash: #f3f5f7; --system: #1f62d0; --baseline: #9a5412; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6e9ee; --soft: #a3adba; --line: #363c45; --wash: #20242b; --system: #6ea8ff; --baseline: #e0a060; }
}
body { max-width: 50rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif; color: var(--ink); overflow-wrap: anywhere; }
h1 { font-size: 1.5rem; line-height: 1.25; }
h2 { margin: 2.5rem 0 .2rem; font-size: 1.2rem; }
h3 { margin: 0; font-size: 1rem; }
h2 + p { margin-top: 0; }
h2 + p, small, dt, summary, .soft { color: var(--soft); }
code, pre, small { font: .85rem/1.45 ui-monospace, monospace; }
pre { margin: .4rem 0 0; padding: .5rem .7rem; border-radius: 4px; background: var(--wash); white-space: pre-wrap; }
small { display: block; }
.verdict { padding: .1rem 1rem; border-left: 4px solid var(--system); background: var(--wash); font-size: 1.1rem; }
.system { color: var(--system); }
.baseline { color: var(--baseline); }

figure { margin: 1rem 0; }
figcaption span { white-space: nowrap; }
.bar { display: grid; grid-template-columns: 4.5rem 1fr 2.8rem; gap: .5rem; align-items: center; font-size: .9rem; }
.bar b { text-align: right; }
.track { position: relative; height: .9rem; background: var(--wash); }
.track span { position: absolute; }
.share { height: 100%; background: currentColor; opacity: .55; }
.interval { top: calc(50% - 1px); height: 2px; background: var(--ink); }

table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .4rem 0 .4rem .8rem; border-bottom: 1px solid var(--line); text-align: right; vertical-align: top; white-space: nowrap; }
th:first-child, td:first-child { padding-left: 0; text-align: left; white-space: normal; }
.chosen { background: var(--wash); font-weight: 700; }

article { padding: 1rem 0; border-top: 1px solid var(--line); }
dl { display: grid; grid-template-columns: 8rem minmax(0, 1fr); gap: .5rem 1rem; margin: .7rem 0 0; }
dd, dd > * { margin: 0; }
dd ol, dd ul { padding-left: 1.3rem; }
dd > pre { user-select: all; }
summary { cursor: pointer; }
@media (max-width: 36rem) {
  dl { display: block; }
  dt { margin-top: .6rem; }
}`;
